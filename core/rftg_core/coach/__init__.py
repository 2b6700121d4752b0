"""The coach: advice with its reasons, grades, the chance of each phase, and a game's review.

Like a bot, it sees one seat's view and nothing else. Arguments and results can be pickled, so the
thinking can be done in another process. numpy is loaded by the first call, not by the import.
"""

from collections.abc import Sequence

from rftg_core.coach.findings import Grade, Hint, PastRound
from rftg_core.dice import Phase
from rftg_core.moves import Move
from rftg_core.view import View


def hint(
    view: View, own: Sequence[Move] = (), earlier: Sequence[PastRound] = (), count: int = 3
) -> Hint:
    """Up to `count` answers, the best first, and the grade of `own`, a legal one.

    `earlier` is from `steps.past_rounds`, and sharpens what is said of the rivals' phases.
    """
    from rftg_core.coach.advice import Adviser

    return Adviser(view, earlier).hint(own, count)


def grade(view: View, moves: Sequence[Move], earlier: Sequence[PastRound] = ()) -> Grade:
    """How a legal answer compares with the best. Of several decisions, the worst is graded."""
    from rftg_core.coach.advice import worst_grade

    return worst_grade(view, moves, earlier)


def chance_lost(view: View, moves: Sequence[Move]) -> float:
    """What a legal answer gives up, found more quickly than its grade."""
    from rftg_core.coach.advice import chance_lost

    return chance_lost(view, moves)


def phase_chances(view: View, earlier: Sequence[PastRound] = ()) -> dict[Phase, float]:
    """Before the reveal, each phase's chance of happening if the seat does not select it."""
    from rftg_core.coach.chances import phase_chances

    return phase_chances(view, earlier)


def win_chances(view: View) -> list[float]:
    """Each seat's chance of winning, among good players."""
    from rftg_core.coach.chances import win_chances

    return win_chances(view)
