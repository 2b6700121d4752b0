"""The save format, and writing a game in it."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Annotated, Final

import msgspec
from msgspec import UNSET, Meta, Struct, UnsetType

from rftg_core.notation import format_move
from rftg_core.position import Position
from rftg_core.record import RULES_VERSION
from rftg_core.state import MAX_PLAYERS
from rftg_tui.game.ledger import Ledger
from rftg_tui.game.seats import ONE_A_SEAT, Name, PlayerKind
from rftg_tui.game.table import Options, PracticeReason, Table
from rftg_tui.saves.documents import MAX_MOVES
from rftg_tui.saves.jsontext import json_block, json_column, json_line
from rftg_tui.saves.snapshot import Snapshot, snapshot

FORMAT_VERSION: Final = 3


class SavedResignation(Struct):
    """Who resigned, after how many moves, and in which round. Seats count from 1."""

    seat: Annotated[int, Meta(ge=1, le=MAX_PLAYERS)]
    move: Annotated[int, Meta(ge=0)]
    round: Annotated[int, Meta(ge=1)] | UnsetType = UNSET
    forfeited: bool = False


class Save(Struct):
    """A game of Roll for the Galaxy: a start (`players` or `position`) and the moves since."""

    format: Annotated[int, Meta(ge=1, le=FORMAT_VERSION)] | UnsetType = UNSET
    rules: Annotated[int, Meta(ge=1, le=RULES_VERSION)] = RULES_VERSION
    example: bool | UnsetType = UNSET
    players: Annotated[list[Name], ONE_A_SEAT] | UnsetType = UNSET
    position: Position | UnsetType = UNSET
    seats: Annotated[list[PlayerKind], ONE_A_SEAT] | UnsetType = UNSET
    options: Options | UnsetType = UNSET
    seed: str | None = None
    practice: PracticeReason | UnsetType = UNSET
    stood_in: list[Annotated[int, Meta(ge=1)]] | UnsetType = UNSET
    resigned: list[SavedResignation] | UnsetType = UNSET
    moves: Annotated[list[str], Meta(max_length=MAX_MOVES)] = []
    forum: Ledger | UnsetType = UNSET
    snapshot: Snapshot | UnsetType = UNSET


# The whole game is written after every move.
_written = lru_cache(maxsize=1 << 11)(format_move)


def _resignations(table: Table) -> list[SavedResignation]:
    saved = []
    for seat, move, forfeited in table.record.resignations:
        departure = table.state.players[seat].resigned
        assert departure
        saved.append(SavedResignation(seat + 1, move, departure.round, forfeited))
    return saved


def _save_of(table: Table) -> Save:
    start = table.record.start
    return Save(
        format=FORMAT_VERSION,
        rules=table.rules,
        players=UNSET if isinstance(start, Position) else start,
        position=start if isinstance(start, Position) else UNSET,
        seats=table.seats,
        options=table.options,
        seed=table.seed,
        practice=table.practice or UNSET,
        stood_in=sorted(index + 1 for index in table.stood_in if index < len(table.record))
        or UNSET,
        resigned=_resignations(table) or UNSET,
        forum=UNSET if table.ledger is None else table.ledger,
        snapshot=snapshot(table.state),
    )


def encode(table: Table, kept: Mapping[str, object] | None = None) -> bytes:
    """A table's game as a save. `kept` are keys of the owner's, such as `title`."""
    keys = {**(kept or {}), **msgspec.to_builtins(_save_of(table))}
    parts = {key: json_block(value, "  ") for key, value in keys.items()}
    parts["moves"] = json_column([_written(move) for move in table.record.moves], "  ")
    lines = ",\n".join(f"  {json_line(key)}: {text}" for key, text in parts.items())
    return f"{{\n{lines}\n}}\n".encode()
