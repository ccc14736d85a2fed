"""3x3 convolutions in 8 bits, by the kernels of vnni.cpp."""

import ctypes
from functools import cache
from typing import Any, NamedTuple

import torch
from torch import Tensor

from .native import PANEL, address, by_point, library, shape_of

MOST_COUNT = 255
# In the order of vnni.cpp's Tower.
TENSORS = [
    "weights", "scales", "back_weights", "back_scales", "back_sums", "biases", "contexts", "pools",
    "steps", "boards", "facts", "peaks", "highest", "head", "of_summary", "of_biases", "of_kernels",
]  # fmt: skip


def is_usable(device: str) -> bool:
    library().vnni_is_usable.restype = ctypes.c_bool
    return device == "cpu" and library().vnni_is_usable()


class Kernels(NamedTuple):
    counts: Tensor
    # What one count of each output's stands for.
    scales: Tensor


def transformed(kernels: Tensor) -> Kernels:
    """One layer's, or a stack of layers'. Each rounding error is passed on to the next weight,
    since neighbouring points have much the same activations."""
    by_output = kernels.flatten(-3)
    scales = by_output.abs().amax(-1).clamp(min=1e-20) / 126
    totals = (by_output / scales[..., None]).cumsum(-1).round_()
    counts = totals.diff(prepend=torch.zeros_like(totals[..., :1])).to(torch.int8)
    quads = counts.view(-1, PANEL, kernels.shape[-3] // PANEL, PANEL // 4, 4, 9)
    return Kernels(quads.permute(0, 2, 5, 3, 1, 4).contiguous(), scales)


def add_convolution(y: Tensor, x: Tensor, activation: list[Tensor], kernels: Kernels) -> None:
    """`activation` has the gains, the biases and the mask of vnni.cpp's Step."""
    boards, inputs, height, width = x.shape
    assert y.is_contiguous(memory_format=torch.channels_last)
    tensors = [by_point(x), *activation, *kernels, y]
    step = (ctypes.c_void_p * len(tensors))(*map(address, tensors))
    library().vnni_convolve(shape_of(boards, height, width, inputs, y.shape[1]), step)


@cache
def workspace(boards: int, layers: int, height: int, width: int, channels: int) -> Tensor:
    """For every layer's counts. It is kept, since its blank cells have to be cleared only once."""
    span = library().vnni_span(shape_of(boards, height, width, channels, channels))
    return torch.zeros(boards, layers + 1, channels // PANEL, span, PANEL, dtype=torch.uint8)


def run(function: Any, tensors: dict[str, Tensor]) -> None:
    class Fields(ctypes.Structure):
        _fields_ = (("tensors", ctypes.c_void_p * len(TENSORS)), ("sizes", ctypes.c_int * 2))

    head, pointers = tensors["head"], [address(tensors.get(name)) for name in TENSORS]
    fields = Fields(tuple(pointers), tensors["contexts"].shape[:2])
    boards, height, width, channels = head.shape
    function(shape_of(boards, height, width, channels, channels), ctypes.byref(fields))


class Observations(NamedTuple):
    """Of what each layer takes, and last of what the head gives."""

    means: Tensor
    highest: Tensor
    facts: Tensor


class Tower(torch.autograd.Function):
    """All layers of the model as one step, with activations and gradients rounded to 8 bits. The
    stem and the head are padded to the shape of the others. It gives the head's activations by
    point, their summary, and `Observations`. Each step has to be undone before the next."""

    @staticmethod
    def forward(
        saved: Any, kernels: Tensor, biases: Tensor, contexts: Tensor, given: dict[str, Tensor]
    ) -> tuple[Tensor, ...]:
        """`given` has the planes by point, the numbers, `pools` and `steps`."""
        (boards, height, width, planes), (layers, channels) = given["planes"].shape, biases.shape
        counts, steps = workspace(boards, layers, height, width, channels), given["steps"]
        rows = counts[:, 0, 0, width + 2 :][:, : height * (width + 1)].unflatten(1, (height, -1))
        rows[:, :, :width, :planes] = given["planes"]
        facts = torch.zeros(boards, layers + 1, contexts.shape[1])
        facts[..., 2 * channels :] = given["numbers"][:, None]
        tensors = dict(zip(TENSORS, transformed(kernels * steps[:-1, None, :, None, None]))) | {
            **given,
            "biases": biases,
            "contexts": contexts,
            "boards": counts,
            "facts": facts,
            "peaks": torch.empty(boards, layers + 1, channels, dtype=torch.int32),
            "highest": torch.zeros(torch.get_num_threads(), layers + 1, channels),
        }
        head = torch.empty(boards, height, width, channels)
        run(library().vnni_forward, tensors | {"head": head})
        saved.tensors, saved.kernels = tensors, kernels
        means = counts[:2].float().sum(3).mean(0).flatten(1) * steps / (height * width)
        observations = Observations(means, tensors["highest"].amax(0), facts.mean(0))
        saved.mark_non_differentiable(*observations)
        return head, facts[:, -1, : 2 * channels].clone(), *observations

    @staticmethod
    def backward(saved: Any, of_head: Tensor, of_summary: Tensor, *_: Tensor) -> tuple[Any, ...]:
        layers, channels = saved.kernels.shape[:2]
        back = transformed(saved.kernels.flip(3, 4).transpose(1, 2))
        tensors = saved.tensors | {
            "back_weights": back.counts,
            "back_scales": back.scales,
            "back_sums": back.counts.flatten(1, 3).float().sum(1).sum(2).int(),
            "head": of_head.contiguous(),
            "of_summary": of_summary.contiguous(),
            "of_biases": torch.empty(len(of_head), layers, channels),
            "of_kernels": torch.zeros(torch.get_num_threads(), layers, 3, 3, channels, channels),
        }
        run(library().vnni_backward, tensors)
        of_kernels = tensors["of_kernels"].sum(0) * tensors["steps"][:-1, None, None, :, None]
        of_biases = tensors["of_biases"].transpose(0, 1)
        of_contexts = tensors["facts"][:, :-1].permute(1, 2, 0) @ of_biases
        return of_kernels.permute(0, 4, 3, 1, 2), of_biases.sum(1), of_contexts, None
