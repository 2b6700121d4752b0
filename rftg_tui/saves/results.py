"""The record of a person's finished games: a small file a game, which outlives its save."""

import time
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct

from rftg_core.notation import format_move
from rftg_core.scoring import score
from rftg_core.tiles import FACTIONS
from rftg_tui.game.table import PlayerKind, Table
from rftg_tui.saves.jsontext import json_block
from rftg_tui.system import storage


class Standing(Struct):
    name: str
    player_kind: PlayerKind = msgspec.field(name="sitter")
    faction: int | None
    score: int
    won: bool


class Result(Struct):
    format: Literal[1]
    date: str
    rounds: int
    players: list[Standing]


def _folder() -> Path:
    return storage.home() / "record"


def _faction(influence: tuple[str, ...]) -> int | None:
    return next((n for n, squares in FACTIONS.items() if squares[0].id in influence), None)


def enter_result(table: Table) -> None:
    """Count a finished game. It is known by its moves, so that a copy is not counted again."""
    state = table.state
    players = [
        Standing(
            p.name,
            table.seats[p.seat],
            _faction(p.influence),
            score(p),
            p.seat in state.winners,
        )
        for p in state.players
    ]
    result = Result(1, time.strftime("%Y-%m-%d"), state.round, players)
    game = "\n".join([*(p.name for p in players), *map(format_move, table.record.moves)])
    path = _folder() / f"{sha256(game.encode(errors='replace')).hexdigest()[:24]}.json"
    with suppress(FileExistsError):
        text = f"{json_block(msgspec.to_builtins(result))}\n"
        storage.write_atomically(path, text.encode(), replace=False)


def results() -> list[Result]:
    """Oldest first. An entry that cannot be read is left out."""
    found = []
    for path in sorted(_folder().glob("*.json")):
        with suppress(OSError, ValueError, RecursionError):
            found.append(msgspec.json.decode(storage.decode_text(path.read_bytes()), type=Result))
    return sorted(found, key=lambda result: result.date)
