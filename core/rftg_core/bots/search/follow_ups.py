"""What a seat would best do next in the same step.

The search finishes a step by habit. Without follow-ups it would blame a move that only comes in
another order, or one whose omission the next move can still make good.
"""

from typing import Final

from rftg_core.bots.search.evaluator import Evaluator
from rftg_core.bots.search.judge import best_move
from rftg_core.bots.search.last_round import soundest_moves
from rftg_core.bots.search.lookahead import Lookahead
from rftg_core.bots.search.weighing import Line
from rftg_core.moves import Move
from rftg_core.view import View

_LONGEST: Final = 4
"""Placing a hand, and recalling, go on to their end."""


def only_rearranging(view: View) -> bool:
    return view.me.task == "explore" and not view.me.explore and not view.me.extras


def view_after(view: View, *moves: Move) -> View:
    """Only the seat has moved, and what it has drawn is not yet known."""
    return view.with_player(Lookahead(view).after(view.me, *moves))


def followed_up(evaluator: Evaluator, view: View, line: Line) -> Line:
    while view.step not in ("assign", "setup"):
        after = view_after(view, *line)
        task = after.me.task
        is_long = len(line) >= _LONGEST and task not in ("place", "manage")
        if task is None or is_long or only_rearranging(after):
            break
        sound = soundest_moves(after) if task == "manage" else ()
        line += (best_move(evaluator, after, sound),)
    return line
