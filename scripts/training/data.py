"""Reads the files that `fafnir selfplay` writes, and deals their positions out in batches."""

import struct
import zlib
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np

from .files import Refusal

FORMAT_VERSION = 1
PLANES = 24
GLOBALS = 12
HEADER = struct.Struct("<8sII")
MOST_BYTES = 1 << 28
NUMBERS = ["score_offset", "win", "margin", "forecast_win", "forecast_margin"]
# Wide enough for rounding, and for the greatest komi on the largest board.
CHANCE, POINTS = (-0.001, 1.001), (-1e4, 1e4)
RANGES = {"globals": (-4, 4)} | {name: CHANCE if "win" in name else POINTS for name in NUMBERS}

# A structured array of positions on boards of one size.
Records = Any
# Width and height.
Size = tuple[int, int]


def record_type(width: int, height: int) -> Any:
    return np.dtype(
        [("size", "u1", (2,)), ("globals", "<f4", (GLOBALS,))]
        + [(name, "<f4") for name in NUMBERS]
        + [
            ("planes", "<u4", (height, width)),
            ("policy", "<u2", (height, width)),
            ("pass", "<u2"),
            ("ownership", "i1", (height, width)),
        ]
    )


def unpack(file: bytes) -> tuple[int, bytes]:
    """The number of positions, and their bytes."""
    if len(file) < HEADER.size or not file.startswith(b"FAFNIRTD"):
        raise Refusal("this is not Fafnir's training data")
    _, version, count = HEADER.unpack_from(file)
    if version != FORMAT_VERSION:
        raise Refusal(f"the data format is {version}, which needs a newer Fafnir")
    stream = zlib.decompressobj()
    try:
        body = stream.decompress(file[HEADER.size :], MOST_BYTES)
    except zlib.error as error:
        raise Refusal("the data is corrupt") from error
    if not stream.eof:
        raise Refusal(f"the data is cut short, or unpacks to more than {MOST_BYTES >> 20} MB")
    return count, body


def parse(file: bytes) -> dict[Size, Records]:
    count, body = unpack(file)
    pieces: dict[Size, list[bytes]] = defaultdict(list)
    lengths: dict[Size, int] = {}
    at = 0
    while at + 2 <= len(body):
        size = (body[at], body[at + 1])
        if size not in lengths:
            if not all(2 <= side <= 19 for side in size):
                raise Refusal("the data has a board of an impossible size")
            lengths[size] = record_type(*size).itemsize
        pieces[size].append(body[at : at + lengths[size]])
        at += lengths[size]
    if at != len(body) or count != sum(map(len, pieces.values())):
        raise Refusal("the data does not hold the positions that it announces")
    found = {size: np.frombuffer(b"".join(pieces[size]), record_type(*size)) for size in pieces}
    for records in found.values():
        for name, (least, most) in RANGES.items():
            if not ((records[name] >= least) & (records[name] <= most)).all():
                raise Refusal(f"the data has a number out of range: {name}")
    return found


def read(path: Path) -> dict[Size, Records]:
    try:
        return parse(path.read_bytes())
    except Refusal as refusal:
        raise Refusal(f"{path}: {refusal}") from refusal


def batch_size(size: Size) -> int:
    """About equal work on every board, and little enough to stay in a processor's cache."""
    return max(32, 128 * 81 // (size[0] * size[1]))


class Window:
    """The positions of the latest generations."""

    def __init__(self) -> None:
        self.generations: list[dict[Size, Records]] = []

    def add(self, paths: Iterable[Path]) -> int:
        """Takes in a generation's files, and returns the number of their positions."""
        parts = defaultdict(list)
        for path in paths:
            for size, records in read(path).items():
                parts[size].append(records)
        self.generations.append({size: np.concatenate(parts[size]) for size in parts})
        return sum(map(len, self.generations[-1].values()))

    def keep_latest(self, generations: int) -> None:
        del self.generations[:-generations]

    def draw(self, random: Any) -> Records:
        """A batch, of one size and in one random symmetry. Every position is equally likely."""
        counts: dict[Size, int] = defaultdict(int)
        for generation in self.generations:
            for size, records in generation.items():
                counts[size] += len(records)
        batches = np.array([count / batch_size(size) for size, count in counts.items()])
        size = list(counts)[random.choice(len(counts), p=batches / batches.sum())]
        sources = [generation[size] for generation in self.generations if size in generation]
        shares = random.multinomial(batch_size(size), [len(s) / counts[size] for s in sources])
        rows = [
            source.view(f"V{source.itemsize}")[random.integers(len(source), size=share)]
            for source, share in zip(sources, shares)
        ]
        return turned(np.concatenate(rows).view(sources[0].dtype), int(random.integers(8)))


def turned(records: Records, symmetry: int) -> Records:
    for name in ["planes", "policy", "ownership"]:
        boards = records[name]
        if symmetry & 1:
            boards = boards[:, :, ::-1]
        if symmetry & 2:
            boards = boards[:, ::-1, :]
        if symmetry & 4 and boards.shape[1] == boards.shape[2]:
            boards = boards.transpose(0, 2, 1)
        records[name] = boards.copy()
    return records
