"""Calls the 3x3 convolutions that are written in C++, for a processor."""

import ctypes
from functools import cache
from typing import Any, Optional

import torch
from torch import Tensor
from torch.nn import functional

from .launch import ROOT

PANEL = 32


@cache
def library() -> ctypes.CDLL:
    return ctypes.CDLL(str(ROOT / "build/convolutions.so"))


def address(tensor: Optional[Tensor]) -> ctypes.c_void_p:
    return ctypes.c_void_p(None if tensor is None else tensor.data_ptr())


def shape_of(boards: int, height: int, width: int, inputs: int, outputs: int) -> Any:
    return (ctypes.c_int * 6)(boards, height, width, inputs, outputs, torch.get_num_threads())


def by_point(boards: Tensor) -> Tensor:
    return boards.permute(0, 2, 3, 1).contiguous()


def suits(kernels: Tensor) -> bool:
    return not kernels.is_cuda and kernels.shape[2] == 3 and len(kernels) % PANEL == 0


def padded(tensor: Tensor) -> Tensor:
    """Boards or kernels, with their inputs filled up to whole panels."""
    missing = -tensor.shape[1] % PANEL
    return functional.pad(tensor, (0, 0, 0, 0, 0, missing)) if missing else tensor
