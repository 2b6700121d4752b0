"""Why one move is better than another: the few differences between them that weigh most."""

from collections import Counter
from collections.abc import Sequence
from typing import Final

from msgspec import structs

from rftg_core.bots.search.weighing import Weighed, placings
from rftg_core.coach.background import deciding_power, digging_for, follow_up
from rftg_core.coach.findings import Fact, FactKind, FollowUp, Grounds, PastRound, Reason
from rftg_core.coach.move_facts import move_facts
from rftg_core.coach.round_facts import RoundFacts
from rftg_core.moves import Assign, Build, Done, Lift, Move, Place, Produce, Remove
from rftg_core.tiles import SQUARES
from rftg_core.view import View

_POINTS_EACH: Final[dict[FactKind, float]] = {
    "finish": 2.0,
    "rival_finish": -2.0,
    "ends_ahead": 12.0,
    "ends_behind": -12.0,
    "dice": 0.8,
    "credits": 0.35,
    "goods": 1.0,
    "waiting": 0.7,
    "vp": 1.0,
    "points": 1.1,
    "tiles": 0.9,
    "rival_points": -0.8,
    "income": 0.2,
    "cap": -1.0,
    "distance": -0.35,
    "worth": 0.25,
    "gift": 0.7,
    "power": 0.8,
    "fills_stack": 1.0,
    "abandon": 0.4,
    "near": 1.5,
    "price": 0.3,
    "faces": 0.15,
    "match": 0.6,
}
"""Roughly what one more of each is worth. It decides which facts are told, and on what side."""
_QUIET: Final = (Build, Done, Lift, Place, Produce, Remove)
"""Moves that spend nothing themselves, and only choose among dice or tiles."""
_AMOUNTS: Final = ("dice", "credits", "goods", "vp", "tiles")
_OF_THE_ROUND: Final = (*_AMOUNTS, "finish", "waiting", "points", "ends_ahead", "ends_behind")
_SLIGHT: Final = 0.1
_MOST_FOR: Final = 2
_MOST_AGAINST: Final = 1


def _weight(fact: Fact, rivals: int) -> float:
    weight = _POINTS_EACH[fact.kind] * (fact.value - fact.other)
    if fact.kind in ("finish", "rival_finish"):
        weight *= 1 + SQUARES[fact.tile].cost / 3
    return weight if fact.seat is None else weight / rivals


def _weightiest(weighed: list[tuple[float, Fact]], most: int) -> tuple[Fact, ...]:
    """Without a fact that only repeats an earlier one, or is small beside it."""
    weighed = sorted(weighed, key=lambda pair: -round(pair[0], 3))
    told: dict[object, Fact] = {}
    for weight, fact in weighed:
        if weight >= max(_SLIGHT, weighed[0][0] / 6):
            told.setdefault(_topic(fact), fact)
    return tuple(told.values())[:most]


def _topic(fact: Fact) -> object:
    if fact.seat is not None:
        return "rivals"
    if fact.kind in ("finish", "waiting"):
        return fact.tile
    same = {"ends_behind": "ends_ahead", "income": "credits", "vp": "points"}
    return same.get(fact.kind, fact.kind)


def _caused(facts: list[Fact]) -> list[Fact]:
    """After a quiet move, amounts that pull both ways come from a later choice that was close."""
    amounts = [fact for fact in facts if fact.kind in _AMOUNTS]
    if len({fact.value > fact.other for fact in amounts}) > 1:
        return [fact for fact in facts if fact not in amounts]
    return [fact for fact in facts if fact.kind != "tiles"]


def _what_differs(view: View, option: Weighed, other: Weighed) -> Move:
    """Of recalls and a recruit, the first that the other answer lacks."""
    if view.step != "manage":
        return option.move
    return next(iter(Counter(option.line) - Counter(other.line)), option.line[-1])


def _follow_ups(
    view: View, option: Weighed, other: Weighed, told: Sequence[Fact]
) -> tuple[FollowUp, FollowUp]:
    """Without what is the same after both moves, or what no fact rests on.

    That a tile is placed only to be abandoned is always told.
    """
    placed = [move.tile for move in placings(option.line)]
    of_the_round = any(fact.kind in _OF_THE_ROUND or fact.rests_on_abandoning for fact in told)
    own = follow_up(view, option) if placed or of_the_round else FollowUp()
    sheds = any(tile in own.abandon for tile in placed)
    if not of_the_round:
        return structs.replace(own, ships=None) if sheds else FollowUp(), FollowUp()
    its = follow_up(view, other)
    if own.ships == its.ships:
        own = structs.replace(own, ships=None)
        its = structs.replace(its, ships=None)
    if own != its and not (own.abandon and own.abandon == its.abandon):
        return own, its
    matters = sheds or any(fact.tile in own.abandon for fact in told)
    return own if matters else FollowUp(), FollowUp()


def compare(
    view: View, option: Weighed, other: Weighed, points: float, earlier: Sequence[PastRound] = ()
) -> Reason:
    """How `option` differs from `other`, which it beats by `points`."""
    futures = option.futures()
    others = other.futures()
    rounds = RoundFacts(view, (option.move, futures), (other.move, others), earlier)
    facts = rounds.facts()
    if isinstance(option.move, _QUIET) and isinstance(other.move, _QUIET):
        facts = _caused(facts)
    if not isinstance(option.move, Assign):
        ends = futures[0].players[view.seat], others[0].players[view.seat]
        own = move_facts(view, (option.move, other.move), ends, rounds.last)
        # Credits taken now rather than with the next die make no difference to the round.
        facts += [fact for fact in own if facts or fact.kind != "income"]
    weighed = [(_weight(fact, len(view.players) - 1), fact) for fact in facts]
    against = [(-weight, fact) for weight, fact in weighed]
    most_gains, most_costs = (
        (_MOST_AGAINST, _MOST_FOR) if points < 0 else (_MOST_FOR, _MOST_AGAINST)
    )
    gains, costs = _weightiest(weighed, most_gains), _weightiest(against, most_costs)
    follow_ups = _follow_ups(view, option, other, gains + costs)
    grounds = Grounds(gains, costs, follow_ups=follow_ups, ends_sooner=rounds.ends_sooner)
    if points > 0:
        grounds = structs.replace(
            grounds,
            premise=rounds.premise(),
            power=deciding_power(view, option, other),
            digging_for=digging_for(view, option.move, other.move),
        )
    move = _what_differs(view, option, other)
    return Reason(move, _what_differs(view, other, option), points, grounds)
