"""A Quax bot that tries each move, and keeps the one that leaves its own path shortest and the other's longest."""

import heapq

from ugi import Rules, cells, serve

BLOCKED = 1000
Grid = list[list[str]]


def cost(cell: str, color: str) -> int:
    """Count the moves that a color needs to own a cell."""
    if cell == color:
        return 0
    return 1 if cell == "." else BLOCKED


def distance(stones: Grid, tiles: Grid, color: str) -> int:
    """Count the moves that a color needs to join the top and the bottom, by Dijkstra's algorithm."""
    size = len(stones)
    waiting = [(cost(stones[0][column], color), 0, column) for column in range(size)]
    heapq.heapify(waiting)
    seen = set()
    while True:
        moves, row, column = heapq.heappop(waiting)
        if row == size - 1:
            return min(moves, BLOCKED)
        if (row, column) in seen:
            continue
        seen.add((row, column))
        for next_row in range(max(row - 1, 0), row + 2):
            for next_column in range(max(column - 1, 0), min(column + 2, size)):
                step = cost(stones[next_row][next_column], color)
                if next_row != row and next_column != column:
                    step += cost(tiles[min(row, next_row)][min(column, next_column)], color)
                heapq.heappush(waiting, (moves + step, next_row, next_column))


def transposed(grid: Grid) -> Grid:
    return [list(column) for column in zip(*grid, strict=True)]


def evaluate(rules: Rules, position: str) -> int:
    """Score a position for the player who has just moved."""
    stone_field, tile_field, turn, _ = rules.ask(position, "fen")
    stones, tiles = cells(stone_field), cells(tile_field)
    black = distance(stones, tiles, "b")
    # White joins the left and the right.
    white = distance(transposed(stones), transposed(tiles), "w")
    return 100 * (white - black if turn == "w" else black - white)


def search(rules: Rules, position: str) -> tuple[str, int]:
    moves = rules.ask(position, "moves")
    scores = {move: evaluate(rules, f"{position} {move}") for move in moves}
    best = max(moves, key=lambda move: scores[move])
    return best, scores[best]


if __name__ == "__main__":
    serve("quax", "Shortest path", search)
