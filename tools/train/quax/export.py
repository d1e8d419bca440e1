"""Turns the network into the file of integers that internal/games/quax/network reads."""

import struct

import torch
from torch import Tensor
from torch.nn import functional

from model import CHANNELS, Block, Conv, Network

FORMAT = 1
# The units of internal/bot/nn.
WEIGHT_ONE = 1 << 12
SUM_ONE = 1 << 20
SCALE_ONE = 1 << 16
MAX_WEIGHT = 127


def whole(values: Tensor, kind: torch.dtype) -> bytes:
    limits = torch.iinfo(kind)
    return values.detach().double().round().clamp(limits.min, limits.max).to(kind).cpu().numpy().tobytes()


def conv_bias(conv: Conv) -> bytes:
    # The shift in Go rounds down, so half a step is added beforehand.
    return whole(conv.bias * SUM_ONE + SCALE_ONE / 2, torch.int32)


def conv_bytes(conv: Conv) -> bytes:
    # Each channel has its own scale, with which its largest weight just fits.
    scale = (conv.weight.abs().amax(dim=1) / MAX_WEIGHT * SCALE_ONE).ceil().clamp(min=1)
    weights = (conv.weight / scale[:, None] * SCALE_ONE).view(CHANNELS, 9, -1)
    weights = functional.pad(weights, (0, CHANNELS - weights.shape[2]))
    in_groups_of_four = weights.view(CHANNELS, -1, 4).transpose(0, 1)
    return whole(in_groups_of_four, torch.int8) + whole(scale, torch.int32) + conv_bias(conv)


def dense_bytes(weight: Tensor, bias: Tensor) -> bytes:
    return whole(weight * WEIGHT_ONE, torch.int16) + whole(bias * SUM_ONE, torch.int32)


def file_of(network: Network) -> bytes:
    blocks = [block for block in network.blocks if isinstance(block, Block)]
    parts = [struct.pack("<4sHH", b"QUAX", FORMAT, len(blocks)), conv_bytes(network.stem)]
    for block in blocks:
        parts += [conv_bytes(block.first), conv_bytes(block.second)]
    for block in blocks:
        if block.context is not None:
            parts += [whole(block.context.weight * WEIGHT_ONE, torch.int16), conv_bias(block.first)]
    for kind in range(2):
        parts.append(dense_bytes(network.policy.weight[kind], network.policy.bias[kind]))
    for layer in (network.hidden, network.value):
        parts.append(dense_bytes(layer.weight, layer.bias))
    return b"".join(parts)
