"""Seats and names for a new game."""

from collections.abc import Sequence

from rftg_core.record import Record
from rftg_core.state import MAX_PLAYERS, MIN_PLAYERS
from rftg_tui.game.table import Options, PlayerKind, Table, fresh_seed
from rftg_tui.settings.preferences import Settings
from rftg_tui.text.catalogue import Problem, Translator
from rftg_tui.text.safe import MAX_NAME, printable

_MAX_SEED = 64


def own_name(t: Translator, settings: Settings) -> str:
    return settings.name or t("menu.default_name")


def seat_names(t: Translator, given: Sequence[str]) -> list[str]:
    """The names given, and a star's name for each that is blank."""
    names = [printable(name).strip() for name in given]
    taken = {name.casefold() for name in names}
    stars = (star for star in t("seating.stars").split() if star.casefold() not in taken)
    return [name or next(stars) for name in names]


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
    if seed is not None and not (0 < len(seed) <= _MAX_SEED and seed.isprintable()):
        raise Problem("seating.bad_seed", limit=_MAX_SEED)
    return Table(
        Record(names), [player_kind for player_kind, _ in seats], seed or fresh_seed(), options
    )


def first_game(t: Translator, settings: Settings) -> Table:
    """The game against `easy` that follows the tutorial."""
    return new_table(t, [("human", own_name(t, settings)), ("easy", "")])


def rematch(t: Translator, table: Table) -> Table:
    return new_table(
        t, list(zip(table.seats, table.record.names, strict=True)), None, table.options
    )
