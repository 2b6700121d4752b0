"""A sound club player, by rules of thumb. It is also the table's default for every prompt."""

from math import fsum
from random import Random

from rftg_core.bots.heuristics import habits
from rftg_core.bots.heuristics.appraisal import Appraisal, guessed_odds
from rftg_core.bots.heuristics.layouts import LayoutSearch
from rftg_core.moves import Assign, Done, Lift, Move, Place, Recall, Scout, Start, Stock
from rftg_core.phases import ship
from rftg_core.phases.build import cost
from rftg_core.phases.explore import may_place_on_top, scout_draws
from rftg_core.powers import Side
from rftg_core.state import Player
from rftg_core.tiles import SQUARES, TILES, Square, flipped
from rftg_core.view import View

_POOR = 1.05
"""A tile worth less than this for each die is abandoned."""
_FEWEST_FREE = 3


class NormalBot:
    def choose(self, view: View, rng: Random) -> Move:
        me = view.me
        if me.task in habits.ROUTINE_TASKS:
            return habits.routine(view, me)
        match me.task:
            case "start":
                return self.start(view, rng)
            case "explore":
                return self.explore(view)
            case "place":
                return self.place(view, rng)
            case "ship":
                return self.ship(view)
            case "manage":
                return self.manage(view)
        if view.step == "assign" and me.rolled:
            return self.assign(view, rng)
        raise ValueError(f"seat {view.seat} has no decision to make")

    def start(self, view: View, rng: Random) -> Move:
        prices = Appraisal(view, view.me)
        first, second = (TILES[number] for number in view.me.hand)
        pairs = ((first[0], second[1]), (second[0], first[1]))
        development, _ = max(pairs, key=lambda pair: fsum(map(prices.per_die, pair)))
        return Start(view.seat, development.id)

    def assign(self, view: View, rng: Random) -> Assign:
        return suggested_layouts(view)[0]

    def explore(self, view: View) -> Move:
        me = view.me
        prices = Appraisal(view, me)
        if not me.explore and not me.extras:
            return self.rearrange(prices)
        poor = self.unwanted(prices)
        stock = prices.credits(2, me.credits, _idle(me) - _expected_income(me))
        if scout_draws(view, 0) and prices.scouts()[0] + 0.3 * len(poor) > stock:
            return Scout(me.seat, habits.explorer(me, scouting=True), poor)
        return Stock(me.seat, habits.explorer(me, scouting=False))

    def unwanted(self, prices: Appraisal) -> tuple[str, ...]:
        """Poor tiles, but not one that dice are about to finish."""
        me = prices.player
        poor = []
        for stack, dice in (
            (me.developments, me.developers + me.develop),
            (me.worlds, me.settlers + me.settle),
        ):
            for depth, tile in enumerate(stack):
                square = SQUARES[tile]
                begun = not depth and 2 * len(dice) >= cost(me, square)
                if not begun and prices.per_die(square) < _POOR * min(
                    1.0, 0.7 + prices.horizon / 20
                ):
                    poor.append(tile)
        return tuple(poor)

    def rearrange(self, prices: Appraisal) -> Move:
        me = prices.player
        for stack, other in ((me.developments, me.worlds), (me.worlds, me.developments)):
            if len(stack) > 1:
                best = max(stack, key=lambda tile: prices.per_die(SQUARES[tile]))
                if best != stack[0]:
                    return Lift(me.seat, best)
                if not other:
                    return Lift(me.seat, flipped(stack[-1]))
        return Done(me.seat)

    def place(self, view: View, rng: Random) -> Move:
        me = view.me
        prices = Appraisal(view, me)

        def appeal(square: Square) -> float:
            return prices.per_die(square) * (1.0, 0.72, 0.55)[min(2, len(me.stack(square.side)))]

        square = max((side for number in me.hand for side in TILES[number]), key=appeal)
        stack = me.stack(square.side)
        jumps = bool(stack) and prices.per_die(square) > prices.per_die(SQUARES[stack[0]])
        return Place(me.seat, square.id, jumps and may_place_on_top(view, me))

    def ship(self, view: View) -> Move:
        me = view.me
        prices = Appraisal(view, me)
        trade, consume = habits.sale(me), habits.consumption(me)
        idle = len(me.population) + 2 * min(len(me.goods), len(me.ship + me.extras))
        price = ship.trade_price(me, trade.world)
        traded = prices.credits(price - trade.bank, me.credits, idle) + trade.bank
        paid = ship.consume_income(me, consume.shipper, consume.world, consume.good)
        consumed = fsum(vp + prices.credits(credits, me.credits, idle) for _, credits, vp in paid)
        return trade if traded > consumed else consume

    def manage(self, view: View) -> Move:
        """Recalls dice that wait on nothing, or when two half-built tiles hold nearly all."""
        me = view.me
        for zone, stack in (("developers", me.developments), ("settlers", me.worlds)):
            if not stack and (dice := me.dice_in(zone)):
                return Recall(me.seat, zone, dice[0])
        if me.developers and me.settlers and len(me.pool + me.population) < _FEWEST_FREE:
            if _missing(me, "development") > _missing(me, "world"):
                return Recall(me.seat, "developers", me.developers[-1])
            return Recall(me.seat, "settlers", me.settlers[-1])
        return habits.management(me)


def suggested_layouts(view: View) -> list[Assign]:
    """One layout for each phase that could be selected, the best first."""
    gains = Appraisal(view, view.me).gains()
    search = LayoutSearch(view, view.me, gains, guessed_odds(view, view.seat))
    found = sorted(search.of_each_phase(3), key=lambda best: -best[0])
    return [layout for _, layout in found]


def _missing(player: Player, side: Side) -> int:
    return cost(player, SQUARES[player.stack(side)[0]]) - len(player.waiting(side))


def _idle(player: Player) -> int:
    """The dice that will be in the population when this round ends, roughly."""
    shipped = 2 * min(len(player.ship), len(player.goods) + len(player.produce))
    built = len(player.develop + player.settle)
    return len(player.population + player.explore) + built + shipped


def _expected_income(player: Player) -> int:
    return 3 * min(len(player.ship), len(player.goods) + len(player.produce))
