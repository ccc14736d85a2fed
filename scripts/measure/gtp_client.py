"""Talks to a GTP engine in a child process."""

from __future__ import annotations

import shlex
import subprocess


class GtpError(Exception):
    """The engine refused a command, or ended."""


class Engine:
    def __init__(self, command: str) -> None:
        self._process = subprocess.Popen(
            shlex.split(command),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
        )

    def __enter__(self) -> Engine:
        return self

    def __exit__(self, *_: object) -> None:
        self._process.kill()
        self._process.communicate()

    @property
    def pid(self) -> int:
        return self._process.pid

    def ask(self, command: str) -> str:
        assert self._process.stdin and self._process.stdout
        print(command, file=self._process.stdin, flush=True)
        lines: list[str] = []
        for line in self._process.stdout:
            if line.strip():
                lines.append(line)
            elif lines:
                reply = "".join(lines)
                if reply.startswith("="):
                    return reply[1:].strip()
                raise GtpError(f"{command}: {reply.strip()}")
        raise GtpError(f"{command}: the engine ended")
