"""The view models of a game."""

from msgspec import Struct

from rftg_core.view import WATCHER, View, view_for
from rftg_tui.game.chronicle import Chronicle, RoundSummary
from rftg_tui.game.seats import PlayerKind
from rftg_tui.game.table import Table
from rftg_tui.session.question import Question


class TableView(Struct, frozen=True):
    """The table as one seat knows it at some moment."""

    view: View
    kinds: list[PlayerKind]
    rounds: list[RoundSummary]
    question: Question | None = None
    """None unless the seat is to answer now."""


class Standings(Struct, frozen=True):
    """What anyone may know of how a game stands."""

    view: View
    kinds: list[PlayerKind]
    scores: list[list[int]]
    """Every seat's score at the end of each finished round."""
    ended_early: bool


def table_view(table: Table, chronicle: Chronicle, seat: int, moves: int) -> TableView:
    record = table.record
    view = view_for(record.state if moves == len(record) else record.state_at(moves), seat)
    return TableView(view, list(table.seats), chronicle.rounds(moves))


def standings_of(table: Table) -> Standings:
    record = table.record
    scores = record.scores_by_round()
    return Standings(table.view(WATCHER), list(table.seats), scores, record.ended_early)
