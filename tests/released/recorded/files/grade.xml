<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="tilesolve">
  <testsuite name="s001" tests="24" failures="0" errors="0">
    <testcase classname="s001" name="s001: near.txt bfs"/>
    <testcase classname="s001" name="s001: near.txt dfs"/>
    <testcase classname="s001" name="s001: near.txt dijkstra"/>
    <testcase classname="s001" name="s001: near.txt dijkstra 2"/>
    <testcase classname="s001" name="s001: near.txt astar"/>
    <testcase classname="s001" name="s001: near.txt idastar"/>
    <testcase classname="s001" name="s001: none.txt bfs"/>
    <testcase classname="s001" name="s001: none.txt dfs"/>
    <testcase classname="s001" name="s001: none.txt dijkstra"/>
    <testcase classname="s001" name="s001: none.txt dijkstra 2"/>
    <testcase classname="s001" name="s001: none.txt astar"/>
    <testcase classname="s001" name="s001: none.txt idastar"/>
    <testcase classname="s001" name="s001: pair.txt#1 bfs"/>
    <testcase classname="s001" name="s001: pair.txt#1 dfs"/>
    <testcase classname="s001" name="s001: pair.txt#1 dijkstra"/>
    <testcase classname="s001" name="s001: pair.txt#1 dijkstra 2"/>
    <testcase classname="s001" name="s001: pair.txt#1 astar"/>
    <testcase classname="s001" name="s001: pair.txt#1 idastar"/>
    <testcase classname="s001" name="s001: pair.txt#2 bfs"/>
    <testcase classname="s001" name="s001: pair.txt#2 dfs"/>
    <testcase classname="s001" name="s001: pair.txt#2 dijkstra"/>
    <testcase classname="s001" name="s001: pair.txt#2 dijkstra 2"/>
    <testcase classname="s001" name="s001: pair.txt#2 astar"/>
    <testcase classname="s001" name="s001: pair.txt#2 idastar"/>
  </testsuite>
  <testsuite name="s002" tests="24" failures="14" errors="0">
    <testcase classname="s002" name="s002: near.txt bfs">
      <failure message="illegal-move: Move 2 is illegal on the board 1 3 4 / 0 8 2 / 7 6 5: the blank cannot move left. Points set to 1.5: Shown in the lab.">illegal-move: Move 2 is illegal on the board 1 3 4 / 0 8 2 / 7 6 5: the blank cannot move left. Points set to 1.5: Shown in the lab.</failure>
    </testcase>
    <testcase classname="s002" name="s002: near.txt dfs"/>
    <testcase classname="s002" name="s002: near.txt dijkstra"/>
    <testcase classname="s002" name="s002: near.txt dijkstra 2">
      <failure message="wrong-cost: The path is right, but it does not cost 11. That is the cost under another cost model, `tile`; `tile-plus-displaced` was asked for.">wrong-cost: The path is right, but it does not cost 11. That is the cost under another cost model, `tile`; `tile-plus-displaced` was asked for.</failure>
    </testcase>
    <testcase classname="s002" name="s002: near.txt astar">
      <failure message="cost-only: The cost, 4, is right, but no path was found.">cost-only: The cost, 4, is right, but no path was found.</failure>
    </testcase>
    <testcase classname="s002" name="s002: near.txt idastar">
      <failure message="missing: No answer was found.">missing: No answer was found.</failure>
    </testcase>
    <testcase classname="s002" name="s002: none.txt bfs"/>
    <testcase classname="s002" name="s002: none.txt dfs"/>
    <testcase classname="s002" name="s002: none.txt dijkstra"/>
    <testcase classname="s002" name="s002: none.txt dijkstra 2"/>
    <testcase classname="s002" name="s002: none.txt astar"/>
    <testcase classname="s002" name="s002: none.txt idastar"/>
    <testcase classname="s002" name="s002: pair.txt#1 bfs">
      <failure message="wrongly-unsolvable: This start can reach the goal. It cannot reach another goal, `blank-last`; was the test for solvability written for that one?">wrongly-unsolvable: This start can reach the goal. It cannot reach another goal, `blank-last`; was the test for solvability written for that one?</failure>
    </testcase>
    <testcase classname="s002" name="s002: pair.txt#1 dfs">
      <failure message="missing: No answer was found.">missing: No answer was found.</failure>
    </testcase>
    <testcase classname="s002" name="s002: pair.txt#1 dijkstra">
      <failure message="not-cheapest: The path is legal and costs 56, but a cheaper one exists. It is a shortest path, but a cheapest one was asked for.">not-cheapest: The path is legal and costs 56, but a cheaper one exists. It is a shortest path, but a cheapest one was asked for.</failure>
    </testcase>
    <testcase classname="s002" name="s002: pair.txt#1 dijkstra 2"/>
    <testcase classname="s002" name="s002: pair.txt#1 astar">
      <failure message="missing: No answer was found.">missing: No answer was found.</failure>
    </testcase>
    <testcase classname="s002" name="s002: pair.txt#1 idastar">
      <failure message="missing: No answer was found.">missing: No answer was found.</failure>
    </testcase>
    <testcase classname="s002" name="s002: pair.txt#2 bfs"/>
    <testcase classname="s002" name="s002: pair.txt#2 dfs">
      <failure message="missing: No answer was found.">missing: No answer was found.</failure>
    </testcase>
    <testcase classname="s002" name="s002: pair.txt#2 dijkstra">
      <failure message="missing: No answer was found.">missing: No answer was found.</failure>
    </testcase>
    <testcase classname="s002" name="s002: pair.txt#2 dijkstra 2">
      <failure message="missing: No answer was found.">missing: No answer was found.</failure>
    </testcase>
    <testcase classname="s002" name="s002: pair.txt#2 astar">
      <failure message="missing: No answer was found.">missing: No answer was found.</failure>
    </testcase>
    <testcase classname="s002" name="s002: pair.txt#2 idastar">
      <failure message="missing: No answer was found.">missing: No answer was found.</failure>
    </testcase>
  </testsuite>
  <testsuite name="s003" tests="24" failures="24" errors="0">
    <testcase classname="s003" name="s003: near.txt bfs">
      <failure message="missing: No answer was found.">missing: No answer was found.</failure>
    </testcase>
    <testcase classname="s003" name="s003: near.txt dfs">
      <failure message="missing: No answer was found.">missing: No answer was found.</failure>
    </testcase>
    <testcase classname="s003" name="s003: near.txt dijkstra">
      <failure message="missing: No answer was found.">missing: No answer was found.</failure>
    </testcase>
    <testcase classname="s003" name="s003: near.txt dijkstra 2">
      <failure message="missing: No answer was found.">missing: No answer was found.</failure>
    </testcase>
    <testcase classname="s003" name="s003: near.txt astar">
      <failure message="missing: No answer was found.">missing: No answer was found.</failure>
    </testcase>
    <testcase classname="s003" name="s003: near.txt idastar">
      <failure message="missing: No answer was found.">missing: No answer was found.</failure>
    </testcase>
    <testcase classname="s003" name="s003: none.txt bfs">
      <failure message="missing: No answer was found.">missing: No answer was found.</failure>
    </testcase>
    <testcase classname="s003" name="s003: none.txt dfs">
      <failure message="missing: No answer was found.">missing: No answer was found.</failure>
    </testcase>
    <testcase classname="s003" name="s003: none.txt dijkstra">
      <failure message="missing: No answer was found.">missing: No answer was found.</failure>
    </testcase>
    <testcase classname="s003" name="s003: none.txt dijkstra 2">
      <failure message="missing: No answer was found.">missing: No answer was found.</failure>
    </testcase>
    <testcase classname="s003" name="s003: none.txt astar">
      <failure message="missing: No answer was found.">missing: No answer was found.</failure>
    </testcase>
    <testcase classname="s003" name="s003: none.txt idastar">
      <failure message="missing: No answer was found.">missing: No answer was found.</failure>
    </testcase>
    <testcase classname="s003" name="s003: pair.txt#1 bfs">
      <failure message="missing: No answer was found.">missing: No answer was found.</failure>
    </testcase>
    <testcase classname="s003" name="s003: pair.txt#1 dfs">
      <failure message="missing: No answer was found.">missing: No answer was found.</failure>
    </testcase>
    <testcase classname="s003" name="s003: pair.txt#1 dijkstra">
      <failure message="missing: No answer was found.">missing: No answer was found.</failure>
    </testcase>
    <testcase classname="s003" name="s003: pair.txt#1 dijkstra 2">
      <failure message="missing: No answer was found.">missing: No answer was found.</failure>
    </testcase>
    <testcase classname="s003" name="s003: pair.txt#1 astar">
      <failure message="missing: No answer was found.">missing: No answer was found.</failure>
    </testcase>
    <testcase classname="s003" name="s003: pair.txt#1 idastar">
      <failure message="missing: No answer was found.">missing: No answer was found.</failure>
    </testcase>
    <testcase classname="s003" name="s003: pair.txt#2 bfs">
      <failure message="missing: No answer was found.">missing: No answer was found.</failure>
    </testcase>
    <testcase classname="s003" name="s003: pair.txt#2 dfs">
      <failure message="missing: No answer was found.">missing: No answer was found.</failure>
    </testcase>
    <testcase classname="s003" name="s003: pair.txt#2 dijkstra">
      <failure message="missing: No answer was found.">missing: No answer was found.</failure>
    </testcase>
    <testcase classname="s003" name="s003: pair.txt#2 dijkstra 2">
      <failure message="missing: No answer was found.">missing: No answer was found.</failure>
    </testcase>
    <testcase classname="s003" name="s003: pair.txt#2 astar">
      <failure message="missing: No answer was found.">missing: No answer was found.</failure>
    </testcase>
    <testcase classname="s003" name="s003: pair.txt#2 idastar">
      <failure message="missing: No answer was found.">missing: No answer was found.</failure>
    </testcase>
  </testsuite>
  <testsuite name="s004" tests="24" failures="24" errors="0">
    <testcase classname="s004" name="s004: near.txt bfs">
      <failure message="wrong-cost: The path is right, but it does not cost 5. That counts the states instead of the moves.">wrong-cost: The path is right, but it does not cost 5. That counts the states instead of the moves.</failure>
    </testcase>
    <testcase classname="s004" name="s004: near.txt dfs">
      <failure message="goal-not-reached: After 2 moves the board is 1 3 0 / 8 2 4 / 7 6 5, which is not the goal.">goal-not-reached: After 2 moves the board is 1 3 0 / 8 2 4 / 7 6 5, which is not the goal.</failure>
    </testcase>
    <testcase classname="s004" name="s004: near.txt dijkstra">
      <failure message="missing: No answer was found.">missing: No answer was found.</failure>
    </testcase>
    <testcase classname="s004" name="s004: near.txt dijkstra 2">
      <failure message="missing: No answer was found.">missing: No answer was found.</failure>
    </testcase>
    <testcase classname="s004" name="s004: near.txt astar">
      <failure message="missing: No answer was found.">missing: No answer was found.</failure>
    </testcase>
    <testcase classname="s004" name="s004: near.txt idastar">
      <failure message="missing: No answer was found.">missing: No answer was found.</failure>
    </testcase>
    <testcase classname="s004" name="s004: none.txt bfs">
      <failure message="missing: No answer was found.">missing: No answer was found.</failure>
    </testcase>
    <testcase classname="s004" name="s004: none.txt dfs">
      <failure message="missing: No answer was found.">missing: No answer was found.</failure>
    </testcase>
    <testcase classname="s004" name="s004: none.txt dijkstra">
      <failure message="missing: No answer was found.">missing: No answer was found.</failure>
    </testcase>
    <testcase classname="s004" name="s004: none.txt dijkstra 2">
      <failure message="missing: No answer was found.">missing: No answer was found.</failure>
    </testcase>
    <testcase classname="s004" name="s004: none.txt astar">
      <failure message="missing: No answer was found.">missing: No answer was found.</failure>
    </testcase>
    <testcase classname="s004" name="s004: none.txt idastar">
      <failure message="missing: No answer was found.">missing: No answer was found.</failure>
    </testcase>
    <testcase classname="s004" name="s004: pair.txt#1 bfs">
      <failure message="missing: No answer was found.">missing: No answer was found.</failure>
    </testcase>
    <testcase classname="s004" name="s004: pair.txt#1 dfs">
      <failure message="missing: No answer was found.">missing: No answer was found.</failure>
    </testcase>
    <testcase classname="s004" name="s004: pair.txt#1 dijkstra">
      <failure message="missing: No answer was found.">missing: No answer was found.</failure>
    </testcase>
    <testcase classname="s004" name="s004: pair.txt#1 dijkstra 2">
      <failure message="missing: No answer was found.">missing: No answer was found.</failure>
    </testcase>
    <testcase classname="s004" name="s004: pair.txt#1 astar">
      <failure message="missing: No answer was found.">missing: No answer was found.</failure>
    </testcase>
    <testcase classname="s004" name="s004: pair.txt#1 idastar">
      <failure message="missing: No answer was found.">missing: No answer was found.</failure>
    </testcase>
    <testcase classname="s004" name="s004: pair.txt#2 bfs">
      <failure message="missing: No answer was found. Points set to 1: Every algorithm.">missing: No answer was found. Points set to 1: Every algorithm.</failure>
    </testcase>
    <testcase classname="s004" name="s004: pair.txt#2 dfs">
      <failure message="missing: No answer was found. Points set to 1: Every algorithm.">missing: No answer was found. Points set to 1: Every algorithm.</failure>
    </testcase>
    <testcase classname="s004" name="s004: pair.txt#2 dijkstra">
      <failure message="missing: No answer was found. Points set to 1: Every algorithm.">missing: No answer was found. Points set to 1: Every algorithm.</failure>
    </testcase>
    <testcase classname="s004" name="s004: pair.txt#2 dijkstra 2">
      <failure message="missing: No answer was found. Points set to 1: Every algorithm.">missing: No answer was found. Points set to 1: Every algorithm.</failure>
    </testcase>
    <testcase classname="s004" name="s004: pair.txt#2 astar">
      <failure message="missing: No answer was found. Points set to 1: Every algorithm.">missing: No answer was found. Points set to 1: Every algorithm.</failure>
    </testcase>
    <testcase classname="s004" name="s004: pair.txt#2 idastar">
      <failure message="missing: No answer was found. Points set to 1: Every algorithm.">missing: No answer was found. Points set to 1: Every algorithm.</failure>
    </testcase>
  </testsuite>
</testsuites>
