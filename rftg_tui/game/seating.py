"""Seats, names and the start of a new game."""

from collections.abc import Sequence
from typing import TypeVar

from msgspec import structs

from rftg_core.chance import chance_move
from rftg_core.moves import Deal
from rftg_core.phases.setup import free_factions, free_homes
from rftg_core.record import Record
from rftg_core.state import MAX_PLAYERS, MIN_PLAYERS
from rftg_core.tiles import FACTIONS, HOME_WORLDS, Square
from rftg_tui.game.seats import MAX_SEED, PlayerKind, seat_names
from rftg_tui.game.table import Options, Table, fresh_seed
from rftg_tui.text.catalogue import Problem, Translator
from rftg_tui.text.names import tile_name
from rftg_tui.text.safe import MAX_NAME, shown
from rftg_tui.text.tile_names import match_name, words_of

_T = TypeVar("_T")


def new_table(
    t: Translator,
    seats: Sequence[tuple[PlayerKind, str]],
    seed: str | None = None,
    options: Options | None = None,
) -> Table:
    """A table, not yet advanced, for pairs of who plays and their name."""
    if not MIN_PLAYERS <= len(seats) <= MAX_PLAYERS:
        raise Problem("seating.count", n=len(seats))
    names = seat_names(t, [name for _, name in seats])
    for seat, name in enumerate(names):
        if len(name) > MAX_NAME:
            raise Problem("seating.long_name", name=name[:MAX_NAME], limit=MAX_NAME)
        if name.casefold() in map(str.casefold, names[:seat]):
            raise Problem("seating.same_name", name=name)
    if seed is not None and not (0 < len(seed) <= MAX_SEED and seed.isprintable()):
        raise Problem("seating.bad_seed", limit=MAX_SEED)
    table = Table(Record(names), [kind for kind, _ in seats], seed or fresh_seed(), options)
    if seed is not None:
        table.practice = "seed"
    return table


def choose_start(table: Table, faction: int | None, home: str | None) -> None:
    """Deal a new table, giving the first person this faction and home world, where not None."""
    if faction is None and home is None:
        return
    table.practice = table.practice or "start"
    chooser = next(iter(table.people), 0)
    for seat in range(len(table.seats)):
        state = table.state
        deal = chance_move(state, seat, table.seed or "", table.options.draw)
        assert isinstance(deal, Deal)
        if seat == chooser:
            deal = structs.replace(deal, faction=faction or deal.faction, home=home or deal.home)
        else:
            deal = structs.replace(
                deal,
                faction=_other_than(faction, deal.faction, free_factions(state)),
                home=_other_than(home, deal.home, free_homes(state)),
            )
        table.record.play(deal)


def _other_than(reserved: _T | None, dealt: _T, free: list[_T]) -> _T:
    """What was dealt, or the next free one if that is reserved."""
    return free[(free.index(dealt) + 1) % len(free)] if dealt == reserved else dealt


def _one_of(t: Translator, text: str, pieces: Sequence[Sequence[Square]], complaint: str) -> int:
    """The index of the piece with this number from 1, or with a square of this name."""
    typed = words_of(text[:100])
    if len(typed) == 1 and typed[0] in map(str, range(1, len(pieces) + 1)):
        return int(typed[0]) - 1
    count, tiles = match_name(typed, lambda word: False) if typed else (0, ())
    found = [n for n, piece in enumerate(pieces) if any(one.id in tiles for one in piece)]
    if len(found) != 1 or count != len(typed):
        options = (f"{n} {tile_name(t, piece[0].id)}" for n, piece in enumerate(pieces, 1))
        raise Problem(complaint, name=shown(text), options=", ".join(options))
    return found[0]


def read_faction(t: Translator, text: str) -> int:
    """A faction by its number, or by the name of either half in any language."""
    return list(FACTIONS)[_one_of(t, text, list(FACTIONS.values()), "seating.no_faction")]


def read_home(t: Translator, text: str) -> str:
    pieces = [[world] for world in HOME_WORLDS]
    return HOME_WORLDS[_one_of(t, text, pieces, "seating.no_home")].id


def rematch(t: Translator, table: Table) -> Table:
    seats = list(zip(table.seats, table.record.names, strict=True))
    return new_table(t, seats, options=table.options)
