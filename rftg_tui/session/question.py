"""A question of the game as data. The cursor and the numbered list are ways to answer it."""

from copy import copy
from typing import TypeAlias

from msgspec import Struct

from rftg_core.bots.heuristics import habits
from rftg_core.bots.normal import suggested_layouts
from rftg_core.dice import Dice
from rftg_core.engine import legal_moves
from rftg_core.forecast import consume_all, stock_all, trade_all
from rftg_core.moves import Assign, Move, Recall, Start
from rftg_core.phases import build, manage, produce
from rftg_core.tiles import SQUARES, TILES
from rftg_core.view import View
from rftg_tui.game.defaults import default_move
from rftg_tui.game.draft import Draft
from rftg_tui.settings.preferences import OpeningLayout

Turn: TypeAlias = tuple[object, ...]
"""Names a question, so that an answer that comes too late is refused."""


class Picking(Struct, frozen=True):
    """The builders or recruits to choose: `count` dice, besides the `required`."""

    count: int = 0
    required: Dice = ()


class Question(Struct, frozen=True):
    turn: Turn
    task: str
    default: list[Move]
    """The whole answer that is set up before the player touches anything."""
    options: list[Move] = []
    """The legal moves. A layout is made in a `Draft`, and a scout may abandon several tiles."""
    batches: list[list[Move]] = []
    """The ways to answer all that is left of Explore, Produce or Ship at once."""
    picking: Picking = Picking()
    layouts: list[Assign] = []
    """A suggestion for each phase that could be selected, the best first."""
    opening: OpeningLayout | None = None
    """Where a default layout comes from; None if it is the one that the player handed in."""


def question_for(view: View, turn: Turn = (), as_rolled: bool = False) -> Question:
    """The seat's task; or, with none, another layout in place of the one handed in."""
    me = view.me
    if me.task is None and me.layout:
        return Question(turn, "assign", [me.layout], layouts=suggested_layouts(view))
    assert me.task
    if me.task == "assign":
        layouts = suggested_layouts(view)
        if as_rolled:
            return Question(turn, "assign", [Draft(view).layout], layouts=layouts, opening="rolled")
        return Question(turn, "assign", [layouts[0]], layouts=layouts, opening="basic")
    default = whole_answer(view, default_move(view))
    options = list(legal_moves(view, view.seat))
    if default[0] not in options:
        options.append(default[0])
    return Question(turn, me.task, default, options, _batches(view), _picking(view))


def whole_answer(view: View, first: Move) -> list[Move]:
    """A recall is only part of an answer: any other recalls follow it, and then the recruit."""
    moves = [first]
    view = copy(view)
    view.players = list(map(copy, view.players))
    while isinstance(moves[-1], Recall):
        manage.recall(view, view.me, moves[-1], [])
        moves.append(default_move(view))
    return moves


def starting_pair(view: View, move: Start) -> tuple[str, str]:
    """The development, and the world that the other tile then becomes."""
    other = next(number for number in view.me.hand if number != SQUARES[move.development].number)
    return move.development, TILES[other][1].id


def _picking(view: View) -> Picking:
    if view.me.task == "build":
        required, _, count = build.builder_options(view, view.me)
        return Picking(count, required)
    if view.me.task == "manage":
        return Picking(manage.recruit_count(view.me))
    return Picking()


def _produce_all(view: View) -> list[Move]:
    player = copy(view.me)
    moves: list[Move] = []
    while player.task:
        move = habits.production(player)
        produce.produce(view, player, move, [])
        moves.append(move)
    return moves


def _batches(view: View) -> list[list[Move]]:
    """None where one move would do."""
    me = view.me
    ways = []
    if me.task == "explore":
        ways = [stock_all(me)]
    elif me.task == "produce":
        ways = [_produce_all(view)]
    elif me.task == "ship":
        ways = [trade_all(me), consume_all(me), trade_all(me, bank=True) if me.powers.bank else []]
    return [moves for moves in ways if moves[1:]]
