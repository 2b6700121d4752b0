"""Games that count and are still going. Their secrets stay hidden, and leaving one costs."""

from collections.abc import Sequence
from pathlib import Path
from typing import Final, NamedTuple

from rftg_core import coach
from rftg_tui.game.seats import PlayerKind
from rftg_tui.game.table import Table
from rftg_tui.record.results import deal_id, enter_as_it_stands, results
from rftg_tui.record.saving import RecordedSave
from rftg_tui.saves.autosave import editing
from rftg_tui.saves.listing import solo_saves
from rftg_tui.saves.opening import open_if_whole
from rftg_tui.text.catalogue import Message, Problem
from rftg_tui.text.problems import cause_of

_BINDING_ROUND: Final = 3
"""Before it, a game can become practice at no cost."""


class Unfinished(NamedTuple):
    path: Path
    name: str
    opponents: Sequence[PlayerKind]
    round: int


def _is_binding(table: Table) -> bool:
    return table.practice is None and table.state.round >= _BINDING_ROUND


def price_of_unsealing(table: Table) -> Message:
    if table.practice == "daily":
        return Message("record.sealed.price_daily")
    return Message("record.sealed.price_rated" if _is_binding(table) else "record.sealed.price")


def unseal(table: Table) -> Message:
    """Make a sealed game practice, and say so. The record goes first, so no kill can dodge it."""
    key = "record.sealed.done_daily" if table.practice == "daily" else "record.sealed.done"
    if _is_binding(table):
        key = "record.sealed.done_rated"
        try:
            enter_as_it_stands(table, coach.win_chances(table.view(table.people[0])))
        except OSError as error:
            raise Problem("record.not_rated", cause=cause_of(error)) from error
    table.mark_practice("hints")
    return Message(key)


def unseal_file(path: Path) -> Message | None:
    """None if another program has unsealed it meanwhile."""
    with editing(path) as opened:
        return unseal(opened.table) if opened.is_sealed else None


def unfinished_rated_games() -> list[Unfinished]:
    """The newest first. A copy of one that has been rated is none."""
    rated = {result.deal for result in results().values() if result.practice is None}
    games = []
    for path in solo_saves(over=False):
        opened = open_if_whole(path)
        if opened and opened.is_sealed:
            table = opened.table
            if not table.practice and deal_id(table.seed) not in rated:
                name = table.record.names[table.people[0]]
                bots = [kind for kind in table.seats if kind != "human"]
                games.append(Unfinished(path, name, bots, table.state.round))
    return games


def resign_if_sealed(path: Path) -> None:
    """Before a save is deleted."""
    opened = open_if_whole(path)
    if opened and opened.is_sealed:
        save = RecordedSave.resume(opened)
        opened.table.resign(*opened.table.people)
        if save.problem:
            raise save.problem
