"""Turns the float model into the engine's 8-bit file, as docs/network.md describes it."""

import struct
import zlib
from collections.abc import Sequence
from functools import partial
from typing import Optional

import torch
from torch import Tensor

from .data import GLOBALS, PLANES
from .model import Inputs, Layer, Model

MOST_ACTIVATION = MOST_WEIGHT = 127
# Of each four inputs, the engine adds the first two and the last two apart. Where so many fours
# cannot overflow 16 bits, it widens their sum only once, which is faster.
QUADS_IN_16_BITS = 8


@torch.no_grad()
def calibrate(model: Model, batches: Sequence[Inputs]) -> None:
    def observe(layer: Layer, inputs: Tensor, outputs: Tensor) -> None:
        layer.input_mean.add_(inputs.mean((0, 2, 3)) / len(batches))
        layer.ceiling.copy_(torch.maximum(layer.ceiling, outputs.amax((0, 2, 3))))

    for layer in model.layers():
        layer.input_mean.zero_()
        layer.ceiling.fill_(1e-3)
        layer.observer = partial(observe, layer)
    for inputs in batches:
        model(inputs)
    for layer in model.layers():
        layer.observer = None


def step_of(layer: Layer) -> Tensor:
    """What one count of each output stands for. A channel that was quiet keeps some headroom."""
    return layer.ceiling.clamp(min=layer.ceiling.median().item() / 2) / MOST_ACTIVATION


def summary_step(step: Tensor) -> Tensor:
    return torch.cat([step, step, step.new_ones(GLOBALS)])


def packed(values: Tensor, kind: str = "<f4") -> bytes:
    return bytes(values.cpu().numpy().astype(kind).tobytes())


def dense(weight: Tensor, bias: Tensor) -> bytes:
    return packed(weight.T) + packed(bias)


def rounded_to(values: Tensor, totals: Tensor, dim: int) -> Tensor:
    """The nearest whole numbers that add up to `totals` along a dimension."""
    values = values + (totals - values.sum(dim, keepdim=True)) / values.shape[dim]
    low = values.floor()
    rank = (low - values).argsort(dim=dim, stable=True).argsort(dim=dim)
    return low + (rank < totals - low.sum(dim, keepdim=True))


def rounded(weight: Tensor, row_multiple: int) -> Tensor:
    """Whole numbers by output, row, column and input, that keep the sum of each output and nearly
    that of each kernel. Neighbouring points have much the same activations, so errors that cancel
    within a kernel mostly cancel in the output."""
    rows = weight.sum(2, keepdim=True) / row_multiple
    kernels = rows.sum(1, keepdim=True)
    kernels = rounded_to(kernels, kernels.sum(3, keepdim=True).round(), 3)
    return rounded_to(weight, row_multiple * rounded_to(rows, kernels, 1), 2)


def direct_load(counts: Tensor) -> Tensor:
    """For each output, the share of 16 bits that its worst run can fill."""
    runs = counts.reshape(len(counts), -1, QUADS_IN_16_BITS, 2, 2)
    worst = torch.stack([runs, -runs], 1).clamp(min=0).sum((3, 5)).amax((1, 2, 3))
    return worst / (0x7FFF // MOST_ACTIVATION)


def winograd_load(counts: Tensor) -> Tensor:
    """The same by the limits of search/network/winograd.cpp."""
    runs = counts.abs().reshape(len(counts), 3, 3, -1, QUADS_IN_16_BITS, 2, 2)
    span = runs.sum((2, 4, 6)).amax((1, 2, 3)) / (0xFFFF // MOST_ACTIVATION)
    left, middle, right = counts.unbind(2)
    terms = torch.stack([left, (left + middle + right) / 2, (left - middle + right) / 2, right], 1)
    pairs = terms.abs().reshape(len(counts), -1, 2).sum(2).amax(1)
    return span.maximum(pairs / MOST_WEIGHT)


def quantized(weight: Tensor, inputs_are_bits: bool) -> tuple[Tensor, Tensor]:
    """Whole numbers, and for each output what one count stands for."""
    by_winograd = not inputs_are_bits and weight.shape[1] == 3
    step = weight.abs().amax((1, 2, 3)).clamp(min=1e-12) / MOST_WEIGHT
    while True:
        counts = rounded(weight / step[:, None, None, None], 2 if by_winograd else 1)
        load = counts.abs().amax((1, 2, 3)) / MOST_WEIGHT
        if not inputs_are_bits:
            load = load.maximum(direct_load(counts))
        if by_winograd:
            load = load.maximum(winograd_load(counts))
        if not (load > 1).any():
            return counts, step
        step = step * load.clamp(min=1)


def rounded_layer(layer: Layer, input_step: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    """What `quantized` gives for inputs in counts, and the biases to go with it."""
    weight = layer.convolution.weight.permute(0, 2, 3, 1) * input_step
    counts, weight_step = quantized(weight, inputs_are_bits=len(input_step) == PLANES)
    # An error of one sign on every point would add up to several points of the score.
    errors = (weight - counts * weight_step[:, None, None, None]).sum((1, 2))
    return counts, weight_step, layer.convolution.bias + errors @ (layer.input_mean / input_step)


def convolution(
    layer: Layer, input_step: Tensor, facts_step: Tensor, skip_step: Optional[Tensor] = None
) -> bytes:
    step = step_of(layer)
    counts, weight_step, bias = rounded_layer(layer, input_step)
    context = step.new_zeros(len(step), 0)
    if layer.context is not None:
        context = layer.context.weight * facts_step
    return b"".join(
        [
            packed(counts, "i1"),
            packed(weight_step / step),
            packed(torch.zeros_like(step) if skip_step is None else skip_step / step),
            dense(context / step[:, None], bias / step),
        ]
    )


def projection(weight: Tensor, bias: Tensor) -> bytes:
    weight_step = weight.abs().max().clamp(min=1e-12) / 32767
    return packed((weight / weight_step).round(), "<i2") + packed(weight_step) + packed(bias)


@torch.no_grad()
def tower(model: Model) -> bytes:
    parts = [struct.pack("<II", len(model.blocks), model.channels)]
    step = step_of(model.stem)
    parts.append(convolution(model.stem, step.new_ones(PLANES), step.new_ones(GLOBALS)))
    for block in model.blocks:
        parts.append(convolution(block.first, step, summary_step(step)))
        parts.append(convolution(block.second, step_of(block.first), summary_step(step), step))
        step = step_of(block.second)
    parts.append(convolution(model.head, step, summary_step(step)))
    step = step_of(model.head)
    parts += [projection(w * step, b) for w, b in zip(model.points.weight, model.points.bias)]
    parts.append(dense(model.hidden.weight * summary_step(step), model.hidden.bias))
    parts.append(dense(model.whole_board.weight, model.whole_board.bias))
    return b"".join(parts)


def export(*models: Model) -> bytes:
    """Version 2 has one tower, and version 3 has three."""
    version = {1: 2, 3: 3}[len(models)]
    body = b"FAFNIRNN" + struct.pack("<I", version) + b"".join(map(tower, models))
    return body + struct.pack("<I", zlib.crc32(body))
