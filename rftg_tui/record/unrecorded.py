"""Saves of games that have ended, but have yet to enter the record.

The mark is written with the last move, so no kill can come between the two. It is taken off once
the record has the game.
"""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from rftg_tui.saves.autosave import editing
from rftg_tui.saves.documents import read_start
from rftg_tui.saves.listing import save_paths
from rftg_tui.saves.opening import Opened, open_game
from rftg_tui.text.catalogue import Problem

_YEAR_3000 = 32_503_680_000


def mark(kept: dict[str, Any], ended: float) -> None:
    kept.update(ended=ended, unrecorded=True)


def is_marked(kept: dict[str, Any]) -> bool:
    return kept.get("unrecorded") is True


def unmark(kept: dict[str, Any]) -> None:
    kept.pop("ended", None)
    kept.pop("unrecorded", None)


def ended_at(kept: dict[str, Any], path: Path) -> float:
    """When a saved game ended: as the save says, or else when its file was written."""
    ended = kept.get("ended")
    if isinstance(ended, int | float) and 0 <= ended < _YEAR_3000:
        return ended
    return path.stat().st_mtime


def marked_saves() -> Iterator[tuple[Path, Opened]]:
    for path in save_paths():
        with suppress(Problem):
            # Opening a save plays all of its moves, which is too slow to do for each one.
            if b"unrecorded" in read_start(path):
                opened = open_game(path)
                if is_marked(opened.kept) and opened.table.over:
                    yield path, opened


def unmark_file(path: Path) -> None:
    """A mark that cannot be taken off does no harm, since a game enters only once."""
    with suppress(Problem), editing(path) as opened:
        unmark(opened.kept)
