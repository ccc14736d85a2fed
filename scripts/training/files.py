"""Writing that survives a kill, and the error for input that is wrong."""

import os
from pathlib import Path


class Refusal(Exception):
    """Its message names the cause, for the user."""


def replace_file(path: Path, contents: bytes) -> None:
    """The file holds either what it held before or all of the contents, whatever happens."""
    temporary = path.with_name(f".{path.name}.tmp")
    try:
        with temporary.open("wb") as file:
            file.write(contents)
            file.flush()
            os.fsync(file.fileno())
        temporary.replace(path)
    finally:
        temporary.unlink(missing_ok=True)
