"""Working through a post's corrections, and then through the orders kept from earlier posts."""

from collections.abc import Callable
from itertools import groupby
from typing import NamedTuple, TypeAlias

from msgspec import structs

from rftg_core.dice import Phase
from rftg_tui.orders.arranging import as_one
from rftg_tui.orders.means import Means, situations
from rftg_tui.orders.order import Order
from rftg_tui.orders.replacing import (
    among,
    describes,
    in_one_breath,
    on_second_thought,
    tiles_replaced,
    unclear,
    with_followers,
)

_Chooser: TypeAlias = Callable[[list[Order], list[Order], Means], list[Order]]


class Revised(NamedTuple):
    kept: list[Order]
    """The earlier posts' orders that stand."""
    new: list[Order]
    replaced: list[Order]
    withdrawn: list[Order]
    unanswered: list[Order]
    """Corrections and withdrawals that found nothing to take the place of."""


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
            and choose is in_one_breath
            and (withdrawal.intent, found[0].family) == ("withdraw", "stock")
        ):
            raise unclear(withdrawal, "orders.unclear_correction")
        if found:
            self.answered.add((withdrawal.revision, withdrawal.text))
            self.withdrawn += with_followers(earlier, found)
        return found

    def _dropped(self, earlier: list[Order], later: list[Order], choose: _Chooser) -> list[Order]:
        earlier = [order for order in earlier if not order.withdraws]
        orders = [order for order in later if not order.withdraws]
        dropped: list[Order] = []
        weighed: set[str] = set()
        for order in later:
            standing = [old for old in earlier if not among(old, dropped)]
            if order.withdraws:
                dropped += self._withdraw(standing, order, choose)
            elif order.family not in weighed:
                weighed.add(order.family)
                new = [each for each in orders if each.family == order.family]
                old = [each for each in standing if each.family == order.family]
                if choose is on_second_thought and any(o.family == order.family for o in earlier):
                    self.answered.update((each.revision, order.family) for each in new)
                if old and order.family not in ("draw", "place"):
                    dropped += choose(old, new, self.means)
        dropped = with_followers(earlier, dropped)
        if choose is on_second_thought:
            standing = [order for order in earlier if not among(order, dropped)]
            dropped += tiles_replaced(standing, orders, self.means)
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
            fates = {a: among(order, gone) for a, gone in dropped.items() if order.holds(a)}
            if not any(fates.values()):
                standing.append(order)
                continue
            if not among(order, self.withdrawn):
                self.replaced.append(order)
            if not all(fates.values()):
                causes = [
                    condition
                    for new in later
                    for condition in new.when
                    if all(condition.holds(active) == gone for active, gone in fates.items())
                ]
                if not causes:
                    raise unclear(later[0])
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
        revisions.append(reviser.in_turn([list(batch) for _, batch in said], in_one_breath))
    standing = reviser.in_turn(revisions, on_second_thought)
    # A correction that the post itself has answered is an ordinary order to the earlier posts.
    against_kept = [
        structs.replace(order, intent=None)
        if not order.withdraws and (order.revision, order.family) in reviser.answered
        else order
        for order in standing
    ]
    if {"recall", "recruit"} <= {order.verb for order in standing if order.intent is None}:
        # A post with both gives the whole step again.
        against_kept = [
            structs.replace(order, intent="edit") if order.verb == "recall" else order
            for order in against_kept
        ]
    kept = reviser.standing(kept, against_kept, on_second_thought)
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
