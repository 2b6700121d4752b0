"""Where a seat's chance of winning came from and went.

Luck is what the chance did across a deal, a roll or a draw, and an error is what its grade says.
What is left over is where the coach changed its mind with nothing new to go on.
"""

from collections import defaultdict
from collections.abc import Sequence
from math import fsum
from typing import NamedTuple, TypeAlias

from msgspec import Struct, structs

from rftg_core.coach.calibration import CALIBRATION
from rftg_core.coach.findings import LUCK_SOURCES, Decision, RoundChances, Swing
from rftg_core.engine import TASK_OF


class Account(Struct, frozen=True):
    """These add up to the seat's share of the win."""

    start: float
    luck: float
    own: float
    rivals: float
    unexplained: float


class Ends(NamedTuple):
    """The seat's chance at the start of a finished game, and its share of the win."""

    start: float
    result: float


class Reveal(NamedTuple):
    """What a round's rolls and layouts did, all together, and then its spare die."""

    round: int
    count: int  # type: ignore[assignment]
    rolls_and_layouts: float
    spare_die: float | None


Finding: TypeAlias = RoundChances | Decision | Swing | Reveal | Ends


def _errors(seat: int, findings: Sequence[Finding]) -> list[Swing]:
    own = [
        Swing(
            one.round,
            one.count,
            "error",
            -one.grade.chance_lost,
            seat,
            TASK_OF[type(one.grade.played.move)],
        )
        for one in findings
        if isinstance(one, Decision)
    ]
    rivals = [one for one in findings if isinstance(one, Swing) and one.cause == "error"]
    return [swing for swing in own + rivals if swing.chance]


def _with_average_roll(chance: float) -> float:
    """The search finds better layouts than the chart expects, and that is no luck."""
    return chance + CALIBRATION.layout_edge * 4 * chance * (1 - chance)


def _rolls(seat: int, findings: Sequence[Finding], errors: list[Swing]) -> list[Swing]:
    """A roll is worth what the best layout makes of it. The rest of a reveal is the rivals'."""
    before = {one.round: one.chances[seat] for one in findings if isinstance(one, RoundChances)}
    layouts = {
        one.round: one.grade.played.chance + one.grade.chance_lost
        for one in findings
        if isinstance(one, Decision) and one.step == "assign"
    }
    swings = []
    for one in findings:
        if isinstance(one, Reveal):
            own = 0.0
            if one.round in layouts:
                own = layouts[one.round] - _with_average_roll(before[one.round])
            erred = fsum(e.chance for e in errors if (e.round, e.task) == (one.round, "assign"))
            rest = one.rolls_and_layouts - own - erred
            swings.append(Swing(one.round, one.count, "rolls", round(own, 4)))
            swings.append(Swing(one.round, one.count, "rival_rolls", round(rest, 4)))
            if one.spare_die is not None:
                swings.append(Swing(one.round, one.count, "spare_die", one.spare_die))
    return swings


def _draws_by_round(findings: Sequence[Finding], errors: list[Swing]) -> list[Swing]:
    """A tile is worth what its better side is, whichever was taken."""
    rounds: defaultdict[int, list[Swing]] = defaultdict(list)
    for one in findings:
        if isinstance(one, Swing) and one.cause == "draws":
            rounds[one.round].append(one)
    for error in errors:
        if error.task == "place" and error.round in rounds:
            rounds[error.round].append(structs.replace(error, chance=-error.chance))
    return [
        structs.replace(draws[0], chance=round(fsum(draw.chance for draw in draws), 4))
        for draws in rounds.values()
    ]


def swings_of(seat: int, findings: Sequence[Finding]) -> list[Swing]:
    errors = _errors(seat, findings)
    others = [s for s in findings if isinstance(s, Swing) and s.cause in ("deal", "resignation")]
    swings = [*errors, *others, *_rolls(seat, findings, errors), *_draws_by_round(findings, errors)]
    return sorted(swings, key=lambda swing: swing.count)


def account_of(seat: int, findings: Sequence[Finding], swings: list[Swing]) -> Account | None:
    ends = next((one for one in findings if isinstance(one, Ends)), None)
    if ends is None:
        return None
    luck = round(fsum(swing.chance for swing in swings if swing.cause in LUCK_SOURCES), 4)
    own = round(fsum(swing.chance for swing in swings if swing.seat == seat), 4)
    rivals = round(fsum(swing.chance for swing in swings if swing.seat not in (seat, None)), 4)
    unexplained = round(ends.result - ends.start - luck - own - rivals, 4)
    return Account(ends.start, luck, own, rivals, unexplained)
