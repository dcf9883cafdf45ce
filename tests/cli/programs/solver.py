"""A student's Dijkstra for the 8-puzzle: solver.py PUZZLE [MISTAKE]."""

import heapq
import sys

with open(sys.argv[1]) as file:
    start = tuple(int(digit) for digit in file.read() if digit.isdigit())
mistake = "".join(sys.argv[2:])
goal = (1, 2, 3, 4, 5, 6, 7, 8, 0) if mistake == "goal" else (1, 2, 3, 8, 0, 4, 7, 6, 5)


def successors(board):
    blank = board.index(0)
    for letter, shift in zip("LURD", (-1, -3, 1, 3)):
        cell = blank + shift
        if 0 <= cell < 9 and (letter in "UD" or cell // 3 == blank // 3 or mistake == "wraps"):
            tiles = list(board)
            tiles[blank], tiles[cell] = tiles[cell], 0
            yield letter, board[cell], tuple(tiles)


def search():
    queue, best, pushed = [(0, 0, 0, start, "")], {start: 0}, 0
    while queue:
        priority, _, cost, board, path = heapq.heappop(queue)
        if board == goal:
            return cost, path
        for letter, tile, after in successors(board):
            if mistake == "early" and after == goal:
                return cost + tile, path + letter
            rank = priority + (1 if mistake in ("bfs", "moves") else tile)
            if after not in best or (rank < best[after] and mistake != "marks"):
                best[after], pushed = rank, pushed + 1
                heapq.heappush(queue, (rank, pushed, cost + tile, after, path + letter))
    sys.exit(print("No solution") or 1)


cost, path = search()
print("The shortest path cost =", len(path) if mistake == "moves" else cost)
print("Moves:", " ".join(path[::-1] if mistake == "reversed" else path) or "none")
