"""Quax's network in floating point. internal/games/quax/network runs the same network in integers."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from samples import PLANES

CHANNELS = 32
BLOCKS_PER_CONTEXT = 3
# In Go, an activation is a whole number up to MAX_ACTIVATION, and ONE stands for 1.
ONE = 16
MAX_ACTIVATION = 127


def activate(sums: Tensor) -> Tensor:
    return functional.hardtanh(sums, 0, MAX_ACTIVATION / ONE)


def summarize(grid: Tensor) -> Tensor:
    return torch.cat([grid.mean(dim=(2, 3)), grid.amax(dim=(2, 3))], dim=1)


class Conv(nn.Module):
    """A 3×3 convolution. Its weights are a matrix, as the Muon optimizer wants, by row, column and input."""

    def __init__(self, inputs: int, gain: float) -> None:
        super().__init__()
        self.weight = nn.Parameter(torch.randn(CHANNELS, 9 * inputs) * gain / (9 * inputs) ** 0.5)
        self.bias = nn.Parameter(torch.zeros(CHANNELS))

    def forward(self, grid: Tensor) -> Tensor:
        window = self.weight.view(CHANNELS, 3, 3, -1).permute(0, 3, 1, 2)
        return functional.conv2d(grid, window, self.bias, padding=1)


class Block(nn.Module):
    """Two convolutions that add to the trunk. With a context, each cell also hears of the whole board."""

    def __init__(self, has_context: bool) -> None:
        super().__init__()
        self.first = Conv(CHANNELS, gain=1.4)
        # A block that starts near zero lets a deep network learn without normalization.
        self.second = Conv(CHANNELS, gain=0.1)
        self.context = nn.Linear(2 * CHANNELS, CHANNELS, bias=False) if has_context else None

    def forward(self, trunk: Tensor) -> Tensor:
        sums = self.first(trunk)
        if self.context is not None:
            sums = sums + self.context(summarize(trunk))[:, :, None, None]
        return activate(trunk + self.second(activate(sums)))


class Network(nn.Module):
    def __init__(self, blocks: int) -> None:
        super().__init__()
        self.stem = Conv(PLANES, gain=1.4)
        self.blocks = nn.ModuleList(Block((i + 1) % BLOCKS_PER_CONTEXT == 0) for i in range(blocks))
        self.policy = nn.Linear(CHANNELS, 2)
        self.hidden = nn.Linear(2 * CHANNELS, CHANNELS)
        self.value = nn.Linear(CHANNELS, 1)

    def forward(self, planes: Tensor) -> tuple[Tensor, Tensor]:
        """From planes by row and column, to the logits of each cell's stone and tile, and of the winning chances."""
        trunk = activate(self.stem((planes / ONE).permute(0, 3, 1, 2)))
        for block in self.blocks:
            trunk = block(trunk)
        hidden = functional.relu(self.hidden(summarize(trunk)))
        return self.policy(trunk.permute(0, 2, 3, 1)), self.value(hidden).squeeze(1)
