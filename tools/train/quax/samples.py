"""The positions that the network learns from, as `train quax samples` writes them."""

import random
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

# The planes of internal/games/quax/network/input.go.
PLANES = 15
OWN_STONE, ENEMY_STONE, CROSSING = 2, 3, 14
FIRST_TILE_PLANE = 12
# The closeness to the first and the last row, and to the first and the last column, by their axis in a batch.
EDGE_PLANES = {1: [8, 9], 2: [10, 11]}


class Batch(NamedTuple):
    """Positions of one size."""

    planes: Tensor  # by position, row, column and plane
    policy: Tensor  # by position, row, column, and stone or tile
    chances: Tensor

    def candidates(self) -> Tensor:
        """The moves that a search considers, in the shape of the policy."""
        is_empty = self.planes[..., OWN_STONE] + self.planes[..., ENEMY_STONE] == 0
        return torch.stack([is_empty, self.planes[..., CROSSING] > 0], dim=-1)

    def mirrored(self, axis: int) -> "Batch":
        planes, policy = self.planes.flip(axis), self.policy.flip(axis)
        # Tiles lie between the cells, and there is one fewer of them in each direction.
        planes[..., FIRST_TILE_PLANE:] = planes[..., FIRST_TILE_PLANE:].roll(-1, axis)
        policy[..., 1] = policy[..., 1].roll(-1, axis)
        first, last = EDGE_PLANES[axis]
        planes[..., first : last + 1] = planes[..., first : last + 1].flip(-1)
        return Batch(planes, policy, self.chances)


def read_samples(path: Path, device: torch.device) -> Batch:
    size = int(path.stem)
    layout = [("planes", "u1", (size, size, PLANES)), ("policy", "<i2", (size, size, 2)), ("chances", "<f4")]
    records = np.fromfile(path, dtype=np.dtype(layout))
    return Batch(*(torch.from_numpy(records[name].copy()).to(device) for name in Batch._fields))


class Window:
    """The positions of the latest generations, by size."""

    def __init__(self, device: torch.device) -> None:
        self.device = device
        self.generations: list[dict[int, Batch]] = []
        self.by_size: list[Batch] = []

    def add(self, folder: Path, generations_kept: int) -> int:
        """Take in a generation, and return its number of positions."""
        fresh = {int(path.stem): read_samples(path, self.device) for path in folder.glob("*.samples")}
        self.generations = [*self.generations, fresh][-generations_kept:]
        self.by_size = []
        for size in {size for generation in self.generations for size in generation}:
            parts = [generation[size] for generation in self.generations if size in generation]
            self.by_size.append(Batch(*(torch.cat(column) for column in zip(*parts, strict=True))))
        return sum(len(batch.chances) for batch in fresh.values())

    def draw(self, count: int) -> Batch:
        """Draw positions of one size, in a random mirror."""
        [source] = random.choices(self.by_size, weights=[len(batch.chances) for batch in self.by_size])
        chosen = torch.randint(len(source.chances), (count,), device=self.device)
        batch = Batch(*(column[chosen] for column in source))
        for axis in EDGE_PLANES:
            if random.random() < 0.5:
                batch = batch.mirrored(axis)
        return batch
