"""Damages training data for so many seconds, in the file and under its compression. Whatever the
reader accepts must give batches of finite numbers, and it may refuse only with a Refusal."""

import random
import struct
import sys
import time
import zlib
from collections import Counter
from pathlib import Path

import numpy as np

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT / "scripts"))

from training import data  # noqa: E402
from training.files import Refusal  # noqa: E402
from training.window import Window  # noqa: E402

AWKWARD = [b"\0", b"\xff\xff", b"\2\2", b"\x13\x13", b"\x14\x01"] + [
    struct.pack("<f", number) for number in (np.nan, np.inf, -3e38, 1e-45)
]


def damaged(sound, dice):
    result = bytearray(sound)
    for _ in range(dice.randrange(4)):
        at = dice.randrange(1 + dice.choice([len(result), min(len(result), 80)]))
        patch = dice.choice([dice.choice(AWKWARD), dice.randbytes(dice.randrange(5))])
        result[at : at + dice.choice([len(patch)] * 6 + [0, len(result)])] = patch
    return bytes(result)


def some_file(sample, dice):
    """A few of the sample's positions, and empty ones on a board of any size."""
    kept = sample[dice.randrange(len(sample)) :][: dice.randrange(4)]
    size = (dice.randint(2, 19), dice.randint(2, 19))
    blank = np.zeros(dice.randrange(3), data.record_type(*size))
    blank["size"] = size
    body = damaged(kept.tobytes() + blank.tobytes(), dice)
    header = data.HEADER.pack(b"FAFNIRTD", data.FORMAT_VERSION, len(kept) + len(blank))
    file = header + zlib.compress(body, 1)
    return damaged(file, dice) if dice.randrange(4) == 0 else file


def outcome_of(file, draws):
    try:
        found = data.parse(file)
    except Refusal as refusal:
        return "".join(letter for letter in str(refusal) if not letter.isdigit())
    if found:
        window = Window()
        window.add(found)
        batch = window.draw(draws)
        assert all(np.isfinite(batch[name] ** 2).all() for name in ["globals", *data.NUMBERS])
    return "accepted"


def main(seconds):
    sample = data.read(ROOT / "tests/formats/data-v1.fdata")[7, 5]
    seed = random.randrange(1 << 32)
    print("seed", seed)
    dice, draws = random.Random(seed), np.random.default_rng(seed)
    outcomes = Counter()
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        file = some_file(sample, dice)
        try:
            outcomes[outcome_of(file, draws)] += 1
        except Exception:
            print("failed on", file.hex())
            raise
    for outcome, count in outcomes.most_common():
        print(count, outcome)


if __name__ == "__main__":
    main(float(sys.argv[1]))
