"""The files of positions that `fafnir selfplay` writes, as docs/training.md describes them."""

import struct
import zlib
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np

from .files import Refusal

FORMAT_VERSION = 2
PLANES = 24
GLOBALS = 12
HEADER = struct.Struct("<8sII")
MOST_BYTES = 1 << 28
OUTCOME = ["win", "margin", "treasure_win", "treasure_loss"]
NUMBERS = ["score_offset", *OUTCOME, *(f"forecast_{name}" for name in OUTCOME)]
# Wide enough for rounding, and for the greatest komi on the largest board.
CHANCE, POINTS = (-0.001, 1.001), (-1e4, 1e4)
RANGES = {"globals": (-4, 4)} | {
    name: POINTS if name.endswith(("margin", "offset")) else CHANCE for name in NUMBERS
}
# Some of the planes and of the numbers about the game, by their places.
OPEN, TREASURES, PLAYABLE = 0, 3, 12
BY_TERRITORY, COUNTS_AS_IT_STANDS, ONE_PASS, TWO_PASSES, HAS_TREASURES, HAS_DRAGONS = (
    1,
    2,
    4,
    5,
    6,
    7,
)

# A structured array of positions on boards of one size.
Records = Any
# Width and height.
Size = tuple[int, int]
Positions = dict[Size, Records]


def record_type(width: int, height: int, version: int = FORMAT_VERSION) -> Any:
    return np.dtype(
        [("size", "u1", (2,)), ("globals", "<f4", (GLOBALS,))]
        + [(name, "<f4") for name in NUMBERS if version > 1 or "treasure" not in name]
        + [
            ("planes", "<u4", (height, width)),
            ("policy", "<u2", (height, width)),
            ("pass", "<u2"),
            ("ownership", "i1", (height, width)),
        ]
    )


def has(records: Records, flag: int) -> Any:
    return records["globals"][:, flag] > 0


def is_plain_go(records: Records) -> Any:
    return ~has(records, HAS_TREASURES) & ~has(records, HAS_DRAGONS)


def upgraded(old: Records, size: Size) -> Records:
    """Version 1 does not say how a game ended. Where a treasure may have ended it, each side gets
    a treasure's chance of 1, which no game can have: the learner takes that as unknown."""
    records = np.zeros(len(old), record_type(*size))
    for name in NUMBERS:
        records[name] = has(old, HAS_TREASURES)
    for name in old.dtype.names:
        records[name] = old[name]
    return records


def unpack(file: bytes) -> tuple[int, int, bytes]:
    """The version, the number of positions, and their bytes."""
    if len(file) < HEADER.size or not file.startswith(b"FAFNIRTD"):
        raise Refusal("this is not Fafnir's training data")
    _, version, count = HEADER.unpack_from(file)
    if not 1 <= version <= FORMAT_VERSION:
        raise Refusal(f"the data format is {version}, which needs a newer Fafnir")
    stream = zlib.decompressobj()
    try:
        body = stream.decompress(file[HEADER.size :], MOST_BYTES)
    except zlib.error as error:
        raise Refusal("the data is corrupt") from error
    if not stream.eof:
        raise Refusal(f"the data is cut short, or unpacks to more than {MOST_BYTES >> 20} MB")
    return version, count, body


def parse(file: bytes) -> Positions:
    version, count, body = unpack(file)
    pieces: dict[Size, list[bytes]] = defaultdict(list)
    types: dict[Size, Any] = {}
    at = 0
    while at + 2 <= len(body):
        size = (body[at], body[at + 1])
        if size not in types:
            if not all(2 <= side <= 19 for side in size):
                raise Refusal("the data has a board of an impossible size")
            types[size] = record_type(*size, version)
        pieces[size].append(body[at : at + types[size].itemsize])
        at += types[size].itemsize
    if at != len(body) or count != sum(map(len, pieces.values())):
        raise Refusal("the data does not hold the positions that it announces")
    found = {size: np.frombuffer(b"".join(pieces[size]), types[size]) for size in pieces}
    if version == 1:
        found = {size: upgraded(records, size) for size, records in found.items()}
    for records in found.values():
        for name, (least, most) in RANGES.items():
            if not ((records[name] >= least) & (records[name] <= most)).all():
                raise Refusal(f"the data has a number out of range: {name}")
    return found


def read(path: Path) -> Positions:
    try:
        return parse(path.read_bytes())
    except Refusal as refusal:
        raise Refusal(f"{path}: {refusal}") from refusal


def read_all(paths: Iterable[Path]) -> Positions:
    parts = defaultdict(list)
    for path in paths:
        for size, records in read(path).items():
            parts[size].append(records)
    return {size: np.concatenate(parts[size]) for size in parts}


def count_of(positions: Positions) -> int:
    return sum(map(len, positions.values()))


def as_file(positions: Positions) -> bytes:
    body = b"".join(records.tobytes() for records in positions.values())
    return HEADER.pack(b"FAFNIRTD", FORMAT_VERSION, count_of(positions)) + zlib.compress(body, 1)
