"""Cuts a review into small steps, each of which holds all that it needs."""

from collections.abc import Iterator
from copy import copy
from random import Random
from typing import NamedTuple, TypeAlias

from rftg_core.coach.findings import Cause, PastRound
from rftg_core.endgame import manage_can_change_result
from rftg_core.engine import forced_move, play
from rftg_core.events import Activated, Revealed
from rftg_core.moves import Assign, Chance, Deal, Draw, Extra, Move, Place, Recall, Recruit
from rftg_core.phases import explore
from rftg_core.record import Record
from rftg_core.resigning import mark_resigned
from rftg_core.state import Player, State
from rftg_core.view import REFEREE, WATCHER, View, imagine, view_for


class ChartPoint(NamedTuple):
    view: View
    round: int
    count: int  # type: ignore[assignment]


class OwnAnswer(NamedTuple):
    view: View
    count: int  # type: ignore[assignment]
    moves: tuple[Move, ...]
    earlier: list[PastRound]


class RivalAnswer(NamedTuple):
    view: View
    """The rival's."""
    count: int  # type: ignore[assignment]
    moves: tuple[Move, ...]
    seat: int
    """The one that is reviewed, as in the steps below."""


class Change(NamedTuple):
    """A deal, a resignation, or some tiles from their draw until they are placed."""

    before: View
    after: View
    count: int  # type: ignore[assignment]
    seat: int
    cause: Cause
    by: int | None = None


class Rolls(NamedTuple):
    before: View
    """As the round began."""
    after: View
    count: int  # type: ignore[assignment]
    seat: int
    spare_die: Extra | None
    """If there is one, `after` still waits for it."""


class WholeGame(NamedTuple):
    start: View
    end: View
    seat: int


ReviewStep: TypeAlias = ChartPoint | OwnAnswer | RivalAnswer | Change | Rolls | WholeGame


def past_rounds(record: Record, count: int | None = None) -> list[PastRound]:
    """Those that were revealed in the first `count` moves."""
    rounds = []
    for entry in record.entries[:count]:
        selected = tuple(e.layout.selected for e in entry.events if isinstance(e, Revealed))
        if selected and (start := record.round_start(entry.round)) is not None:
            rounds.append(PastRound(view_for(record.state_at(start), WATCHER), selected))
    return rounds


def _answers(record: Record) -> dict[int, tuple[Move, ...]]:
    """Every decision, by the count of its first move. A layout that was replaced is none."""
    firsts: dict[object, int] = {}
    answers: dict[int, tuple[Move, ...]] = {}
    for count, (move, number, _, _) in enumerate(record.entries):
        if isinstance(move, Assign):
            answers.pop(firsts.get((number, move.seat, "assign"), count), None)
            firsts[number, move.seat, "assign"] = count
        first = count
        if isinstance(move, Recall | Recruit):
            first = firsts.setdefault((number, move.seat, "manage"), count)
        if not isinstance(move, Chance):
            answers[first] = (*answers.get(first, ()), move)
    return answers


def _deciding_view(state: State, seat: int) -> View | None:
    """None if the seat has no real choice."""
    view = view_for(state, seat)
    if view.step == "assign":
        view.me.task = "assign"
        view.me.layout = None
    if view.me.resigned or (view.step == "manage" and not manage_can_change_result(view, seat)):
        return None
    return None if forced_move(view, seat) else view


def _decisions(record: Record, seat: int) -> Iterator[ReviewStep]:
    state = record.state_at(0)
    answers = _answers(record)
    past = past_rounds(record)
    charted = 0
    for count, entry in enumerate([*record.entries, None]):
        if state.step == "assign" and charted != state.round:
            charted = state.round
            yield ChartPoint(view_for(state, seat), state.round, count)
        if entry is None:
            break
        mover = entry.move.seat
        counts = count in answers and not state.players[seat].resigned
        if counts and (view := _deciding_view(state, mover)):
            if mover == seat:
                earlier = [one for one in past if one.view.round < view.round]
                yield OwnAnswer(view, count, answers[count], earlier)
            elif record.state.step == "over":
                yield RivalAnswer(view, count, answers[count], seat)
        play(state, entry.move)
        mark_resigned(state, record.resignations, count + 1)
    if record.state.step == "over":
        yield ChartPoint(view_for(record.state, seat), state.round + 1, len(record))


def _with_player(view: View, player: Player) -> View:
    changed = copy(view)
    changed.players = [player if one.seat == player.seat else one for one in view.players]
    changed.drawing = None
    return changed


def _fortunes(record: Record, seat: int) -> Iterator[ReviewStep]:
    """Up to the seat's own resignation. Until the game is over, only what the seat has seen."""
    viewer = REFEREE if record.state.step == "over" else seat
    state = record.state_at(0)
    first = round_began = after = view_for(state, viewer)
    drawing: dict[int, tuple[View, int]] = {}
    for count, (move, _, _, events) in enumerate(record.entries):
        if state.players[seat].resigned:
            break
        before = after
        play(state, move)
        after = view_for(state, viewer)
        if after.step == "assign" != before.step:
            round_began = after
        if isinstance(move, Deal) and all(player.task != "deal" for player in state.players):
            yield Change(first, after, count, seat, "deal")
        elif isinstance(move, Draw) and viewer in (REFEREE, move.seat):
            drawing.setdefault(move.seat, (before, count))
        elif isinstance(move, Place) and move.seat in drawing and not after.players[move.seat].hand:
            blind, drawn_at = drawing.pop(move.seat)
            # As the engine left it, the step may have ended.
            player = copy(before.players[move.seat])
            explore.place(imagine(before, Random(0)), player, move, [])
            yield Change(blind, _with_player(blind, player), drawn_at, seat, "draws")
        elif isinstance(move, Extra):
            yield Rolls(round_began, before, count, seat, move)
        elif any(isinstance(event, Activated) for event in events):
            yield Rolls(round_began, after, count, seat, None)
        mark_resigned(state, record.resignations, count + 1)
        for one in record.resignations:
            if one.move == count + 1:
                before = after
                ended = record.ended_early and one.move == len(record)
                after = view_for(record.state if ended else state, viewer)
                yield Change(before, after, count, seat, "resignation", one.seat)
    if viewer == REFEREE:
        yield WholeGame(first, view_for(record.state, viewer), seat)


def review_steps(record: Record, seat: int) -> list[ReviewStep]:
    """The chart's come first, since they are quick and give the reader something to look at."""
    order = (ChartPoint, OwnAnswer, RivalAnswer, Change, Rolls, WholeGame)
    return sorted(
        [*_decisions(record, seat), *_fortunes(record, seat)],
        key=lambda step: order.index(type(step)),
    )
