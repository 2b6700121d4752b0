"""The coach: advice with its reasons, grades, the chance of each phase, and a game's review.

Like a bot, it sees one seat's view and nothing else. Arguments and results can be pickled, so the
thinking can be done in another process. numpy is loaded by the first call, not by the import.
"""

from rftg_core.coach.findings import Grade, Hint
from rftg_core.coach.review import Finding, ReviewStep
from rftg_core.dice import Phase
from rftg_core.moves import Move
from rftg_core.view import View


def hint(view: View, own: Move | None = None, count: int = 3, seed: int = 0) -> Hint:
    """Up to `count` moves, the best first, and the grade of `own`, a legal move."""
    from rftg_core.coach.advice import hint

    return hint(view, own, count, seed)


def grade(view: View, move: Move, *more: Move) -> Grade:
    """How a legal move compares with the best one. Of several in a row, the worst is graded."""
    from rftg_core.coach.advice import grade

    return grade(view, move, *more)


def phase_chances(view: View) -> dict[Phase, float]:
    """Before the reveal, each phase's chance of happening if the seat does not select it."""
    from rftg_core.coach.chances import phase_chances

    return phase_chances(view)


def run_step(step: ReviewStep) -> Finding:
    """Do one of the steps from `review.review_steps`."""
    from rftg_core.coach.reviewing import run_step

    return run_step(step)
