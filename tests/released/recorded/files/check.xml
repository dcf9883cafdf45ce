<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="tilesolve">
  <testsuite name="goldens" tests="3" failures="0" errors="0">
    <testcase classname="goldens" name="goldens: set/near.txt"/>
    <testcase classname="goldens" name="goldens: set/none.txt"/>
    <testcase classname="goldens" name="goldens: set/pair.txt"/>
  </testsuite>
</testsuites>
