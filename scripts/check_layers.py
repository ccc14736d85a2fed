#!/usr/bin/env python3
"""Checks that includes point one way, from each layer to those below it."""

import re
import sys
from pathlib import Path

LAYERS = ["rules", "search", "engine", "gtp", "bench"]
# It stands beside bench, so nothing else may include it.
WEB = "gtp/web/"
ABOVE_ALL = Path("engine/main.cpp")


def upward_includes(root: Path) -> list[str]:
    faults = []
    for level, layer in enumerate(LAYERS):
        for path in sorted((root / layer).rglob("*")):
            if path.suffix not in (".h", ".cpp") or path.relative_to(root) == ABOVE_ALL:
                continue
            for included in re.findall(r'#\s*include\s+"([^"]+)"', path.read_text("utf-8")):
                strays_into_web = included.startswith(WEB) and root / WEB not in path.parents
                if strays_into_web or included.split("/")[0] not in LAYERS[: level + 1]:
                    faults.append(f"{path.relative_to(root)} may not include {included}")
    return faults


if __name__ == "__main__":
    sys.exit("\n".join(upward_includes(Path(__file__).resolve().parent.parent)) or 0)
