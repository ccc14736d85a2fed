"""The network in floats. search/network/inference.cpp does the same sums in 8 bits."""

from collections.abc import Callable
from typing import NamedTuple, Optional

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from . import native, vnni, winograd
from .data import GLOBALS, PLANES, TREASURES, Records

HIDDEN = 64
MOST_BLOCKS = 40
# The logit of a fate in a model from before it had them, and at the start of learning them.
NO_FATE, FIRST_FATE = -30.0, -2.0
CEILING_DECAY = 0.995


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
    # If the game is counted.
    margin: Tensor
    count_win_logit: Tensor
    # The logarithms of the chances that the game ends with the mover taking the treasure on each
    # point, with the enemy doing so, and with a count.
    log_taken: Tensor
    log_lost: Tensor
    log_count: Tensor

    def log_endings(self) -> Tensor:
        """A win and a loss by treasure, and a win and a loss by the count."""
        by_count = (functional.logsigmoid(sign * self.count_win_logit) for sign in (1, -1))
        by_treasure = (fate.logsumexp(1) for fate in (self.log_taken, self.log_lost))
        return torch.stack([*by_treasure, *(self.log_count + log for log in by_count)], 1)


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


def announce(module: nn.Module, x: Tensor) -> None:
    """Shows a module's hooks an input, as calling it would."""
    for hook in module._forward_pre_hooks.values():
        hook(module, (x,))


class Convolution(nn.Conv2d):
    def forward(self, x: Tensor, context: Optional[Tensor], skip: Optional[Tensor]) -> Tensor:
        """With its ReLU. `context` adds to the bias, and has a row for each board."""
        bias = self.bias.expand(len(x), -1) if context is None else self.bias + context
        if native.suits(self.weight):
            return winograd.Rectified.apply(
                native.padded(x), native.padded(self.weight), bias, skip
            )
        y = functional.conv2d(x, self.weight, padding=self.padding) + bias[:, :, None, None]
        return (y if skip is None else y + skip).relu_()


class Layer(nn.Module):
    """A convolution whose bias may depend on facts about the whole board, and its ReLU."""

    def __init__(self, side: int, inputs: int, outputs: int, facts: int = 0) -> None:
        super().__init__()
        self.convolution = Convolution(inputs, outputs, side, padding=side // 2)
        self.context = nn.Linear(facts, outputs, bias=False) if facts else None
        nn.init.kaiming_normal_(self.convolution.weight, nonlinearity="relu")
        # Each output's greatest value on real positions, which the export maps to 127.
        self.register_buffer("ceiling", torch.full((outputs,), 4.0))
        # Each input's mean there, by which the export makes up for rounding the weights.
        self.register_buffer("input_mean", torch.zeros(inputs))
        self.observer: Optional[Callable[[Tensor, Tensor], None]] = None

    def square_kernels(self) -> Tensor:
        """Padded to 3x3, with as many inputs as outputs."""
        outputs, inputs, side, _ = self.convolution.weight.shape
        padding = (*[(3 - side) // 2] * 4, 0, outputs - inputs)
        return (
            functional.pad(self.convolution.weight, padding)
            if any(padding)
            else self.convolution.weight
        )

    def full_context(self) -> Tensor:
        """By fact and output, with zeros for those of a summary that it does not take."""
        outputs = self.convolution.out_channels
        weight = torch.empty(outputs, 0) if self.context is None else self.context.weight
        return functional.pad(weight.T, (0, 0, 2 * outputs + GLOBALS - weight.shape[1], 0))

    def forward(
        self, x: Tensor, facts: Optional[Tensor] = None, skip: Optional[Tensor] = None
    ) -> Tensor:
        y = self.convolution(x, None if self.context is None else self.context(facts), skip)
        if self.observer is not None:
            self.observer(x, y)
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
        self.points = nn.Linear(channels, 4)  # Policy, ownership, and the two fates of a treasure.
        self.hidden = nn.Linear(2 * channels + GLOBALS, HIDDEN)
        self.whole_board = nn.Linear(HIDDEN, 5)
        for last in (self.points, self.whole_board):
            nn.init.zeros_(last.weight)
            nn.init.zeros_(last.bias)
        self.to(memory_format=torch.channels_last)

    def deepen(self, blocks: int) -> None:
        """Adds blocks until there are so many. The outputs stay the same."""
        for i in range(len(self.blocks), blocks):
            block = Block(self.channels, pools=i % 2 == 1)
            trunk = self.blocks[-1].second if self.blocks else self.stem
            block.second.ceiling.copy_(trunk.ceiling)
            self.blocks.append(block.to(memory_format=torch.channels_last))

    @torch.no_grad()
    def widened(self, channels: int) -> "Model":
        """A copy with more channels, which nothing reads at first. The outputs stay the same."""
        wide, old = Model(len(self.blocks), channels), self.channels
        ours = self.state_dict()
        for name, tensor in wide.state_dict().items():
            source = ours[name]
            if source.dim() == 1:
                tensor[: len(source)] = source
                continue
            rows = tensor[: len(source)].zero_()
            if tensor.dim() == 2 and tensor.shape[1] == 2 * channels + GLOBALS:
                rows[:, :old], rows[:, channels : channels + old] = source[:, : 2 * old].chunk(2, 1)
                rows[:, -GLOBALS:] = source[:, -GLOBALS:]
            else:
                rows[:, : source.shape[1]] = source
        return wide

    @torch.no_grad()
    def begin_fates(self) -> None:
        """Chances of next to nothing would take too long to learn from."""
        self.points.bias[2:].masked_fill_(self.points.bias[2:] <= NO_FATE, FIRST_FATE)

    def layers(self) -> list[Layer]:
        return [module for module in self.modules() if isinstance(module, Layer)]

    def tower(self, inputs: Inputs) -> tuple[Tensor, Tensor]:
        """The head's activations by point, and their summary."""
        x = self.stem(inputs.planes, inputs.globals)
        for block in self.blocks:
            x = block(x, inputs)
        x = self.head(x, summary(x, inputs))
        return x.permute(0, 2, 3, 1), summary(x, inputs)

    def tower_in_8_bits(self, inputs: Inputs) -> tuple[Tensor, Tensor]:
        """For learning: it rounds, and moves each ceiling to fit the batch."""
        layers = self.layers()
        ceilings = torch.stack([layer.ceiling for layer in layers])
        steps = ceilings.maximum(ceilings.mean(1, keepdim=True) / 4) / vnni.MOST_COUNT
        given = {
            "planes": inputs.planes.permute(0, 2, 3, 1),
            "numbers": inputs.globals,
            "pools": torch.tensor([i > 0 and bool(x.context) for i, x in enumerate(layers)]),
            "steps": functional.pad(steps.clamp(min=1e-6), (0, 0, 1, 0), value=1),
        }
        x, pooled, means, highest, facts = vnni.Tower.apply(
            torch.stack([layer.square_kernels() for layer in layers]),
            torch.stack([layer.convolution.bias for layer in layers]),
            torch.stack([layer.full_context() for layer in layers]),
            given,
        )
        ceilings = (CEILING_DECAY * ceilings).maximum(highest[1:])
        for layer, mean, ceiling, fact in zip(layers, means, ceilings, facts):
            layer.ceiling.copy_(ceiling)
            announce(layer.convolution, mean[None, : layer.convolution.in_channels])
            if layer.context is not None:
                announce(layer.context, fact[None, -layer.context.in_features :])
        return x, torch.cat([pooled, inputs.globals], 1)

    def forward(self, inputs: Inputs, in_8_bits: bool = False) -> Outputs:
        x, facts = self.tower_in_8_bits(inputs) if in_8_bits else self.tower(inputs)
        policy, ownership, taken, lost = self.points(x).flatten(1, 2).unbind(2)
        whole_board = self.whole_board(self.hidden(facts).relu())
        pass_logit, score_correction, log_sharpness, win_bias, count_logit = whole_board.unbind(1)

        ownership = ownership * inputs.planes[:, 0].flatten(1)
        margin = ownership.tanh().sum(1) + inputs.score_offset + score_correction
        area = policy.shape[1]
        count_win_logit = margin * log_sharpness.clamp(-4, 4).exp() / area**0.5 + win_bias
        elsewhere = inputs.planes[:, TREASURES].flatten(1) == 0
        fates = [fate.masked_fill(elsewhere, -1e4) for fate in (taken, lost)]
        log_fates = torch.cat([*fates, count_logit[:, None]], 1).log_softmax(1)
        return Outputs(
            torch.cat([policy, pass_logit[:, None]], 1),
            ownership,
            margin,
            count_win_logit,
            log_fates[:, :area],
            log_fates[:, area:-1],
            log_fates[:, -1],
        )
