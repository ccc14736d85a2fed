"""A generation's positions: self-play, and with a teacher more of Go and their labels."""

import math
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Optional

from . import data
from .engine import FITTED_TO_A_BOARD, Engine
from .files import replace_file
from .teacher import Teacher

# With a teacher for Go, self-play is for the variants, on the boards that they are played on. Its
# few games of Go teach what the teacher is not asked: the end of a game counted by area.
VARIANTS_WITH_TEACHER = "treasure:12,balaur:3,hoard:4,go:1"
SIZES_WITH_TEACHER = "7:1,9:12,11:1,13:16,16x13:1,19:9"


class Games:
    def __init__(self, settings: Namespace, engine: Engine, device: str) -> None:
        self.settings, self.engine = settings, engine
        self.teacher = Teacher(settings.teacher, device) if settings.teacher else None
        has_board = engine.game.keys() & {"size", *FITTED_TO_A_BOARD}
        self.sizes: Optional[str] = settings.sizes
        if self.teacher and not self.sizes and not has_board:
            self.sizes = SIZES_WITH_TEACHER
        by_size = settings.playouts_by_size
        self.playouts_by_size = {} if by_size is None else {"playouts-by-size": by_size}
        engine.check_game(self.sizes, self.playouts_by_size)

    def folder(self, generation: int) -> Path:
        return Path(self.settings.folder, "data", f"{generation:04}")

    def take_up(self, generation: int) -> None:
        """An earlier run may have begun its games with other options. They are still good."""
        for recipe in self.folder(generation).rglob("selfplay.json"):
            recipe.unlink()

    def shared_options(self, generation: int) -> dict[str, object]:
        return {
            "network": self.settings.folder / "latest.fnet",
            "seed": self.settings.seed * 1_000_000 + generation,
        }

    def searched_options(self, generation: int) -> dict[str, object]:
        options = {
            **self.shared_options(generation),
            "games": self.settings.games,
            "playouts": self.settings.playouts,
            **self.playouts_by_size,
            "out": self.folder(generation),
        }
        if self.engine.variants:
            options["variants"] = self.engine.variants
        elif self.teacher and "variant" not in self.engine.game:
            options["variants"] = VARIANTS_WITH_TEACHER
        return options

    def stored(self, generation: int) -> data.Positions:
        folder = self.folder(generation)
        labelled = sorted(folder.glob("labelled/*.fdata"))
        return data.read_all(labelled or sorted(folder.glob("*.fdata")))

    def play_variants(self, generation: int) -> None:
        self.engine.self_play(self.searched_options(generation), self.sizes)
        self.label(self.folder(generation), generation)

    def play_go(self, generation: int) -> None:
        """Unsearched games, for the teacher to label."""
        if not self.teacher or "go" not in self.engine.variant_names():
            return
        folder = self.folder(generation) / "go"
        games = math.ceil(self.settings.teacher_games * self.settings.games)
        options = {"variant": "go", "games": games, "playouts": 1, "out": folder}
        self.engine.self_play({**self.shared_options(generation), **options}, self.sizes)
        self.label(folder, generation, "go-")

    def label(self, folder: Path, generation: int, prefix: str = "") -> None:
        if not self.teacher:
            return
        labelled = self.folder(generation) / "labelled"
        labelled.mkdir(exist_ok=True)
        for source in sorted(folder.glob("*.fdata")):
            target = labelled / (prefix + source.name)
            if not target.exists() or target.stat().st_mtime < source.stat().st_mtime:
                replace_file(target, data.as_file(self.teacher.label(data.read(source))))

    @contextmanager
    def meanwhile(self, generation: int, threads: int) -> Iterator[Callable[[], int]]:
        options = self.searched_options(generation)
        with self.engine.self_play_meanwhile(options, self.sizes, threads) as threads_playing:
            yield threads_playing
