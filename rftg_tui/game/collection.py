"""The puzzles that come with the program, and a person's rating at them."""

import pkgutil
from collections.abc import Collection, MutableMapping
from contextlib import suppress
from functools import cache
from typing import Annotated, Final, Literal

import msgspec
from msgspec import Meta, Struct

from rftg_core.coach.themes import Theme
from rftg_core.notation import parse_move
from rftg_core.position import Position
from rftg_core.record import Record
from rftg_tui.game.puzzles import Puzzle
from rftg_tui.game.rating import Rival, Strength, after_game
from rftg_tui.system.reading import decode_text

_KEY: Final = "progress"
_NEWCOMER: Final = Strength(1100, 300)
_DOUBT_OF_A_DIFFICULTY: Final = 100


class Mined(Struct):
    """As `training/puzzles.py` writes it."""

    id: str
    theme: Theme
    difficulty: int
    """The rating of a player who solves it half of the time."""
    seat: int
    start: Position
    moves: list[str]
    """Of the round, up to the decision."""
    best: list[str]


class _Progress(Struct):
    format: Literal[1] = 1
    mu: Annotated[float, Meta(ge=-1e4, le=1e4)] = _NEWCOMER.mu
    sigma: Annotated[float, Meta(ge=1, le=1e3)] = _NEWCOMER.sigma
    tried: list[str] = []
    """The oldest first."""


@cache
def mined_puzzles() -> list[Mined]:
    lines = pkgutil.get_data("rftg_tui.game", "puzzles.jsonl") or b""
    return msgspec.json.Decoder(Mined).decode_lines(lines)


def as_puzzle(mined: Mined) -> Puzzle:
    record = Record(mined.start, map(parse_move, mined.moves))
    return Puzzle(mined.id, record, mined.seat, theme=mined.theme, difficulty=mined.difficulty)


class PuzzleCollection:
    """`stored` is shared with the person's own puzzles, and may fail to keep things."""

    def __init__(self, stored: MutableMapping[str, bytes]) -> None:
        self._stored = stored

    def _read(self) -> _Progress | None:
        with suppress(KeyError, ValueError, RecursionError):
            return msgspec.json.decode(decode_text(self._stored[_KEY]), type=_Progress)
        return None

    def _progress(self) -> _Progress:
        return self._read() or _Progress()

    @property
    def rating(self) -> int | None:
        progress = self._progress()
        return round(progress.mu) if progress.tried else None

    def next_puzzle(
        self, theme: Theme | None = None, without: Collection[str] = ()
    ) -> Puzzle | None:
        """The untried one nearest to the rating, on another theme than the last few if possible.

        Once all are tried, they come again from the oldest.
        """
        progress = self._progress()
        turn = {key: at for at, key in enumerate(progress.tried, 1)}
        lately = [one.theme for one in mined_puzzles() if one.id in progress.tried[-2:]]
        fitting = [
            one for one in mined_puzzles() if theme in (None, one.theme) and one.id not in without
        ]

        def order(one: Mined) -> tuple[int, bool, float]:
            return turn.get(one.id, 0), one.theme in lately, abs(one.difficulty - progress.mu)

        return as_puzzle(min(fitting, key=order)) if fitting else None

    def answer(self, puzzle: Puzzle, solved: bool) -> None:
        """Only the first time with a puzzle is rated."""
        if (progress := self._read()) is None:
            progress = _Progress()
            # What is about to be overwritten may yet be mended.
            with suppress(KeyError, OSError):
                self._stored[f"{_KEY}-damaged"] = self._stored[_KEY]
        if puzzle.key in progress.tried:
            progress.tried.remove(puzzle.key)
        else:
            rival = Rival(Strength(puzzle.difficulty or 0, _DOUBT_OF_A_DIFFICULTY), 0, score=solved)
            progress.mu, progress.sigma = after_game(
                Strength(progress.mu, progress.sigma), 0, [rival]
            )
        progress.tried.append(puzzle.key)
        with suppress(OSError):
            self._stored[_KEY] = msgspec.json.encode(progress)
