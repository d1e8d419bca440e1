"""A first Quax bot. It plays where its own shortest path crosses the opponent's."""

import heapq
import re
import subprocess
import sys

rules = subprocess.Popen(["quarrel", "engine", "quax"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


def ask(position: str, question: str) -> list[str]:
    """Ask Quarrel about a position, and return the words after "response"."""
    assert rules.stdout is not None
    print(f"{position}\nquery {question}", file=rules.stdin, flush=True)
    answer: str = rules.stdout.readline()
    return answer.split()[1:]


# A cell is (x, y), from the bottom left. Stones have even coordinates, and the tiles between them odd ones.
Cell = tuple[int, int]
STEPS = [(2, 0), (-2, 0), (0, 2), (0, -2), (1, 1), (1, -1), (-1, 1), (-1, -1)]
LAST = 20


def read_board(stones: str, tiles: str) -> dict[Cell, str]:
    """Give each cell its color, "b" or "w", or "." if it is empty."""
    board = {}
    for offset, field in enumerate([stones, tiles]):
        ranks = re.sub(r"\d+", lambda run: "." * int(run[0]), field).split("/")
        for y, rank in enumerate(reversed(ranks)):
            for x, color in enumerate(rank):
                board[2 * x + offset, 2 * y + offset] = color
    return board


def name(x: int, y: int) -> str:
    if x % 2 == 1:
        return name(x - 1, y - 1) + name(x + 1, y + 1)
    return "abcdefghijk"[x // 2] + str(y // 2 + 1)


def shortest_path(board: dict[Cell, str], color: str) -> list[Cell]:
    """Find the fewest empty cells that join a color's edges, by Dijkstra's algorithm."""
    axis = 1 if color == "b" else 0
    waiting: list[tuple[int, Cell, list[Cell]]] = [(0, cell, []) for cell in sorted(board) if cell[axis] == 0]
    unseen = {cell for cell in board if board[cell] in (color, ".")}
    while True:
        cost, cell, path = heapq.heappop(waiting)
        if cell not in unseen:
            continue
        unseen.remove(cell)
        x, y = cell
        if board[cell] == ".":
            # Of two paths with as many moves, the one nearer the center is better.
            cost += 1000 + abs(x - LAST // 2) + abs(y - LAST // 2)
            path = [*path, cell]
        if cell[axis] == LAST:
            return path
        for dx, dy in STEPS if x % 2 == 0 else STEPS[4:]:
            heapq.heappush(waiting, (cost, (x + dx, y + dy), path))


def choose(position: str) -> str:
    if "swap" in ask(position, "moves"):
        return "swap"
    stones, tiles, _, _ = ask(position, "fen")
    board = read_board(stones, tiles)
    black, white = shortest_path(board, "b"), shortest_path(board, "w")
    return name(*min(set(black) & set(white)))


position = ""
for line in sys.stdin:
    match line.split():
        case ["ugi"]:
            print("id name My bot\nugiok", flush=True)
        case ["isready"]:
            print("readyok", flush=True)
        case ["position", *_]:
            position = line.strip()
        case ["go", *_]:
            print("bestmove", choose(position), flush=True)
        case ["quit"]:
            break
