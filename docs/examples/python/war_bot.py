"""A War bot that looks at each of its moves and at the replies to it, and counts the pieces that are left."""

from ugi import Rules, cells, serve

WIN = 100_000
# What each piece is worth, by its letter. Any other piece is worth 300.
VALUES = {"i": 100, "t": 300, "s": 400, "a": 500}


def evaluate(rules: Rules, position: str) -> int:
    """Score a position for Black, whose pieces are in lower case."""
    ranks = cells(rules.ask(position, "fen")[0])
    score = 0
    for from_top, rank in enumerate(ranks):
        for letter in rank:
            if letter == ".":
                continue
            # A point for each rank gained makes the armies meet.
            if letter.islower():
                score += VALUES.get(letter, 300) + len(ranks) - 1 - from_top
            else:
                score -= VALUES.get(letter.lower(), 300) + from_top
    return score


def best_score(rules: Rules, position: str, depth: int, lowest: int, highest: int) -> tuple[str, int]:
    """Search with alpha-beta: a move is dropped as soon as one reply shows that it is no better than another."""
    # In War, p1 is always Black.
    sign = 1 if rules.ask(position, "p1turn") == ["true"] else -1
    moves = rules.ask(position, "moves")
    if not moves:
        results = {"p1win": WIN, "p2win": -WIN, "draw": 0}
        return "", sign * results[rules.ask(position, "result")[0]]
    if depth == 0:
        return "", sign * evaluate(rules, position)
    best = moves[0]
    for move in moves:
        _, reply = best_score(rules, f"{position} {move}", depth - 1, -highest, -lowest)
        if -reply > lowest:
            best, lowest = move, -reply
        if lowest >= highest:
            break
    return best, lowest


def search(rules: Rules, position: str) -> tuple[str, int]:
    return best_score(rules, position, 2, -WIN, WIN)


if __name__ == "__main__":
    serve("war", "Two plies", search)
