<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="tilesolve">
  <testsuite name="class/s002/out/near_out.txt" tests="6" failures="4" errors="0">
    <testcase classname="class/s002/out/near_out.txt" name="class/s002/out/near_out.txt: near.txt bfs">
      <failure message="illegal-move: Move 2 is illegal on the board 1 3 4 / 0 8 2 / 7 6 5: the blank cannot move left.">illegal-move: Move 2 is illegal on the board 1 3 4 / 0 8 2 / 7 6 5: the blank cannot move left.</failure>
    </testcase>
    <testcase classname="class/s002/out/near_out.txt" name="class/s002/out/near_out.txt: near.txt dfs"/>
    <testcase classname="class/s002/out/near_out.txt" name="class/s002/out/near_out.txt: near.txt dijkstra"/>
    <testcase classname="class/s002/out/near_out.txt" name="class/s002/out/near_out.txt: near.txt dijkstra 2">
      <failure message="wrong-cost: The path is right, but it does not cost 11. That is the cost under another cost model, `tile`; `tile-plus-displaced` was asked for.">wrong-cost: The path is right, but it does not cost 11. That is the cost under another cost model, `tile`; `tile-plus-displaced` was asked for.</failure>
    </testcase>
    <testcase classname="class/s002/out/near_out.txt" name="class/s002/out/near_out.txt: near.txt astar">
      <failure message="cost-only: The cost, 4, is right, but no path was found.">cost-only: The cost, 4, is right, but no path was found.</failure>
    </testcase>
    <testcase classname="class/s002/out/near_out.txt" name="class/s002/out/near_out.txt: near.txt idastar">
      <failure message="missing: No answer was found.">missing: No answer was found.</failure>
    </testcase>
  </testsuite>
</testsuites>
