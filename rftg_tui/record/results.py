"""The record of a person's finished games: a small file a game, which outlives its save."""

import re
import time
from collections.abc import Iterable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from rftg_core.notation import format_move
from rftg_core.position import Position
from rftg_core.scoring import own_score, ranks
from rftg_core.state import MAX_PLAYERS
from rftg_core.tiles import FACTIONS
from rftg_tui.game.seating import own_name
from rftg_tui.game.table import PlayerKind, PracticeReason, Table
from rftg_tui.saves.format import encode
from rftg_tui.saves.jsontext import json_block
from rftg_tui.settings.preferences import Settings
from rftg_tui.system import folders, storage
from rftg_tui.system.reading import decode_text, read_file
from rftg_tui.text.catalogue import LANGUAGES, Problem, Translator, words
from rftg_tui.text.problems import file_name

_FRESH_SEED = re.compile("[0-9a-f]{32}")


class Standing(Struct):
    name: str
    player_kind: PlayerKind = msgspec.field(name="sitter")
    faction: int | None
    score: int
    won: bool
    place: Annotated[int, Meta(ge=0, le=MAX_PLAYERS)] = 0


class Result(Struct):
    """Format 1 has no places, and none of the fields after `players`."""

    format: Literal[1, 2]
    date: str
    rounds: int
    players: Annotated[list[Standing], Meta(max_length=MAX_PLAYERS)]
    finished: float = 0
    """In seconds since 1970. It orders the games of one day."""
    practice: PracticeReason | None = None
    deal: str = ""
    """A digest of the seed, by which a second ending of the same game is known."""


def _folder() -> Path:
    return folders.home() / "record"


def game_copy(game: str) -> Path:
    """Where the record keeps the whole game that has this id."""
    return _folder() / "games" / f"{game}.json"


def _digest(lines: Iterable[str]) -> str:
    return sha256("\n".join(lines).encode(errors="replace")).hexdigest()[:24]


def game_id(table: Table) -> str:
    """A game is known by its moves, so that a copy is not counted again."""
    names = (player.name for player in table.state.players)
    return _digest([*names, *map(format_move, table.record.moves)])


def _faction(influence: tuple[str, ...]) -> int | None:
    return next((n for n, squares in FACTIONS.items() if squares[0].id in influence), None)


def _practice(table: Table, deal: str) -> PracticeReason | None:
    """A save from before ratings, or one written by hand, has no mark. Its start and seed tell."""
    if table.practice:
        return table.practice
    if isinstance(table.record.start, Position):
        return "start"
    if not _FRESH_SEED.fullmatch(table.seed or ""):
        return "seed"
    again = any(other.deal == deal and not other.practice for other in results().values())
    return "replay" if again else None


def enter_result(table: Table) -> None:
    state, game, deal = table.state, game_id(table), _digest([table.seed or ""])
    players = [
        Standing(
            p.name,
            table.seats[p.seat],
            _faction(p.influence),
            own_score(p),
            p.seat in state.winners,
            place,
        )
        for p, place in zip(state.players, ranks(state), strict=True)
    ]
    date = time.strftime("%Y-%m-%d")
    result = Result(2, date, state.round, players, time.time(), _practice(table, deal), deal)
    with suppress(FileExistsError):
        text = f"{json_block(msgspec.to_builtins(result))}\n"
        storage.write_atomically(_folder() / f"{game}.json", text.encode(), replace=False)
    with suppress(FileExistsError):
        storage.write_atomically(game_copy(game), encode(table), replace=False)


def read_record() -> tuple[dict[str, Result], list[Problem]]:
    """The results by id, oldest first, and a warning for each entry that had to be left out."""
    found, problems = {}, []
    for path in sorted(_folder().glob("*.json")):
        try:
            text = decode_text(read_file(path))
            found[path.stem] = msgspec.json.decode(text, type=Result)
        except (OSError, ValueError, RecursionError):
            problems.append(Problem("record.unreadable", file=file_name(path)))
    in_order = sorted(found.items(), key=lambda entry: (entry[1].finished, entry[1].date))
    return dict(in_order), problems


def results() -> dict[str, Result]:
    return read_record()[0]


def name_on_record(t: Translator, settings: Settings) -> str:
    """The person's name. A default one stays as it was in their first game, in any language."""
    if settings.name:
        return settings.name
    defaults = {own_name(words(language), settings) for language in LANGUAGES}
    people = (
        p for result in results().values() for p in result.players if p.player_kind == "human"
    )
    return next((p.name for p in people if p.name in defaults), own_name(t, settings))
