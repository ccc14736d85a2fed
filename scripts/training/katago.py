"""Runs a KataGo network of format 8, such as those of its run g170, in PyTorch."""

import gzip
import math
import re
import zlib
from pathlib import Path
from typing import NamedTuple, Optional

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from . import native, vnni, winograd
from .files import Refusal

FORMAT, PLANES, GLOBALS = 8, 22, 19
# The unit of its komi and of its scores.
POINTS = 20
WORD = re.compile(rb"\s*(\S+)")


class Reader:
    """The file is words, with each layer's name first. Weights are words too, or floats after a
    mark."""

    def __init__(self, contents: bytes, device: str) -> None:
        self.contents, self.at, self.device = contents, 0, device

    def word(self) -> str:
        found = WORD.match(self.contents, self.at)
        if not found:
            raise ValueError("it is cut short")
        self.at = found.end()
        return found[1].decode()

    def named_numbers(self, count: int) -> list[int]:
        self.word()
        return [int(self.word()) for _ in range(count)]

    def floats(self, *shape: int) -> Tensor:
        count, mark = math.prod(shape), self.contents.find(b"@BIN@", self.at, self.at + 8)
        if mark < 0:
            values = np.array([float(self.word()) for _ in range(count)], "<f4")
        else:
            values = np.frombuffer(self.contents, "<f4", count, mark + 5)
            self.at = mark + 5 + values.nbytes
        return torch.tensor(values, device=self.device).reshape(shape)

    def matrix(self) -> Tensor:
        return self.floats(*self.named_numbers(2))

    def bias(self) -> Tensor:
        return self.floats(*self.named_numbers(1))


class Convolution:
    def __init__(self, reader: Reader) -> None:
        weight = reader.floats(*reader.named_numbers(6)[:4]).permute(3, 2, 0, 1)
        self.weight = weight.contiguous(memory_format=torch.channels_last)
        self.bytes = self.spectra = None
        if native.suits(weight) and weight.shape[1] % native.PANEL == 0:
            if vnni.is_usable(reader.device):
                self.bytes = vnni.transformed(weight.contiguous())
            else:
                self.spectra = winograd.transformed(weight)

    def __call__(self, x: Tensor) -> Tensor:
        if self.spectra is not None:
            return winograd.convolve(x, self.spectra)
        return functional.conv2d(x, self.weight, padding=self.weight.shape[2] // 2)

    def after(
        self, activation: "Activation", x: Tensor, board: Tensor, onto: Optional[Tensor] = None
    ) -> Tensor:
        """The result is added to `onto`, in place."""
        if onto is None:
            onto = x.new_zeros(len(x), *x.shape[2:], len(self.weight)).permute(0, 3, 1, 2)
        if self.bytes is None:
            return onto.add_(self(activation(x, board)))
        vnni.add_convolution(onto, x, [activation.scale, activation.bias, board], self.bytes)
        return onto


class Activation:
    """Batch normalisation and a ReLU, with nothing off the board."""

    def __init__(self, reader: Reader) -> None:
        (count,), epsilon = reader.named_numbers(1), float(reader.word())
        has_scale, has_bias = int(reader.word()), int(reader.word())
        mean, variance = reader.floats(count), reader.floats(count)
        scale = (reader.floats(count) if has_scale else 1) / (variance + epsilon).sqrt()
        bias = (reader.floats(count) if has_bias else 0) - mean * scale
        self.scale, self.bias = scale.view(-1, 1, 1), bias.view(-1, 1, 1)
        reader.word()

    def __call__(self, x: Tensor, board: Tensor) -> Tensor:
        return torch.addcmul(self.bias, x, self.scale).relu_().mul_(board)


def pooled(x: Tensor, board: Tensor, with_maxima: bool = True) -> Tensor:
    area = board.sum((2, 3))
    mean, size = x.sum((2, 3)) / area, (area.sqrt() - 14) / 10
    third = x.amax((2, 3)) if with_maxima else mean * (size**2 - 0.1)
    return torch.cat([mean, mean * size, third], 1)


def biased(x: Tensor, bias: Tensor) -> Tensor:
    return x.add_(bias[:, :, None, None])


class Pooling:
    """A bias for each channel, from the whole board."""

    def __init__(self, reader: Reader) -> None:
        self.convolution, self.activation = Convolution(reader), Activation(reader)
        self.to_bias = reader.matrix()

    def summary(self, convolved: Tensor, board: Tensor) -> Tensor:
        return pooled(self.activation(convolved, board), board)


class Block:
    def __init__(self, reader: Reader) -> None:
        kind, _ = reader.word(), reader.word()
        if kind not in ("ordinary_block", "gpool_block"):
            raise ValueError(f"it has a block of the kind {kind[:40]}")
        self.before, self.first = Activation(reader), Convolution(reader)
        self.pooling: Optional[Pooling] = Pooling(reader) if kind == "gpool_block" else None
        self.between, self.second = Activation(reader), Convolution(reader)

    def __call__(self, trunk: Tensor, board: Tensor) -> Tensor:
        y = self.first.after(self.before, trunk, board)
        if self.pooling:
            z = self.pooling.convolution.after(self.before, trunk, board)
            y = biased(y, self.pooling.summary(z, board) @ self.pooling.to_bias)
        return self.second.after(self.between, y, board, onto=trunk)


class PolicyHead:
    def __init__(self, reader: Reader) -> None:
        reader.word()
        self.first, self.pooling = Convolution(reader), Pooling(reader)
        self.activation, self.last = Activation(reader), Convolution(reader)
        self.to_pass = reader.matrix()

    def __call__(self, x: Tensor, board: Tensor) -> Tensor:
        summary = self.pooling.summary(self.pooling.convolution(x), board)
        y = self.activation(biased(self.first(x), summary @ self.pooling.to_bias), board)
        return torch.cat([self.last(y).flatten(1), summary @ self.to_pass], 1)


class ValueHead:
    def __init__(self, reader: Reader) -> None:
        reader.word()
        self.first, self.activation = Convolution(reader), Activation(reader)
        self.hidden, self.hidden_bias, _ = reader.matrix(), reader.bias(), reader.word()
        self.result, self.result_bias = reader.matrix(), reader.bias()
        self.scores, self.scores_bias = reader.matrix(), reader.bias()
        self.ownership = Convolution(reader)

    def __call__(self, x: Tensor, board: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        y = self.activation(self.first(x), board)
        hidden = (pooled(y, board, with_maxima=False) @ self.hidden + self.hidden_bias).relu()
        win, _, no_result = (hidden @ self.result + self.result_bias).softmax(1).unbind(1)
        lead = POINTS * (hidden @ self.scores + self.scores_bias)[:, 2]
        return win + no_result / 2, lead, (self.ownership(y).tanh() * board)[:, 0]


class Evaluation(NamedTuple):
    """For the player to move."""

    policy_logits: Tensor  # The points row by row, then the pass.
    win: Tensor
    lead: Tensor
    ownership: Tensor


class Network:
    def __init__(self, reader: Reader) -> None:
        if reader.named_numbers(3) != [FORMAT, PLANES, GLOBALS]:
            raise ValueError("it has another format")
        self.device = reader.device
        blocks = reader.named_numbers(6)[0]
        self.stem, self.stem_bias = Convolution(reader), reader.matrix()
        self.blocks = [Block(reader) for _ in range(blocks)]
        self.tip, self.policy, self.value = (
            Activation(reader),
            PolicyHead(reader),
            ValueHead(reader),
        )

    @staticmethod
    def load(path: Path, device: str) -> "Network":
        contents = path.read_bytes()
        try:
            plain = gzip.decompress(contents) if path.suffix == ".gz" else contents
            return Network(Reader(plain, device))
        except (ValueError, RuntimeError, EOFError, gzip.BadGzipFile, zlib.error) as error:
            cause = str(error)[:80]
            raise Refusal(f"{path} is no KataGo network of format {FORMAT}: {cause}") from error

    @torch.no_grad()
    def __call__(self, planes: Tensor, numbers: Tensor) -> Evaluation:
        """The first plane is the board."""
        planes = planes.to(self.device).contiguous(memory_format=torch.channels_last)
        board = planes[:, :1].contiguous()
        x = biased(self.stem(planes), numbers.to(self.device) @ self.stem_bias)
        x = x.contiguous(memory_format=torch.channels_last)
        for block in self.blocks:
            x = block(x, board)
        x = self.tip(x, board)
        return Evaluation(*(t.cpu() for t in (self.policy(x, board), *self.value(x, board))))
