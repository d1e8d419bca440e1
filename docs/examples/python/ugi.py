"""What the two example bots share: Quarrel as their rules, and their side of UGI."""

import subprocess
import sys
from collections.abc import Callable


class Rules:
    """Asks `quarrel engine` about positions. A position is written as a UGI command that ends in its moves."""

    def __init__(self, game: str) -> None:
        self.engine = subprocess.Popen(
            ["quarrel", "engine", game], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        )

    def send(self, command: str) -> None:
        print(command, file=self.engine.stdin, flush=True)

    def ask(self, position: str, question: str) -> list[str]:
        """Return the words of the answer to `query QUESTION`."""
        self.send(f"{position}\nquery {question}")
        assert self.engine.stdout is not None
        answer: str = self.engine.stdout.readline()
        if not answer.startswith("response"):
            raise RuntimeError(f"quarrel engine answered {answer!r}")
        return answer.split()[1:]


def cells(field: str) -> list[list[str]]:
    """Read a field such as "4/1b2" into ranks, from the top down. An empty cell is "."."""
    ranks = []
    for text in field.split("/"):
        rank: list[str] = []
        run = 0
        for letter in text:
            if letter.isdigit():
                run = 10 * run + int(letter)
            else:
                rank += ["."] * run + [letter]
                run = 0
        ranks.append(rank + ["."] * run)
    return ranks


# A search is given the rules and a position. It returns its move, and its score for the side to move.
Search = Callable[[Rules, str], tuple[str, int]]


def serve(game: str, name: str, search: Search) -> None:
    """Answer UGI commands until the input ends."""
    rules = Rules(game)
    position = "position startpos moves"
    for line in sys.stdin:
        match line.split():
            case ["ugi"]:
                print(f"id name {name}")
                print("option name Rules type string default standard")
                print("ugiok", flush=True)
            case ["isready"]:
                print("readyok", flush=True)
            case ["setoption", "name", "Rules", *_]:
                rules.send(line.strip())
            case ["position", *words]:
                position = line.strip() if "moves" in words else line.strip() + " moves"
            case ["go", *_]:
                move, score = search(rules, position)
                print(f"info score cp {score} pv {move}")
                print(f"bestmove {move}", flush=True)
            case ["quit"]:
                break
