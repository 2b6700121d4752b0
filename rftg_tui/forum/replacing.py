"""What a new post does to the orders and the answers that are kept."""

from collections.abc import Sequence

from msgspec import structs

from rftg_core.dice import PHASES
from rftg_core.phases.produce import capacity
from rftg_core.state import Board
from rftg_core.tiles import SQUARES
from rftg_core.vp_bound import extra_workers
from rftg_tui.forum.receipt import Notice
from rftg_tui.game.ledger import Pending
from rftg_tui.game.plan import TOPICS_OF, Plan
from rftg_tui.game.plan_moves import standing_rolls
from rftg_tui.orders.order import Order
from rftg_tui.orders.reading import Reading
from rftg_tui.orders.refusing import AtLine
from rftg_tui.text.catalogue import Problem

_WORK = ("stock", "scout", "produce", "trade", "consume")


def _replaces(new: Order, old: Order, board: Board) -> bool:
    """An order replaces all those for its question. A scout takes its rolls and sides along."""
    same_turn = (new.seat, new.round or board.round) == (old.seat, old.round)
    tasks = ("explore", "draw", "place") if new.task == "explore" else (new.task,)
    # A kept roll stands: the queue refuses one with other faces.
    return same_turn and old.task in tasks and old.verb != "roll" and new.shares_a_step(old)


def _drop_answers(pending: Pending, order: Order, notices: list[Notice]) -> None:
    dropped = TOPICS_OF.get(order.task, ())
    for at, plan in enumerate(pending.plans):
        left = tuple(answer for answer in plan.answers if not isinstance(answer, dropped))
        is_for_it = order.seat == plan.seat and order.round in (0, plan.round)
        if is_for_it and left != plan.answers:
            pending.plans[at] = structs.replace(plan, answers=left)
            notices.append(Notice("answers_dropped", order))


def _one_of_each_kind(orders: Sequence[Order]) -> list[Order]:
    return list({(one.seat, one.round, one.verb, one.steps): one for one in orders}.values())


def make_room(pending: Pending, board: Board, post: Reading) -> list[Notice]:
    """Drop whatever a post replaces or cancels."""
    notices = []
    orders = _one_of_each_kind(post.orders)
    cancellations = _one_of_each_kind(post.cancellations)
    for old in list(pending.kept):
        replaced = any(_replaces(new, old, board) for new in orders)
        if replaced or any(map(old.is_like, cancellations)):
            pending.kept.remove(old)
            notices.append(Notice("replaced" if replaced else "cancelled", old))
    for order in orders + cancellations:
        _drop_answers(pending, order, notices)
    return notices


def check_rolls_stand(pending: Pending, board: Board, orders: Sequence[Order]) -> None:
    """A post cannot replace the rolls for tiles that came with a form."""
    for plan in pending.plans:
        made = standing_rolls(plan, board.players[plan.seat])
        draws = (order for order in orders if (order.verb, order.seat) == ("draw", plan.seat))
        posted = [order for order in draws if order.round in (0, plan.round)]
        for roll, order in zip(made, posted, strict=False):
            if order.numbers != (roll,):
                why = Problem("form.other_rolls", rolls=", ".join(map(str, made)))
                raise AtLine(order.lines, order.text, why)


def adopt(pending: Pending, plan: Plan) -> list[Notice]:
    """A form replaces all that its seat has sent for the round."""
    old = [order for order in pending.kept if (order.seat, order.round) == (plan.seat, plan.round)]
    pending.kept = [order for order in pending.kept if order not in old]
    pending.plans = [*(other for other in pending.plans if other.seat != plan.seat), plan]
    return [Notice("replaced", order) for order in old]


def check_for_second_thoughts(order: Order, earlier: Sequence[Order], board: Board) -> None:
    """Two orders for one die or one good are a correction, and which of them holds is a guess.

    `earlier` are the orders that its post gave before it, for the same seat and round.
    """
    if order.verb not in _WORK or order.every:
        return
    alike = [other for other in earlier if other.verb in _WORK and other.task == order.task]
    # Of the orders with a condition, only those with the same one are sure to hold together.
    conditions = {order.when} if order.when else {other.when for other in alike} | {()}
    together = (
        [other for other in alike if other.when in ((), when) and not other.every]
        for when in conditions
    )
    rivals = max(together, key=len)
    player = board.players[order.seat]
    # A development that is built in this round may lend workers, or make room for goods.
    stacked = tuple(power for tile in player.developments for power in SQUARES[tile].powers)
    player = structs.replace(player, powers=player.powers.plus(stacked))
    laid = [other.layout for other in earlier if other.verb == "assign"]
    phases = laid[0] if laid else player.layout.phases if player.layout else ()
    phase = order.steps[0]
    workers = (phases[PHASES.index(phase)] if phases else ()) + extra_workers(player, phase)
    names_a_world = order.task != "explore" and [len(named) for named in order.tiles] == [1]
    same_world = sum(other.tiles == order.tiles for other in rivals) if names_a_world else 0
    if (rivals and len(rivals) >= len(workers)) or same_world >= capacity(player):
        raise AtLine(order.lines, order.text, Problem("forum.second_thoughts"))
