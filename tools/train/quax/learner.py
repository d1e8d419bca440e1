"""Fits the network to batches of positions."""

from pathlib import Path

import torch
from torch.nn import functional
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn

from export import file_of
from model import Conv, Network
from samples import Batch

RATE = 2e-3
WEIGHT_DECAY = 0.03
VALUE_WEIGHT = 2.0
# The network that plays is a moving average of the one that learns, and is stronger for its lack of noise.
AVERAGE_DECAY = 0.99


class Learner:
    def __init__(self, blocks: int, device: torch.device) -> None:
        self.network = Network(blocks).to(device)
        self.average = AveragedModel(self.network, multi_avg_fn=get_ema_multi_avg_fn(AVERAGE_DECAY))
        matrices = [layer.weight for layer in self.network.blocks.modules() if isinstance(layer, Conv)]
        others = [p for p in self.network.parameters() if all(p is not matrix for matrix in matrices)]
        self.optimizers = [
            torch.optim.Muon(matrices, lr=RATE, weight_decay=WEIGHT_DECAY, adjust_lr_fn="match_rms_adamw"),
            torch.optim.AdamW(others, lr=RATE, weight_decay=0, fused=True),
        ]
        self.losses = torch.zeros(2, device=device)
        self.steps = 0

    def step(self, batch: Batch, share_of_rate: float) -> None:
        with torch.autocast(batch.planes.device.type, torch.bfloat16):
            logits, value = self.network(batch.planes)
        logits = logits.float().masked_fill(~batch.candidates(), -1e4).flatten(1)
        # A winning tile need not lie at a crossing, and then there is no policy to learn.
        policy = (batch.policy * batch.candidates()).flatten(1).float()
        policy_loss = functional.cross_entropy(logits, policy / policy.sum(dim=1, keepdim=True).clamp(min=1))
        value_loss = functional.binary_cross_entropy_with_logits(value.float(), batch.chances)
        self.network.zero_grad()
        torch.autograd.backward(policy_loss + VALUE_WEIGHT * value_loss)
        torch.nn.utils.clip_grad_norm_(self.network.parameters(), 4)
        for optimizer in self.optimizers:
            optimizer.param_groups[0]["lr"] = RATE * share_of_rate
            optimizer.step()
        self.average.update_parameters(self.network)
        self.losses += torch.stack([policy_loss, value_loss]).detach()
        self.steps += 1

    def report(self) -> str:
        """Describe the steps since the last report."""
        policy, value = (self.losses / max(self.steps, 1)).tolist()
        text = f"{self.steps} steps, policy loss {policy:.3f}, value loss {value:.3f}"
        self.losses.zero_()
        self.steps = 0
        return text

    def export(self) -> bytes:
        assert isinstance(self.average.module, Network)
        return file_of(self.average.module)

    def parts(self) -> list[torch.nn.Module | torch.optim.Optimizer]:
        return [self.network, self.average, *self.optimizers]

    def save(self, path: Path) -> None:
        torch.save([part.state_dict() for part in self.parts()], path)

    def load(self, path: Path) -> None:
        states = torch.load(path, map_location=self.losses.device)
        for part, state in zip(self.parts(), states, strict=True):
            part.load_state_dict(state)
