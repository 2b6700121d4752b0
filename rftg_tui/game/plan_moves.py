"""Playing by a plan. It sees only its seat's view, and an answer that does not fit is not bent."""

from collections.abc import Iterable, Sequence
from copy import copy
from typing import cast

from rftg_core import moves
from rftg_core.bots.heuristics import habits
from rftg_core.dice import Color, Dice, distinct, handful, minus, plus
from rftg_core.forecast import gain
from rftg_core.moves import Move
from rftg_core.phases import build, explore, manage, produce, ship
from rftg_core.phases.ship import matches
from rftg_core.state import Board, Player
from rftg_core.tiles import SQUARES, TILES, Square, flipped
from rftg_core.view import View
from rftg_tui.game import plan as topics
from rftg_tui.game.plan import AnswerT, Pick, Plan, Shipment, Topic
from rftg_tui.text.moves import move_name


class MustAsk(Exception):
    """The plan does not settle the question at hand, so its player has to."""

    def __init__(self, topic: Topic, impossible: bool) -> None:
        super().__init__(topic.__name__)
        self.topic = topic
        self.impossible = impossible
        """False if the plan has no answer, or says to ask."""


def planned_moves(plan: Plan, view: View) -> list[Move]:
    """The next legal moves of a seat that is deciding after the reveal, or `MustAsk`."""
    match view.me.task:
        case "explore" if view.me.explore or view.me.extras:
            return [_exploration(plan, view)]
        case "explore":
            return [_rearrangement(plan, view)]
        case "place":
            return [_placement(plan, view)]
        case "build":
            return [_builders(plan, view)]
        case "remove":
            return [_removal(plan, view)]
        case "produce":
            return [_production(plan, view)]
        case "ship":
            return [_shipment(plan, view)]
        case "manage":
            return _management(plan, view)
    raise ValueError(f"no plan answers the task {view.me.task}")


def is_asked_after_reveal(board: Board, seat: int) -> bool:
    return bool(board.active) and board.step != "extra" and seat in board.deciding


def question_left_by(plan: Plan, view: View) -> MustAsk | None:
    """Why the plan does not settle what its seat is deciding now, if it does not."""
    if is_asked_after_reveal(view, view.seat):
        try:
            planned_moves(plan, view)
        except MustAsk as asked:
            return asked
    return None


def planned_draw(plan: Plan, player: Player) -> moves.Draw | None:
    """The roll that the player made in advance for their next tile."""
    unused = plan.tile_rolls[player.drawn :]
    return moves.Draw(player.seat, unused[0]) if unused else None


def standing_rolls(plan: Plan | None, player: Player) -> tuple[int, ...]:
    """Those that are yet to be used. A seat that has to roll has none, or one the bag refused."""
    return plan.tile_rolls[player.drawn :] if plan and player.task != "draw" else ()


def _answer(plan: Plan, view: View, topic: type[AnswerT]) -> AnswerT:
    answer = plan.answer(topic, view.active) if plan.round == view.round else None
    if answer is None:
        raise MustAsk(cast(Topic, topic), impossible=False)
    return answer


def _exploration(plan: Plan, view: View) -> Move:
    me = view.me
    scouting = len(me.scouted_with) < _answer(plan, view, topics.Scouts).count
    if not scouting:
        abandon = plan.answer(topics.Abandon, view.active)
        if abandon and _still_stacked(me, abandon.tiles):
            raise MustAsk(topics.Abandon, impossible=True)
        return moves.Stock(me.seat, habits.explorer(me, scouting=False))
    tiles = _still_stacked(me, _answer(plan, view, topics.Abandon).tiles)
    if not explore.scout_draws(view, len(tiles)):
        raise MustAsk(topics.Scouts, impossible=True)
    return moves.Scout(me.seat, habits.explorer(me, scouting=True), tiles)


def _still_stacked(player: Player, tiles: Iterable[str]) -> tuple[str, ...]:
    stacked = player.developments + player.worlds
    return tuple(tile for tile in dict.fromkeys(tiles) if tile in stacked)


def _rearrangement(plan: Plan, view: View) -> Move:
    me = view.me
    tiles = _answer(plan, view, topics.Rearrange).tiles
    stacked = me.developments + me.worlds
    liftable = {*stacked, *map(flipped, stacked)}
    if not liftable.issuperset(tiles):
        raise MustAsk(topics.Rearrange, impossible=True)
    for side in ("development", "world"):
        wanted = tuple(tile for tile in tiles if SQUARES[tile].side == side)
        # Tiles are lifted last first, so the stack begins with some tail of those wanted.
        left = len(wanted)
        for start in reversed(range(len(wanted))):
            if me.stack(side)[: len(wanted) - start] == wanted[start:]:
                left = start
        if left:
            return moves.Lift(me.seat, wanted[left - 1])
    return moves.Done(me.seat)


def _side(answer: topics.Sides, player: Player, development: Square, world: Square) -> Square:
    """Of two sides that are as good by the rule, the cheaper is taken, and then the world."""
    if answer.rule == "cheaper":
        return min(world, development, key=lambda square: square.cost)
    if answer.rule == "shorter":
        return min(world, development, key=lambda s: (len(player.stack(s.side)), s.cost))
    named, other = (world, development) if answer.rule == "world" else (development, world)
    return named if answer.up_to is None or named.cost <= answer.up_to else other


def _placement(plan: Plan, view: View) -> Move:
    me = view.me
    square = _side(_answer(plan, view, topics.Sides), me, *TILES[me.hand[0]])
    has_choice = explore.may_place_on_top(view, me) and bool(me.stack(square.side))
    on_top = has_choice and _answer(plan, view, topics.OnTop).wanted
    return moves.Place(me.seat, square.id, on_top)


def _chosen(answer: topics.Builders | topics.Recruits, offered: Dice, count: int) -> Dice:
    """So many of the dice offered. What the answer leaves open must have no alternative."""
    chosen: list[Color] = []
    left = sorted(offered, key=habits.DIE_WORTH.__getitem__, reverse=True)
    for pick in answer.dice:
        fitting = [color for color in left if pick.fits(color)][: pick.count]
        for color in fitting[: count - len(chosen)]:
            left.remove(color)
            chosen.append(color)
    missing = count - len(chosen)
    if 0 < missing < len(left) and len(set(left)) > 1:
        raise MustAsk(type(answer), impossible=True)
    return handful(chosen + left[:missing])


def _builders(plan: Plan, view: View) -> Move:
    answer = _answer(plan, view, topics.Builders)
    required, offered, count = build.builder_options(view, view.me)
    dice = plus(required, _chosen(answer, offered, count))
    keepable, _, most = build.keep_options(view.me, build.side_of(view.step), dice)
    return moves.Build(view.seat, dice, _chosen(answer, keepable, most))


def _removal(plan: Plan, view: View) -> Move:
    options = list(build.removals(view, view.me))
    for pick in _answer(plan, view, topics.Removal).dice:
        if fitting := [move for move in options if pick.fits(move.color, move.zone)]:
            return min(fitting, key=habits.removal_loss)
    raise MustAsk(topics.Removal, impossible=True)


def _production(plan: Plan, view: View) -> Move:
    options = list(produce.productions(view, view.me))
    for pick in _answer(plan, view, topics.Production).dice:
        if fitting := [move for move in options if pick.fits(move.color, move.world)]:
            return max(fitting, key=lambda move: habits.production_worth(move.color, move.world))
    raise MustAsk(topics.Production, impossible=True)


def _is_of(shipment: Shipment, move: moves.Trade | moves.Consume) -> bool:
    return (
        shipment.how == move_name(move)
        and shipment.world in (None, move.world)
        and shipment.good in (None, move.good)
        and shipment.shipper in (None, move.shipper)
    )


def _shipment_worth(view: View, move: moves.Trade | moves.Consume) -> tuple[int, int]:
    """What it pays, and then how little its shipper would add to the other goods."""
    paid = gain(view, view.me, [move])
    pay = paid.credits + paid.lost if isinstance(move, moves.Trade) else paid.vp
    others = [world for world, _ in view.me.goods if world != move.world]
    return pay, -sum(matches(move.shipper, world) for world in others)


def _shipment(plan: Plan, view: View) -> Move:
    options = list(ship.shipments(view, view.me))
    for shipment in _answer(plan, view, topics.Shipping).goods:
        if fitting := [move for move in options if _is_of(shipment, move)]:
            return max(fitting, key=lambda move: _shipment_worth(view, move))
    raise MustAsk(topics.Shipping, impossible=True)


def _recalls_for(pick: Pick, player: Player) -> Sequence[moves.Recall]:
    fitting = [
        move
        for move in manage.recalls(player)
        for color in player.dice_in(move.zone)
        if color == move.color and pick.fits(color, move.zone)
    ]
    if pick.count is None or pick.count == len(fitting):
        return fitting
    if pick.count > len(fitting) or len(set(fitting)) > 1:
        raise MustAsk(topics.Recalls, impossible=True)
    return fitting[: pick.count]


def _management(plan: Plan, view: View) -> list[Move]:
    """All the recalls and the recruit, or none of them: a recall cannot be taken back."""
    me = copy(view.me)
    recalls: list[moves.Recall] = []
    if any(manage.recalls(me)):
        answer = _answer(plan, view, topics.Recalls)
        for pick in answer.dice:
            for recall in _recalls_for(pick, me):
                manage.recall(view, me, recall, [])
                recalls.append(recall)
        if not habits.may_recruit(me):
            if not answer.if_forced:
                raise MustAsk(topics.Recalls, impossible=True)
            recalls.append(next(manage.recalls(me)))
    count = manage.recruit_count(me)
    dice = me.population[:count]
    has_choice = count and minus(me.population, dice) and len(distinct(me.population)) > 1
    if has_choice:
        dice = _chosen(_answer(plan, view, topics.Recruits), me.population, count)
    return [*recalls, moves.Recruit(me.seat, dice)]
