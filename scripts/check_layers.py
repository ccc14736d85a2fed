#!/usr/bin/env python3
"""Checks that includes point one way, from each layer to those below it."""

import re
import sys
from pathlib import Path

# From the bottom up. Folders that share a level may not include each other.
LEVELS = [["rules"], ["search"], ["engine"], ["gtp"], ["bench", "web"], ["app"]]


def upward_includes(root: Path) -> list[str]:
    faults = []
    below: list[str] = []
    for level in LEVELS:
        for layer in level:
            for path in sorted((root / layer).rglob("*")):
                if path.suffix not in (".h", ".cpp", ".in"):
                    continue
                for included in re.findall(r'#\s*include\s+"([^"]+)"', path.read_text("utf-8")):
                    if included.split("/")[0] not in [layer, *below]:
                        faults.append(f"{path.relative_to(root)} may not include {included}")
        below += level
    return faults


if __name__ == "__main__":
    sys.exit("\n".join(upward_includes(Path(__file__).resolve().parent.parent)) or 0)
