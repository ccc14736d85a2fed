"""3x3 convolutions in 16-bit floats, by the kernels of amx.cpp."""

import ctypes
from collections.abc import Callable
from typing import Any, Optional

import torch
from torch import Tensor

from .native import PANEL, Forward, address, forward, library, shape_of


def fastest_type(device: str) -> torch.dtype:
    """For activations. These kernels serve those that have 16 bits."""
    if device != "cpu":
        return torch.float32
    library().amx_is_usable.restype = ctypes.c_bool
    return torch.bfloat16 if library().amx_is_usable() else torch.float32


def transformed(kernels: Tensor) -> Tensor:
    """One layer's, or a stack of layers'."""
    outputs, inputs = kernels.shape[-4:-2]
    parts = kernels.bfloat16().reshape(-1, PANEL, inputs // PANEL, PANEL // 2, 2, 3, 3)
    return parts.permute(0, 2, 5, 6, 3, 1, 4).reshape(*kernels.shape[:-4], outputs, -1)


def convolve(
    x: Tensor, weights: Tensor, bias: Optional[Tensor] = None, skip: Optional[Tensor] = None
) -> Tensor:
    return forward(library().amx_convolve, x, weights, bias, skip)


def pool(x: Tensor) -> tuple[Tensor, Tensor]:
    """Each channel's mean and maximum, and the point of each maximum. `x` lies by point."""
    boards, height, width, channels = x.shape
    summary = torch.empty(boards, 2 * channels)
    peaks = torch.empty(boards, 1, channels, dtype=torch.int32)
    shape = shape_of(boards, height, width, channels, channels)
    library().amx_pool(shape, *map(address, [x, summary, peaks]))
    return summary, peaks


def unpool(gradient: Tensor, peaks: Tensor, of_summary: Tensor) -> None:
    """Adds what the input of `pool` gets."""
    by_point, channels = gradient.flatten(1, 2), gradient.shape[3]
    by_point += (of_summary[:, None, :channels] / by_point.shape[1]).bfloat16()
    by_point.scatter_add_(1, peaks.long(), of_summary[:, None, channels : 2 * channels].bfloat16())


def ends_block(layer: int) -> bool:
    return layer > 0 and layer % 2 == 0


class Tower(torch.autograd.Function):
    """All layers of the model as one step, since PyTorch's bookkeeping for each would take as long
    as the arithmetic. The stem and the head are padded to the shape of the others. It gives the
    head's activations by point and their summary, and shows `observe` what each layer takes."""

    @staticmethod
    def forward(
        saved: Any,
        observe: Callable[[int, Tensor, Optional[Tensor]], None],
        planes: Tensor,
        numbers: Tensor,
        kernels: Tensor,
        biases: Tensor,
        *contexts: Optional[Tensor],
    ) -> tuple[Tensor, Tensor]:
        shape = shape_of(*planes.shape, planes.shape[3])
        boards, saved.facts, saved.peaks = [planes], {0: numbers}, {}
        for i, (weights, bias, context) in enumerate(zip(transformed(kernels), biases, contexts)):
            x, y = boards[-1], torch.empty_like(planes)
            if context is not None and i > 0:
                summary, saved.peaks[i] = pool(x)
                saved.facts[i] = torch.cat([summary, numbers], 1)
            observe(i, x, saved.facts.get(i))
            rows = bias.repeat(len(x), 1) if context is None else bias.addmm(saved.facts[i], context.T)
            skip = boards[-2] if ends_block(i) else None
            step = Forward(*map(address, [x, weights, rows, skip, y]), True)
            library().amx_convolve(shape, ctypes.byref(step))
            boards.append(y)
        summary, saved.peaks[len(kernels)] = pool(boards[-1])
        saved.save_for_backward(kernels, *boards)
        saved.contexts = contexts
        return boards[-1], summary

    @staticmethod
    def backward(saved: Any, of_head: Tensor, of_summary: Tensor) -> tuple[Optional[Tensor], ...]:
        kernels, *boards = saved.saved_tensors
        layers, channels = kernels.shape[:2]
        shape = shape_of(*of_head.shape, channels)
        backwards = transformed(kernels.flip(3, 4).transpose(1, 2))
        of_rows = torch.empty(layers, len(of_head), channels)
        shares = torch.empty(layers, torch.get_num_threads(), 3, 3, channels, channels)
        gradient = of_head.clone(memory_format=torch.contiguous_format)
        unpool(gradient, saved.peaks[layers], of_summary)
        bypass = torch.empty_like(gradient)
        for i in reversed(range(layers)):
            tensors = [boards[i], backwards[i], boards[i + 1], gradient]
            # The gradient is overwritten board by board, which keeps it in the cache.
            tensors += [bypass if ends_block(i + 1) and i + 1 < layers else None]
            tensors += [gradient if i > 0 else None, bypass if ends_block(i) else None]
            step = (ctypes.c_void_p * 9)(*map(address, [*tensors, of_rows[i], shares[i]]))
            library().amx_propagate(shape, step)
            if i in saved.peaks:
                unpool(gradient, saved.peaks[i], of_rows[i] @ saved.contexts[i])
        of_contexts = (of_rows[i].T @ saved.facts[i] if i in saved.facts else None for i in range(layers))
        return None, None, None, shares.sum(1).permute(0, 4, 3, 1, 2), of_rows.sum(1), *of_contexts
