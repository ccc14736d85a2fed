"""3x3 convolutions on a processor, by the kernels of winograd.cpp."""

import ctypes
from typing import Any, Optional

import torch
from torch import Tensor

from .native import address, by_point, library, shape_of

FREQUENCIES = 49


class Forward(ctypes.Structure):
    _fields_ = (
        *((name, ctypes.c_void_p) for name in ["input", "weights", "bias", "skip", "output"]),
        ("rectifies", ctypes.c_bool),
    )


def transformed(kernels: Tensor) -> Tensor:
    outputs, inputs = kernels.shape[:2]
    by_tap, weights = (
        kernels.permute(2, 3, 1, 0).contiguous(),
        torch.empty(outputs, FREQUENCIES * inputs),
    )
    library().winograd_transform(
        shape_of(0, 0, 0, inputs, outputs), address(by_tap), address(weights)
    )
    return weights


def convolve(
    x: Tensor, weights: Tensor, bias: Optional[Tensor] = None, skip: Optional[Tensor] = None
) -> Tensor:
    """With a bias, which has a row for each board, the result is rectified."""
    boards, inputs, height, width = x.shape
    y = torch.empty(boards, height, width, len(weights))
    bias = None if bias is None else bias.contiguous()
    tensors = [by_point(x), weights, bias, None if skip is None else by_point(skip), y]
    step = Forward(*map(address, tensors), bias is not None)
    shape = shape_of(boards, height, width, inputs, len(weights))
    library().winograd_convolve(shape, ctypes.byref(step))
    return y.permute(0, 3, 1, 2)


def kernel_gradient(x: Tensor, errors: Tensor) -> Tensor:
    (boards, inputs, height, width), outputs = x.shape, errors.shape[1]
    shares = torch.empty(torch.get_num_threads(), 3, 3, inputs, outputs)
    tensors = [by_point(x), by_point(errors), shares]
    library().winograd_gradient(
        shape_of(boards, height, width, inputs, outputs), *map(address, tensors)
    )
    return shares.sum(0).permute(3, 2, 0, 1)


class Rectified(torch.autograd.Function):
    """A convolution with its bias, skip connection and ReLU."""

    @staticmethod
    def forward(
        saved: Any, x: Tensor, kernels: Tensor, bias: Tensor, skip: Optional[Tensor]
    ) -> Tensor:
        y = convolve(x, transformed(kernels), bias, skip)
        saved.save_for_backward(x, kernels, y)
        return y

    @staticmethod
    def backward(saved: Any, gradient: Tensor) -> tuple[Optional[Tensor], ...]:
        x, kernels, y = saved.saved_tensors
        errors = torch.ops.aten.threshold_backward(by_point(gradient), by_point(y), 0)
        of_bias, errors = errors.flatten(1, 2).sum(1), errors.permute(0, 3, 1, 2)
        wants_input, _, _, wants_skip = saved.needs_input_grad
        backwards = kernels.flip(2, 3).transpose(0, 1)
        of_input = convolve(errors, transformed(backwards)) if wants_input else None
        return of_input, kernel_gradient(x, errors), of_bias, errors if wants_skip else None
