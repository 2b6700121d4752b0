"""Rules of thumb for what tiles, credits and workers are worth, in points."""

from collections.abc import Iterator
from math import fsum
from random import Random
from typing import Final

from rftg_core import income, powers
from rftg_core.bots.heuristics.exact import rounded_exp
from rftg_core.bots.heuristics.habits import DIE_WORTH
from rftg_core.dice import PHASES
from rftg_core.endgame import bonus_worth
from rftg_core.phases.build import cost
from rftg_core.phases.produce import holds_goods, vacancies
from rftg_core.phases.ship import PRICES, matches, trade_price
from rftg_core.powers import Side
from rftg_core.state import HIDDEN, MAX_CREDITS, SQUARES_TO_END, Board, Player
from rftg_core.tiles import FACES, SQUARES, Square
from rftg_core.vp_bound import extra_workers

_CREDIT_A_ROUND: Final = 0.4
"""Points for each credit that a power is expected to pay."""
_PROGRESS: Final = 0.1
"""The least that producing or shipping is worth. At zero, a table of bots could idle for ever."""
_SPARE_DIE_ODDS: Final = [FACES["white"].count(phase) / 6 for phase in PHASES]


def rounds_left(board: Board) -> float:
    """A guess at the rounds that will follow this one."""
    squares = max(len(player.influence) for player in board.players)
    by_squares = (SQUARES_TO_END - squares - 0.7) * 1.35
    return max(0.0, min(by_squares, board.vp_pool / len(board.players) - 0.8))


class Appraisal:
    """One player's prices at one moment."""

    def __init__(self, board: Board, player: Player) -> None:
        self.board, self.player = board, player
        self.horizon = rounds_left(board)
        self.future = min(1.0, self.horizon / 2)
        """From 1 down to 0 in the last round: how much anything but points still counts."""
        self.credit = 0.75 * self.future
        self._dice = len(player.all_dice())

    def credits(self, amount: int, held: int, idle: float) -> float:
        """More credits count in full only while they bring `idle` dice back to work."""
        amount = min(amount, MAX_CREDITS - held)
        needed = max(0.0, min(amount, idle - held))
        return self.credit * (needed + 0.5 * (amount - needed))

    def _worlds(self, colors: tuple[powers.WorldColor, ...]) -> float:
        """The share of shipments that a power limited to some worlds would touch."""
        if not colors:
            return 1.0
        own = [SQUARES[tile].color for tile in self.player.influence if holds_goods(tile)]
        return (sum(color in colors for color in own) + 0.25) / (len(own) + 1)

    def _rate(self, power: powers.Power) -> float:
        """Points a round."""
        match power:
            case powers.Reassign():
                return (
                    power.dice * (0.12 + 0.2 * len(power.colors) / 7) * (0.7 if power.source else 1)
                )
            case powers.ReassignPair() | powers.ReassignIfMostBlue() | powers.DictateMore():
                return 0.33
            case powers.ExtraWorkers():
                return len(power.colors) * (0.5 if power.phase == "explore" else 0.3)
            case powers.Discount():
                return 0.25 if power.worlds else 0.45
            case powers.BuildIncome():
                return _CREDIT_A_ROUND * power.credits * (0.1 if power.worlds else 0.4)
            case powers.TradeBonus():
                return _CREDIT_A_ROUND * power.credits * 0.45 * self._worlds(power.worlds)
            case powers.ConsumeBonus():
                return (
                    (power.vp + _CREDIT_A_ROUND * power.credits) * 0.4 * self._worlds(power.worlds)
                )
            case powers.PhaseIncome():
                count = income.times(self.board, self.player, power.per) if power.per else 1
                return (power.vp + _CREDIT_A_ROUND * power.credits) * 0.5 * max(count, 0.3)
            case powers.KeepBuilders() | powers.KeepColor() | powers.ExtraTile() | powers.Bank():
                return 0.3
        return 0.12

    def tile(self, square: Square) -> float:
        """What finishing a tile brings, now and for the rest of the game."""
        worth = float(square.cost) + self.horizon * fsum(map(self._rate, square.powers))
        if (bonus := bonus_worth(self.player, square.id)) is not None:
            worth += bonus + 0.2 * self.horizon
        if gift := square.gift:
            hands = fsum(DIE_WORTH[color] for color in gift.dice)
            if gift.remove_die:
                hands -= 0.7
            worth += hands * self.horizon * 1.6 / max(self._dice, 6)
            worth += self.credit * (0.7 * gift.credits + len(gift.pool))
            worth += self.good(square.id) if gift.good else 0
        if holds_goods(square.id):
            worth += 0.02 * PRICES[square.color] * self.horizon
        return worth

    def per_die(self, square: Square) -> float:
        """A tile's worth for each die that it takes, counting one for finding it."""
        needed = cost(self.player, square)
        # A tile that takes nearly all of a player's dice leaves none to roll meanwhile.
        return self.tile(square) / (needed + 1 + 2.5 * max(0, needed + 2 - self._dice))

    def good(self, world: str) -> float:
        return (0.9 + 0.25 * PRICES[SQUARES[world].color]) * self.future

    def scouts(self) -> list[float]:
        """What each of the next few scouts is worth."""
        stacks = (self.player.developments, self.player.worlds)
        worths = [2.3 for stack in stacks if not stack]
        worths += [1.25 for stack in stacks if len(stack) < 2]
        return [worth * min(1.0, self.horizon / 2.5) for worth in worths] + [0.5 * self.future]

    def _exploring(self, idle: float) -> Iterator[float]:
        held, scouts = self.player.credits, self.scouts()
        while True:
            idle += 1
            stock = self.credits(2, held, idle)
            if scouts and scouts[0] > stock:
                yield scouts.pop(0) - self.credit
            else:
                held = min(MAX_CREDITS, held + 2)
                yield stock - self.credit

    def _building(self, side: Side) -> Iterator[float]:
        waiting = len(self.player.waiting(side))
        free = len(self.player.pool + self.player.population)
        for tile in self.player.stack(side):
            if tile == HIDDEN:
                break
            needed = cost(self.player, SQUARES[tile])
            worth = self.tile(SQUARES[tile]) - needed * self.credit - 0.5 * self.future
            within_reach = needed - waiting <= free
            each = 0.62 * self.future * worth / needed if within_reach else -0.1
            for _ in range(waiting + 1, needed):
                yield each
            if waiting < needed:
                yield worth - each * (needed - 1) + 0.4
            waiting = max(0, waiting - needed)

    def _producing(self) -> Iterator[float]:
        goods = len(self.player.goods)
        for worth in sorted(map(self.good, vacancies(self.player)), reverse=True):
            yield max(_PROGRESS, (worth - 0.4 * self.credit) * 0.8**goods)
            goods += 1

    def _shipping(self, idle: float) -> Iterator[float]:
        held = self.player.credits
        for world, good in sorted(self.player.goods, key=lambda pair: -self.good(pair[0])):
            idle += 2
            price = trade_price(self.player, world)
            trade = self.credits(price, held, idle)
            consume = 1.2 + matches(good, world)
            if trade > consume:
                held = min(MAX_CREDITS, held + price)
            # The dice must be recruited again, which is cheap while credits lie spare.
            rehiring = self.credit * (0.8 if self.player.credits < idle else 0.2)
            yield max(_PROGRESS, max(trade, consume) - rehiring - 0.35 * self.good(world))

    def gains(self) -> list[list[float]]:
        """For each phase, what 0, 1, 2… dice there would bring, up to the whole pool."""
        player = self.player
        idle = len(player.population) + 0.3 * len(player.pool)
        steps = (
            self._exploring(idle),
            self._building("development"),
            self._building("world"),
            self._producing(),
            self._shipping(idle),
        )
        table = []
        for phase, step in zip(PHASES, steps, strict=True):
            free = extra_workers(player, phase)
            total = fsum(next(step, 0.0) + self.credit * 0.5 for _ in free)
            for power in player.powers.phase_income:
                if power.phase == phase:
                    count = income.times(self.board, player, power.per)
                    credits = min(count * power.credits, MAX_CREDITS - player.credits)
                    total += count * power.vp + 0.7 * self.credit * credits
            row = [total]
            for _ in player.pool:
                row.append(row[-1] + next(step, 0.0))
            table.append(row)
        return table


def _wishes(board: Board, rival: Player) -> list[float]:
    """How likely a rival is to select each phase, going by what the table shows."""
    appeal = []
    for row in Appraisal(board, rival).gains():
        likely = (1 + len(rival.pool) // 4, 2 + len(rival.pool) // 4)
        gain = fsum(row[min(count, len(row) - 1)] for count in likely) / 2
        appeal.append(gain)
    appeal = [rounded_exp(gain - max(appeal)) for gain in appeal]
    total = fsum(appeal)
    return [0.03 + 0.85 * share / total for share in appeal]


def phase_odds(wishes: list[list[float]]) -> list[float]:
    """Each phase's chance of happening unselected, given each rival's chance of selecting it."""
    misses = [1 - odds for odds in _SPARE_DIE_ODDS] if len(wishes) == 1 else [1.0] * len(PHASES)
    for wish in wishes:
        misses = [miss * (1 - chance) for miss, chance in zip(misses, wish, strict=True)]
    return [1 - miss for miss in misses]


def blind_odds(board: Board) -> list[float]:
    """As if any rival were as likely to select one phase as another."""
    return phase_odds([[1 / len(PHASES)] * len(PHASES)] * (len(board.players) - 1))


def misjudged(gains: list[list[float]], spread: float, rng: Random) -> list[list[float]]:
    """Scaling leaves a useless phase useless, so a misjudgment is never an absurd move."""
    whims = [rounded_exp(rng.normalvariate(0, spread)) for _ in gains]
    return [[whim * gain for gain in row] for whim, row in zip(whims, gains, strict=True)]


def guessed_odds(board: Board, seat: int) -> list[float]:
    return phase_odds([_wishes(board, rival) for rival in board.players if rival.seat != seat])
