"""Cuts a review into small steps, each of which holds all that it needs."""

from collections.abc import Iterator, Sequence
from copy import copy
from functools import partial
from math import fsum
from random import Random
from typing import TypeAlias

from rftg_core import coach
from rftg_core.bots import decide
from rftg_core.coach.account import Ends, Reveal
from rftg_core.coach.findings import DIGITS, Cause, Decision, PastRound, RoundChances, Swing
from rftg_core.endgame import manage_can_change_result
from rftg_core.engine import forced_move, play
from rftg_core.events import Activated, Revealed
from rftg_core.moves import TABLE, Assign, Chance, Deal, Draw, Extra, Move, Place, Recall, Recruit
from rftg_core.phases import explore
from rftg_core.record import Record
from rftg_core.resigning import mark_resigned
from rftg_core.state import State
from rftg_core.tiles import FACES
from rftg_core.view import REFEREE, WATCHER, View, imagine, view_for

ReviewStep: TypeAlias = (
    partial[RoundChances] | partial[Decision] | partial[Swing] | partial[Reveal] | partial[Ends]
)
"""A call of one of the next six functions. In each, `seat` is the one that is reviewed."""


def chart_point(view: View, number: int, count: int) -> RoundChances:
    return RoundChances(number, count, coach.win_chances(view))


def own_answer(view: View, count: int, moves: Sequence[Move], earlier: list[PastRound]) -> Decision:
    suggested = moves[0] == decide("normal", view, 0)
    return Decision(count, view.round, view.step, coach.grade(view, moves, earlier), suggested)


def _rivals_error(view: View, count: int, moves: Sequence[Move], seat: int) -> Swing:
    """From the rival's view. What it gives up goes to the others, by their chances."""
    gift = coach.chance_lost(view, moves)
    if gift and len(view.players) > 2:
        chances = coach.win_chances(view)
        others = fsum(chances) - chances[view.seat]
        gift *= chances[seat] / others if others else 1 / (len(chances) - 1)
    return Swing(view.round, count, "error", round(gift, DIGITS), view.seat, view.me.task)


def _change(
    before: View, after: View, count: int, seat: int, cause: Cause, by: int | None = None
) -> Swing:
    """Across a deal, a resignation, or some tiles from their draw until they are placed."""
    change = coach.win_chances(after)[seat] - coach.win_chances(before)[seat]
    return Swing(before.round, count, cause, round(change, DIGITS), by)


def _reveal(began: View, after: View, count: int, seat: int, spare_die: Extra | None) -> Reveal:
    """From the start of a round. If there is a spare die, `after` still waits for it."""
    before = coach.win_chances(began)[seat]
    if spare_die is None:
        return Reveal(began.round, count, coach.win_chances(after)[seat] - before, None)
    chances = {}
    for face in dict.fromkeys(FACES["white"]):
        world = imagine(after, Random(0))
        play(world, Extra(TABLE, face))
        chances[face] = coach.win_chances(view_for(world, after.seat))[seat]
    mean = fsum(chances[face] for face in FACES["white"]) / len(FACES["white"])
    return Reveal(began.round, count, mean - before, round(chances[spare_die.face] - mean, DIGITS))


def _ends(start: View, end: View, seat: int) -> Ends:
    return Ends(coach.win_chances(start)[seat], coach.win_chances(end)[seat])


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
            yield partial(chart_point, view_for(state, seat), state.round, count)
        if entry is None:
            break
        mover = entry.move.seat
        counts = count in answers and not state.players[seat].resigned
        if counts and (view := _deciding_view(state, mover)):
            if mover == seat:
                earlier = [one for one in past if one.view.round < view.round]
                yield partial(own_answer, view, count, answers[count], earlier)
            elif record.state.step == "over":
                yield partial(_rivals_error, view, count, answers[count], seat)
        play(state, entry.move)
        mark_resigned(state, record.resignations, count + 1)
    if record.state.step == "over":
        yield partial(chart_point, view_for(record.state, seat), state.round + 1, len(record))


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
            yield partial(_change, first, after, count, seat, "deal")
        elif isinstance(move, Draw) and viewer in (REFEREE, move.seat):
            drawing.setdefault(move.seat, (before, count))
        elif isinstance(move, Place) and move.seat in drawing and not after.players[move.seat].hand:
            blind, drawn_at = drawing.pop(move.seat)
            # As the engine left it, the step may have ended.
            player = copy(before.players[move.seat])
            explore.place(imagine(before, Random(0)), player, move, [])
            placed = blind.with_player(player)
            placed.drawing = None
            yield partial(_change, blind, placed, drawn_at, seat, "draws")
        elif isinstance(move, Extra):
            yield partial(_reveal, round_began, before, count, seat, move)
        elif any(isinstance(event, Activated) for event in events):
            yield partial(_reveal, round_began, after, count, seat, None)
        mark_resigned(state, record.resignations, count + 1)
        for one in record.resignations:
            if one.move == count + 1:
                before = after
                ended = record.ended_early and one.move == len(record)
                after = view_for(record.state if ended else state, viewer)
                yield partial(_change, before, after, count, seat, "resignation", one.seat)
    if viewer == REFEREE:
        yield partial(_ends, first, view_for(record.state, viewer), seat)


def review_steps(record: Record, seat: int) -> list[ReviewStep]:
    """The chart's come first, since they are quick and give the reader something to look at."""
    order = [chart_point, own_answer, _rivals_error, _change, _reveal, _ends]
    return sorted(
        [*_decisions(record, seat), *_fortunes(record, seat)],
        key=lambda step: order.index(step.func),
    )
