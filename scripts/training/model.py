"""The network in floats. search/network/inference.cpp does the same sums in 8 bits."""

from collections.abc import Callable
from typing import NamedTuple, Optional

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from .data import GLOBALS, PLANES, Records

HIDDEN = 64
MOST_BLOCKS = 40


class Inputs(NamedTuple):
    planes: Tensor
    globals: Tensor
    score_offset: Tensor

    @staticmethod
    def of(records: Records, device: str) -> "Inputs":
        words = np.ascontiguousarray(records["planes"])[..., None].view(np.uint8)
        bits = np.unpackbits(words, axis=-1, count=PLANES, bitorder="little")
        return Inputs(
            torch.from_numpy(bits).to(device).float().permute(0, 3, 1, 2),
            field(records, "globals", device),
            field(records, "score_offset", device),
        )


class Outputs(NamedTuple):
    policy_logits: Tensor  # The points row by row, then the pass.
    ownership_logits: Tensor  # Ownership is their hyperbolic tangent.
    margin: Tensor
    win_logit: Tensor


def field(records: Records, name: str, device: str) -> Tensor:
    return torch.from_numpy(records[name].astype(np.float32)).to(device)


def summary(activations: Tensor, inputs: Inputs) -> Tensor:
    """Each channel's mean and maximum, and the global features. PyTorch's own pooling would turn
    the gradient into another memory layout and back, which slows learning by a tenth."""
    by_point = activations.permute(0, 2, 3, 1).flatten(1, 2)
    _, peaks = functional.adaptive_max_pool2d(activations.detach(), 1, return_indices=True)
    means = by_point.sum(1) / by_point.shape[1]
    maxima = by_point.gather(1, peaks.flatten(1)[:, None])[:, 0]
    return torch.cat([means, maxima, inputs.globals], 1)


class Layer(nn.Module):
    """A convolution whose bias may depend on facts about the whole board, and its ReLU."""

    def __init__(self, side: int, inputs: int, outputs: int, facts: int = 0) -> None:
        super().__init__()
        self.convolution = nn.Conv2d(inputs, outputs, side, padding=side // 2)
        self.context = nn.Linear(facts, outputs, bias=False) if facts else None
        nn.init.kaiming_normal_(self.convolution.weight, nonlinearity="relu")
        # Each output's greatest value on real positions, which the export maps to 127.
        self.register_buffer("ceiling", torch.full((outputs,), 4.0))
        self.observer: Optional[Callable[[Tensor], None]] = None

    def forward(
        self, x: Tensor, facts: Optional[Tensor] = None, skip: Optional[Tensor] = None
    ) -> Tensor:
        y = self.convolution(x)
        if self.context is not None:
            y += self.context(facts)[:, :, None, None]
        if skip is not None:
            y += skip
        y = y.relu_()
        if self.observer is not None:
            self.observer(y)
        return y


class Block(nn.Module):
    def __init__(self, channels: int, pools: bool) -> None:
        super().__init__()
        self.first = Layer(3, channels, channels, 2 * channels + GLOBALS if pools else 0)
        self.second = Layer(3, channels, channels)
        # A block starts by changing nothing, so the tower trains without normalisation.
        nn.init.zeros_(self.second.convolution.weight)
        nn.init.zeros_(self.second.convolution.bias)

    def forward(self, x: Tensor, inputs: Inputs) -> Tensor:
        facts = None if self.first.context is None else summary(x, inputs)
        return self.second(self.first(x, facts), skip=x)


class Model(nn.Module):
    def __init__(self, blocks: int, channels: int) -> None:
        super().__init__()
        self.channels = channels
        self.stem = Layer(3, PLANES, channels, GLOBALS)
        self.blocks = nn.ModuleList()
        self.deepen(blocks)
        self.head = Layer(1, channels, channels, 2 * channels + GLOBALS)
        self.points = nn.Linear(channels, 2)  # Policy and ownership.
        self.hidden = nn.Linear(2 * channels + GLOBALS, HIDDEN)
        self.verdicts = nn.Linear(HIDDEN, 4)
        for last in (self.points, self.verdicts):
            nn.init.zeros_(last.weight)
            nn.init.zeros_(last.bias)
        self.to(memory_format=torch.channels_last)

    def deepen(self, blocks: int) -> None:
        """Adds blocks until there are so many. The outputs stay as they were."""
        for i in range(len(self.blocks), blocks):
            block = Block(self.channels, pools=i % 2 == 1)
            trunk = self.blocks[-1].second if self.blocks else self.stem
            block.second.ceiling.copy_(trunk.ceiling)
            self.blocks.append(block.to(memory_format=torch.channels_last))

    def layers(self) -> list[Layer]:
        return [module for module in self.modules() if isinstance(module, Layer)]

    def tower(self, inputs: Inputs) -> Tensor:
        x = self.stem(inputs.planes, inputs.globals)
        for block in self.blocks:
            x = block(x, inputs)
        return self.head(x, summary(x, inputs))

    def forward(self, inputs: Inputs, in_bfloat16: bool = False) -> Outputs:
        with torch.autocast("cpu", torch.bfloat16, enabled=in_bfloat16):
            x = self.tower(inputs).float()
        policy, ownership = self.points(x.permute(0, 2, 3, 1)).flatten(1, 2).unbind(2)
        verdicts = self.verdicts(self.hidden(summary(x, inputs)).relu())
        pass_logit, score_correction, log_sharpness, win_bias = verdicts.unbind(1)

        ownership = ownership * inputs.planes[:, 0].flatten(1)
        margin = ownership.tanh().sum(1) + inputs.score_offset + score_correction
        side = policy.shape[1] ** 0.5
        win_logit = margin * log_sharpness.clamp(-4, 4).exp() / side + win_bias
        return Outputs(torch.cat([policy, pass_logit[:, None]], 1), ownership, margin, win_logit)
