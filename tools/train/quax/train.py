"""Trains Quax's network. See docs/engines.md.

In each generation, the best network so far plays itself while the learner is fitted to the earlier games.
A gating match then decides whether the learner's network becomes the best.
"""

import argparse
import json
import shutil
import subprocess
import time
from dataclasses import asdict, dataclass
from pathlib import Path

import torch

from learner import Learner
from samples import Window

# A position is drawn at most this often on average, so that the network cannot learn the games by heart.
REUSE = 16
# Early generations are short and shallow, since the network changes quickly then.
FIRST_NODES, LAST_NODES = 16, 64
FIRST_SHARE_OF_TIME, USUAL_SHARE_OF_TIME = 1 / 500, 1 / 60
# Small boards teach the basics far more cheaply, so the largest grows over this first part of the time.
GROWING = 0.15
FIRST_SIZE, STANDARD_SIZE, MAX_SIZE = 6, 11, 15
# With a teacher, the network learns from its games alone for this first part of the time.
TAUGHT = 0.2
# The learning rate falls to zero over this last part of the time.
COOLING = 0.3


@dataclass
class Progress:
    generation: int = 0
    seconds: float = 0
    positions: int = 0


class Training:
    def __init__(self, args: argparse.Namespace) -> None:
        self.program: Path = args.program.resolve()
        self.folder: Path = args.folder
        self.seconds: float = 60 * args.minutes
        self.batch: int = args.batch
        self.gate_pairs: int = args.gate_pairs
        self.teacher: list[Path] = args.teacher
        self.best, self.challenger = self.folder / "best.nn", self.folder / "challenger.nn"
        device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
        self.learner = Learner(args.blocks, device)
        self.window = Window(device)
        self.progress = Progress()
        self.steps_owed = 0.0
        self.began = time.monotonic()
        if (self.folder / "learner.pt").exists():
            self.resume()
            return
        self.folder.mkdir(parents=True, exist_ok=True)
        if self.teacher:
            self.learn_from_teacher()
        self.best.write_bytes(self.learner.export())
        self.save()

    def learn_from_teacher(self) -> None:
        """Make a generation 0 of another bot's games."""
        folder = self.folder_of(0)
        folder.mkdir(exist_ok=True)
        self.learn_during(self.start(folder / "games.jsonl", "lessons", *self.teacher))
        self.learn_during(self.start(folder / "samples.txt", "samples", folder / "games.jsonl", folder))
        positions = self.window.add(folder, 1)
        while self.share_done() < TAUGHT and self.learner.steps * self.batch < REUSE * positions:
            self.learner.step(self.window.draw(self.batch), 1)
        self.steps_owed = positions * REUSE / self.batch
        print(f"generation 0: {positions} positions of the teacher; {self.learner.report()}", flush=True)

    def resume(self) -> None:
        self.progress = Progress(**json.loads((self.folder / "progress.json").read_text()))
        self.learner.load(self.folder / "learner.pt")
        self.began -= self.progress.seconds
        for generation in range(self.progress.generation + 1):
            positions = self.window.add(self.folder_of(generation), self.generations_kept())
            self.steps_owed = positions * REUSE / self.batch

    def save(self) -> None:
        self.progress.seconds = time.monotonic() - self.began
        (self.folder / "progress.new").write_text(json.dumps(asdict(self.progress)))
        (self.folder / "progress.new").replace(self.folder / "progress.json")
        self.learner.save(self.folder / "learner.new")
        (self.folder / "learner.new").replace(self.folder / "learner.pt")

    def folder_of(self, generation: int) -> Path:
        return self.folder / f"generation-{generation}"

    def generations_kept(self) -> int:
        return 6 + self.progress.generation // 4

    def share_done(self) -> float:
        return (time.monotonic() - self.began) / self.seconds

    def learn_during(self, *processes: "subprocess.Popen[bytes]") -> None:
        while any(process.poll() is None for process in processes):
            if self.steps_owed < 1:
                time.sleep(0.02)
                continue
            self.steps_owed -= 1
            share_of_rate = min(max((1 - self.share_done()) / COOLING, 0.02), 1)
            self.learner.step(self.window.draw(self.batch), share_of_rate)
        for process in processes:
            if process.returncode != 0:
                raise subprocess.CalledProcessError(process.returncode, process.args)

    def start(self, output: Path, *words: object) -> "subprocess.Popen[bytes]":
        with output.open("wb") as file:
            return subprocess.Popen([self.program, "quax", *map(str, words)], stdout=file)

    def run_generation(self) -> None:
        self.progress.generation += 1
        number = self.progress.generation
        folder = self.folder_of(number)
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir()
        games, score = folder / "games.jsonl", folder / "score.txt"
        seconds = self.seconds * min(FIRST_SHARE_OF_TIME * (1 + number / 4), USUAL_SHARE_OF_TIME)
        nodes = round(FIRST_NODES * (LAST_NODES / FIRST_NODES) ** self.share_done())
        largest = min(FIRST_SIZE + int((MAX_SIZE - FIRST_SIZE) * self.share_done() / GROWING), MAX_SIZE)
        if self.teacher:
            largest, seconds = MAX_SIZE, self.seconds * USUAL_SHARE_OF_TIME
        flags = [f"--time={seconds:.1f}s", f"--nodes={nodes}", f"--largest={largest}", f"--seed={number}"]
        self.learn_during(self.start(games, "play", f"--network={self.best}", *flags))

        self.challenger.write_bytes(self.learner.export())
        flags = [f"--pairs={self.gate_pairs}", f"--size={min(largest, STANDARD_SIZE)}", f"--seed={number}"]
        gate = self.start(score, "gate", self.challenger, self.best, *flags)
        self.learn_during(gate, self.start(folder / "samples.txt", "samples", games, folder))
        share = float(score.read_text())
        if share >= 0.5:
            self.challenger.replace(self.best)

        positions = self.window.add(folder, self.generations_kept())
        shutil.rmtree(self.folder_of(number - self.generations_kept()), ignore_errors=True)
        self.steps_owed = positions * REUSE / self.batch
        self.progress.positions += positions
        self.save()
        print(
            f"generation {number} at {self.progress.seconds:.0f} s: {positions} positions at {nodes} nodes;",
            f"{self.learner.report()}; the challenger scored {share:.0%}",
            flush=True,
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path, help="tools/train, built")
    parser.add_argument("folder", type=Path, help="where the training is kept, and resumed from")
    parser.add_argument("--minutes", type=float, default=25, help="in all, with those of earlier runs")
    parser.add_argument("--teacher", type=Path, nargs="+", default=[], help="files of quarrel match --dataout")
    parser.add_argument("--blocks", type=int, default=4, help="the network's depth")
    parser.add_argument("--batch", type=int, default=1024, help="positions for each step of the fit")
    parser.add_argument("--gate-pairs", type=int, default=100, help="pairs of games in each gating match")
    args = parser.parse_args()
    torch.backends.cudnn.benchmark = True
    training = Training(args)
    while training.share_done() < 1:
        training.run_generation()
    print(f"{training.best} has learned from {training.progress.positions} positions")


if __name__ == "__main__":
    main()
