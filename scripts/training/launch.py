"""What the command lines of this package share."""

import argparse
import math
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

from .files import Refusal

ROOT = Path(__file__).resolve().parents[2]


def core_count() -> int:
    return int(subprocess.check_output([ROOT / "scripts/cores"]))


def positive(kind: Callable[[str], float]) -> Callable[[str], float]:
    def number(text: str) -> float:
        if not 0 < kind(text) < math.inf:
            raise argparse.ArgumentTypeError("must be more than 0")
        return kind(text)

    return number


def launch(main: Callable[[], None], name: str) -> None:
    try:
        main()
    except (Refusal, OSError) as error:
        print(f"{name}: {error}", file=sys.stderr)
        sys.exit(2)
    except KeyboardInterrupt:
        sys.exit("Stopped. The same command goes on from here.")
