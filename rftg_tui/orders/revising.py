"""Later orders take the place of earlier ones for the same dice, goods or step."""

from collections.abc import Callable, Sequence
from itertools import combinations, groupby
from typing import NamedTuple, TypeAlias

from msgspec import structs

from rftg_core.dice import Phase
from rftg_tui.orders.arranging import as_one
from rftg_tui.orders.means import Means, situations
from rftg_tui.orders.order import Order
from rftg_tui.orders.refusing import AtLine
from rftg_tui.text.catalogue import Problem

_WORKERS = ("stock", "produce", "trade")
_MOST_WEIGHED = 10
_Chooser: TypeAlias = Callable[[list[Order], list[Order], Means], list[Order]]


class Revised(NamedTuple):
    kept: list[Order]
    """The earlier posts' orders that stand."""
    new: list[Order]
    replaced: list[Order]
    withdrawn: list[Order]
    unanswered: list[Order]
    """Corrections and withdrawals that found nothing to take the place of."""


def _unclear(order: Order, key: str = "orders.unclear_replacement") -> AtLine:
    return AtLine(order.lines, order.text, Problem(key), order.seat)


def _among(order: Order, orders: Sequence[Order]) -> bool:
    """Two orders can be equal, as for two white dice, so they are told apart by identity."""
    return any(order is other for other in orders)


def _gist(order: Order) -> Order:
    return structs.replace(order, lines=(), text="", round=0, intent=None, revision=0, when=())


def _same_place(first: Order, second: Order) -> bool:
    tiles = {tile for named in first.tiles for tile in named}
    same_zone = first.zone is not None and first.zone == second.zone
    return same_zone or any(tile in tiles for named in second.tiles for tile in named)


def _may_be_alike(first: Order, second: Order) -> bool:
    """Whether nothing that the two say tells them apart."""
    placed = all(order.tiles or order.zone for order in (first, second))
    colors = [{*order.dice, order.good, order.either} - {None} for order in (first, second)]
    phases = not (first.phase and second.phase) or first.phase == second.phase
    same_dice = not all(colors) or bool(colors[0] & colors[1])
    return phases and same_dice and (not placed or _same_place(first, second))


def describes(withdrawal: Order, order: Order) -> bool:
    if withdrawal.intent == "cancel":
        return withdrawal.phase is None or order.phase in (None, withdrawal.phase)
    return withdrawal.verb == order.verb and _may_be_alike(withdrawal, order)


def _fewest_to_drop(earlier: list[Order], later: list[Order], means: Means) -> list[list[Order]]:
    """The different smallest sets of earlier orders without which the later ones can be played."""
    for count in range(len(earlier) + 1 if len(earlier) <= _MOST_WEIGHED else 1):
        ways = {
            tuple(sorted(repr(_gist(order)) for order in dropped)): list(dropped)
            for dropped in combinations(earlier, count)
            if means.suffice([order for order in earlier if not _among(order, dropped)], later)
        }
        if ways:
            return list(ways.values())
    return [earlier]


def _in_one_breath(earlier: list[Order], later: list[Order], means: Means) -> list[Order]:
    """With no word of correction, an order replaces only one for the very same die or good."""
    last = later[-1]
    if last.verb in ("start", "recruit"):
        dropped = earlier
    elif last.family not in _WORKERS or not means.are_certain or not means.suffice([], later):
        return []
    else:
        later = [structs.replace(o, every="rest") if o.every else o for o in later]
        dropped, *others = _fewest_to_drop(earlier, later, means)
        if all(_gist(order) in map(_gist, later) for order in dropped):
            return []
        same = all(
            any(_same_place(order, new) or (order.dice and order.dice == new.dice) for new in later)
            for order in dropped
        )
        if others or not same:
            raise _unclear(last, "orders.too_many")
    if any(order.when for order in dropped):
        raise _unclear(last, "orders.condition_reach")
    return dropped


def _workers_replaced(earlier: list[Order], later: list[Order], means: Means) -> list[Order]:
    intent, last = later[0].intent, later[-1]
    if means.workers is None:
        return [] if intent == "also" else earlier
    ways = _fewest_to_drop(earlier, later, means)
    latest = [
        order
        for order in earlier
        if (order.lines, order.text) == (earlier[-1].lines, earlier[-1].text)
    ]
    answers = [order for order in later if order.intent == "retract"]
    if intent == "retract" and len(latest) == len(answers) and (ways == [[]] or latest in ways):
        return latest
    if intent:
        # A correction changes something, so it does not replace its own twin.
        ways = [way for way in ways if list(map(_gist, way)) != list(map(_gist, later))] or ways
    if len(ways) > 1:
        raise _unclear(last)
    if ways[0] or intent == "also" or any(order.every for order in later):
        return ways[0]
    if intent is None:
        # A post that is pasted again does not give its orders twice.
        return [old for old in earlier if any(old.text == new.text for new in later)]
    named = all(order.dice for order in earlier + later)
    if (
        intent == "edit"
        and named
        and not any(old.dice == new.dice for old in earlier for new in later)
    ):
        return []
    raise _unclear(last)


def _on_second_thought(earlier: list[Order], later: list[Order], means: Means) -> list[Order]:
    """What a correction, or a later post, replaces among the orders of its family."""
    first = later[0]
    corrects = first.intent in ("edit", "retract")
    if first.family in _WORKERS:
        return _workers_replaced(earlier, later, means)
    if first.verb in ("start", "recruit"):
        return earlier
    if first.intent == "also":
        return []
    alike = [old for old in earlier if any(_may_be_alike(old, new) for new in later)]
    if first.verb == "build":
        return alike or [old for old in earlier if old.phase == first.phase and not old.tiles]
    if first.verb == "recall":
        return (
            earlier
            if corrects
            else [old for old in earlier if any(_same_place(old, new) for new in later)] or alike
        )
    return earlier if corrects or first.verb == "remove" else []


def _with_followers(orders: Sequence[Order], dropped: Sequence[Order]) -> list[Order]:
    """The dropped orders, and each dropped scout's rolls and placements."""
    gone: list[Order] = []
    scout = None
    for order in orders:
        scout = order if order.verb == "scout" else scout
        follows = order.verb in ("draw", "place") and scout and _among(scout, dropped)
        if follows or _among(order, dropped):
            gone.append(order)
    return gone


def _tiles_replaced(earlier: list[Order], later: list[Order], means: Means) -> list[Order]:
    """The placements that later ones replace, when they come with no scout of their own."""
    own = next((at for at, order in enumerate(later) if order.verb == "scout"), len(later))
    expected = sum(1 + len(order.tiles) for order in earlier if order.verb == "scout")
    dropped = []
    for verb, due in (("draw", means.draws_due), ("place", means.places_due)):
        old = [order for order in earlier if order.verb == verb]
        new = [order for order in later[:own] if order.verb == verb and not order.withdraws]
        surplus = len(old) + len(new) > expected + due
        if not (old and new and (surplus or new[0].intent == "retract")):
            continue
        if verb == "draw":
            raise _unclear(new[0], "orders.roll_corrected")
        if len(old) > len(new):
            raise _unclear(new[0])
        dropped += old
    return dropped


class _Reviser:
    def __init__(self, means: Means) -> None:
        self.means = means
        self.replaced: list[Order] = []
        self.withdrawn: list[Order] = []
        self.answered: set[tuple[int, str]] = set()
        """The revisions and families, or texts of withdrawals, that replaced something."""

    def _withdraw(self, earlier: list[Order], withdrawal: Order, choose: _Chooser) -> list[Order]:
        found = [order for order in earlier if describes(withdrawal, order)]
        # With two red dice, `scout red` and `no scouting with red` may both be meant.
        if (
            found
            and choose is _in_one_breath
            and (withdrawal.intent, found[0].family) == ("withdraw", "stock")
        ):
            raise _unclear(withdrawal, "orders.unclear_correction")
        if found:
            self.answered.add((withdrawal.revision, withdrawal.text))
            self.withdrawn += _with_followers(earlier, found)
        return found

    def _dropped(self, earlier: list[Order], later: list[Order], choose: _Chooser) -> list[Order]:
        earlier = [order for order in earlier if not order.withdraws]
        orders = [order for order in later if not order.withdraws]
        dropped: list[Order] = []
        weighed: set[str] = set()
        for order in later:
            standing = [old for old in earlier if not _among(old, dropped)]
            if order.withdraws:
                dropped += self._withdraw(standing, order, choose)
            elif order.family not in weighed:
                weighed.add(order.family)
                new = [each for each in orders if each.family == order.family]
                old = [each for each in standing if each.family == order.family]
                if choose is _on_second_thought and any(o.family == order.family for o in earlier):
                    self.answered.update((each.revision, order.family) for each in new)
                if old and order.family not in ("draw", "place"):
                    dropped += choose(old, new, self.means)
        dropped = _with_followers(earlier, dropped)
        if choose is _on_second_thought:
            standing = [order for order in earlier if not _among(order, dropped)]
            dropped += _tiles_replaced(standing, orders, self.means)
        return dropped

    def standing(self, earlier: list[Order], later: list[Order], choose: _Chooser) -> list[Order]:
        """The earlier orders that stand. One replaced only under a condition gets its opposite."""
        if not earlier or not later:
            return earlier
        dropped: dict[tuple[Phase, ...], list[Order]] = {}
        for active in situations(earlier + later):
            holding = [[o for o in orders if o.holds(active)] for orders in (earlier, later)]
            dropped[active] = self._dropped(holding[0], holding[1], choose)
        standing = []
        for order in earlier:
            fates = {a: _among(order, gone) for a, gone in dropped.items() if order.holds(a)}
            if not any(fates.values()):
                standing.append(order)
                continue
            if not _among(order, self.withdrawn):
                self.replaced.append(order)
            if not all(fates.values()):
                causes = [
                    condition
                    for new in later
                    for condition in new.when
                    if all(condition.holds(active) == gone for active, gone in fates.items())
                ]
                if not causes:
                    raise _unclear(later[0])
                standing.append(structs.replace(order, when=(*order.when, causes[0].negated())))
        return standing

    def in_turn(self, batches: list[list[Order]], choose: _Chooser) -> list[Order]:
        """The orders that stand when each batch has revised those before it."""
        standing: list[Order] = []
        for batch in batches:
            standing = self.standing(standing, batch, choose) + batch
        return standing


def _with_recruits_joined(orders: list[Order], means: Means) -> list[Order]:
    """Recruits written a color a line are one order. A whole list written again is another."""
    joined: list[Order] = []
    for order in orders:
        last = joined[-1] if joined else None
        if last and last.verb == order.verb == "recruit" and last.when == order.when:
            both, lists = last.dice + order.dice, (set(last.dice), set(order.dice))
            if means.recruits is None:
                adds = (
                    len(lists[1]) == 1
                    and not lists[0] & lists[1]
                    and len(last.dice) != len(order.dice)
                )
                adds = adds or (len(lists[0] | lists[1]) == 2 and not lists[0] & lists[1])
            else:
                adds = len(both) <= means.recruits or len(order.dice) != means.recruits
            adds = order.intent == "also" or (adds and last.revision == order.revision)
            if adds and all(lists) and not (last.withdraws or order.withdraws):
                order = structs.replace(as_one(joined.pop(), order), credits=None)
        joined.append(order)
    return joined


def revise(kept: list[Order], new: list[Order], means: Means) -> Revised:
    """Weigh one seat's orders for one step: those that are kept, and those of a new post."""
    reviser = _Reviser(means)
    revisions = []
    new = sorted(_with_recruits_joined(new, means), key=lambda order: order.revision)
    for _, revision in groupby(new, lambda order: order.revision):
        said = groupby(
            revision, lambda order: (order.lines, order.text, order.when, order.withdraws)
        )
        revisions.append(reviser.in_turn([list(batch) for _, batch in said], _in_one_breath))
    standing = reviser.in_turn(revisions, _on_second_thought)
    # A correction that the post itself has answered is an ordinary order to the earlier posts.
    against_kept = [
        structs.replace(order, intent=None)
        if not order.withdraws and (order.revision, order.family) in reviser.answered
        else order
        for order in standing
    ]
    kept = reviser.standing(kept, against_kept, _on_second_thought)
    unanswered = [
        order
        for order in standing
        if order.intent not in (None, "also", "abandon") and not order.doubtful
        if (order.revision, order.text if order.withdraws else order.family) not in reviser.answered
    ]
    orders = [order for order in standing if not order.withdraws]
    orders.sort(key=lambda order: order.verb == "recruit")
    withdrawn = list({id(order): order for order in reviser.withdrawn}.values())
    return Revised(kept, orders, reviser.replaced, withdrawn, unanswered)
