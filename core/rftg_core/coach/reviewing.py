"""Does the steps of a review."""

from rftg_core.bots import decide
from rftg_core.coach import luck
from rftg_core.coach.advice import grade
from rftg_core.coach.chances import DIGITS, win_chances
from rftg_core.coach.findings import Decision, Luck, LuckSource, RoundChances
from rftg_core.coach.review import (
    ChartPoint,
    DealLuck,
    DrawLuck,
    Finding,
    PlayedMove,
    ReviewStep,
    RollLuck,
    SpareDieLuck,
)


def run_step(step: ReviewStep) -> Finding:
    view = step.view
    source: LuckSource
    match step:
        case ChartPoint():
            return RoundChances(step.round, step.count, win_chances(view))
        case PlayedMove():
            suggested = step.move == decide("normal", view, 0)
            return Decision(step.count, view.round, view.step, grade(view, step.move), suggested)
        case DealLuck():
            source, chance = "deal", luck.deal_luck(view)
        case RollLuck():
            source = "rolls" if step.seat == view.seat else "rival_rolls"
            chance = luck.roll_luck(view, step.seat, step.roll)
        case SpareDieLuck():
            source, chance = "spare_die", luck.spare_die_luck(view, step.face)
        case DrawLuck():
            source, chance = "draws", luck.draw_luck(view, step.number)
    return Luck(view.round, source, round(chance, DIGITS))
