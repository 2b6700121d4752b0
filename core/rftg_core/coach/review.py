"""The review of a game for one seat: its small steps, and what their findings add up to.

A step holds only what the seat knew, so nothing hidden from it can reach a finding.
"""

from collections.abc import Iterable, Iterator
from math import fsum, log
from typing import Final, NamedTuple, TypeAlias

from rftg_core.bots import Level
from rftg_core.coach.calibration import CALIBRATION
from rftg_core.coach.findings import LUCK_SOURCES, Decision, Luck, LuckSource, RoundChances
from rftg_core.dice import Phase, Roll
from rftg_core.endgame import manage_can_change_result
from rftg_core.engine import forced_move, play
from rftg_core.events import Drew, ExtraRolled, Revealed
from rftg_core.moves import Assign, Chance, Deal, Draw, Move, RollDice
from rftg_core.record import Record
from rftg_core.resigning import mark_resigned
from rftg_core.view import View, view_for

_FEWEST_FOR_A_LEVEL: Final = 10


class ChartPoint(NamedTuple):
    view: View
    round: int
    count: int  # type: ignore[assignment]


class PlayedMove(NamedTuple):
    view: View
    count: int  # type: ignore[assignment]
    move: Move


class DealLuck(NamedTuple):
    view: View
    """Once everyone has been dealt."""


class RollLuck(NamedTuple):
    view: View
    """Before anyone has rolled."""
    seat: int
    roll: Roll


class SpareDieLuck(NamedTuple):
    view: View
    face: Phase


class DrawLuck(NamedTuple):
    view: View
    number: int


ReviewStep: TypeAlias = ChartPoint | PlayedMove | DealLuck | RollLuck | SpareDieLuck | DrawLuck
Finding: TypeAlias = RoundChances | Decision | Luck


class Review(NamedTuple):
    seat: int
    rounds: list[RoundChances]
    """The chances that the seat could see as each round began, and then the result, if any."""
    decisions: list[Decision]
    lucks: list[Luck]

    @property
    def points_lost(self) -> float:
        """The mean for a decision."""
        losses = [decision.grade.loss for decision in self.decisions]
        return round(fsum(losses) / len(losses), 4) if losses else 0.0

    @property
    def luck(self) -> float:
        return round(fsum(luck.chance for luck in self.lucks), 4)

    @property
    def luck_by_source(self) -> dict[LuckSource, float]:
        found = {s: [luck.chance for luck in self.lucks if luck.source == s] for s in LUCK_SOURCES}
        return {source: round(fsum(chances), 4) for source, chances in found.items() if chances}

    @property
    def level(self) -> Level | None:
        """The level of the ladder whose losses are most like these, given enough decisions."""
        if len(self.decisions) < _FEWEST_FOR_A_LEVEL:
            return None
        seats = len(self.rounds[0].chances) if self.rounds else 2
        own = max(self.points_lost, 0.001) / (seats / 2) ** CALIBRATION.seats_power
        levels = CALIBRATION.points_lost
        return min(levels, key=lambda level: abs(log(levels[level] / own)))


def _replaced_layouts(record: Record, seat: int) -> set[int]:
    """The indexes of the seat's layouts that it replaced before the reveal."""
    rounds = {
        index: entry.round
        for index, entry in enumerate(record.entries)
        if isinstance(entry.move, Assign) and entry.move.seat == seat
    }
    return set(rounds) - set({number: index for index, number in rounds.items()}.values())


def _has_choice(view: View) -> bool:
    if view.step == "manage" and not manage_can_change_result(view, view.seat):
        return False
    return forced_move(view, view.seat) is None


def _steps(record: Record, seat: int) -> Iterator[ReviewStep]:
    state, replaced = record.state_at(0), _replaced_layouts(record, seat)
    start: View | None = None
    for count, entry in enumerate([*record.entries, None]):
        view = view_for(state, seat)
        if view.step == "assign" and (start is None or start.round != view.round):
            start = view
            yield ChartPoint(view, view.round, count)
        if entry is None:
            break
        move = entry.move
        play(state, move)
        mark_resigned(state, record.resignations, count + 1)
        if view.me.resigned:
            # Neither the decisions nor the luck are this player's any more.
            continue
        if isinstance(move, Deal) and all(player.task != "deal" for player in state.players):
            yield DealLuck(view_for(state, seat))
        if move.seat == seat and not isinstance(move, Chance) and count not in replaced:
            if isinstance(move, Assign):
                view.me.task, view.me.layout = "assign", None
            if _has_choice(view):
                yield PlayedMove(view, count, move)
        if start and isinstance(move, RollDice) and move.seat == seat:
            yield RollLuck(start, seat, move.dice)
        for event in entry.events:
            if start and isinstance(event, Revealed) and event.seat != seat:
                yield RollLuck(start, event.seat, event.dice)
            elif isinstance(event, ExtraRolled):
                yield SpareDieLuck(view, event.phase)
            elif isinstance(event, Drew) and isinstance(move, Draw) and move.seat == seat:
                yield DrawLuck(view, event.number)
    if record.state.step == "over":
        yield ChartPoint(view_for(record.state, seat), state.round + 1, len(record))


def review_steps(record: Record, seat: int) -> list[ReviewStep]:
    """The chart's come first, since they are quick and give the reader something to look at."""
    return sorted(_steps(record, seat), key=lambda step: not isinstance(step, ChartPoint))


def review_of(seat: int, findings: Iterable[Finding]) -> Review:
    """The review so far, from the findings of its first steps or of all."""
    review = Review(seat, [], [], [])
    for finding in findings:
        if isinstance(finding, RoundChances):
            review.rounds.append(finding)
        elif isinstance(finding, Luck):
            review.lucks.append(finding)
        else:
            review.decisions.append(finding)
    return review
