"""A sensible plan to start from. It answers whatever the round brings, and never asks."""

from rftg_core.bots.heuristics import habits
from rftg_core.dice import distinct
from rftg_core.phases import explore, produce, ship
from rftg_core.state import Player
from rftg_core.tiles import SQUARES
from rftg_core.view import View
from rftg_tui.game import plan as topics
from rftg_tui.game.plan import TOPICS_OF, Pick, Plan, Shipment, Topic
from rftg_tui.orders.order import STEPS

_ENOUGH_CREDITS = 4
"""With so many, a player can afford to scout and to consume."""
_ENOUGH_TILES = 3
_BUILDING = ("build", "remove")
_TASKS_IN = {"explore": ("explore", "place"), "develop": _BUILDING, "settle": _BUILDING}
"""Any other step has one task, of its own name."""


def suggested_plan(view: View) -> Plan:
    me = view.me
    colors = sorted(distinct(me.all_dice()), key=habits.DIE_WORTH.__getitem__, reverse=True)
    any_die = Pick()
    worlds = sorted(dict.fromkeys(produce.vacancies(me)), key=_price, reverse=True)
    answers = (
        topics.Scouts(len(me.scouted_with) + _scouts(me)),
        topics.Abandon(),
        topics.Sides("shorter"),
        topics.OnTop(wanted=False),
        topics.Rearrange(),
        topics.Builders((any_die,)),
        topics.Removal((Pick("white", "population"), any_die)),
        topics.Production((*(Pick(place=world) for world in worlds), any_die)),
        topics.Shipping(_shipments(me)),
        topics.Recruits((*map(Pick, colors), any_die)),
        topics.Recalls(if_forced=True),
    )
    return Plan(me.seat, view.round, answers)


def may_come(topic: Topic, view: View) -> bool:
    """Whether the rest of the round can bring this question."""
    me = view.me
    if topic is topics.OnTop and not explore.may_place_on_top(view, me):
        return False
    if topic is topics.Rearrange and not me.powers.rearrange:
        return False
    if view.step in ("assign", "extra"):
        return True
    explores = me.explore or me.extras
    if topic in (topics.Scouts, topics.Abandon) and not explores:
        return False
    if topic in (topics.Sides, topics.OnTop) and not (explores or me.to_draw):
        return view.step == "explore" and bool(me.powers.extra_tile)
    ahead = STEPS[STEPS.index(view.step) :]
    if me.task is None:
        ahead = ahead[1:]
    steps = (step for step in ahead if step in (*view.active, "manage"))
    return any(topic in TOPICS_OF[task] for step in steps for task in _TASKS_IN.get(step, [step]))


def _price(world: str) -> int:
    return ship.PRICES[SQUARES[world].color]


def _scouts(player: Player) -> int:
    """One for each empty stack, and one more for a player who needs no credits."""
    empty = (not player.developments) + (not player.worlds)
    has_room = len(player.developments + player.worlds) + empty < _ENOUGH_TILES
    return empty + (has_room and player.credits >= _ENOUGH_CREDITS)


def _shipments(player: Player) -> tuple[Shipment, ...]:
    """A player who needs credits trades the dearest good. All the others are consumed."""
    worlds = sorted(dict.fromkeys(world for world, _ in player.goods), key=_price, reverse=True)
    shipments = [Shipment("consume", world) for world in (*worlds, None)]
    if player.credits < _ENOUGH_CREDITS:
        shipments[0] = Shipment("trade", shipments[0].world)
    return tuple(shipments)
