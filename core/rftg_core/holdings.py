"""Changes to what a player holds that more than one phase makes."""

from rftg_core.dice import Color, Phase, plus, without
from rftg_core.errors import IllegalMove
from rftg_core.events import Event, ExtraWorkersCame, GotCredits, GotDice, GotVp, Returned
from rftg_core.state import DICE_ZONES, MAX_CREDITS, Player
from rftg_core.tiles import Square


def earn_credits(player: Player, amount: int, source: str, events: list[Event]) -> None:
    total = player.credits + amount
    lost = total - MAX_CREDITS if total > MAX_CREDITS else 0
    player.credits = total - lost
    events.append(GotCredits(player.seat, amount, lost, source))


def earn_vp(player: Player, amount: int, source: str, events: list[Event]) -> None:
    player.vp += amount
    events.append(GotVp(player.seat, amount, source))


def add_good(player: Player, world: str, color: Color) -> None:
    player.goods = tuple(sorted((*player.goods, (world, color))))


def take_die(player: Player, zone: str, color: Color) -> None:
    """Take a die out of a zone or off a world, or refuse without changing anything."""
    if zone in DICE_ZONES:
        dice = getattr(player, zone)
        if color in dice:
            setattr(player, zone, without(dice, color))
            return
    elif (zone, color) in player.goods:
        index = player.goods.index((zone, color))
        player.goods = player.goods[:index] + player.goods[index + 1 :]
        return
    raise IllegalMove("no_such_die", zone=zone, color=color, there=player.dice_in(zone))


def add_square(player: Player, square: Square) -> None:
    player.influence += (square.id,)
    if square.powers:
        player.powers = player.powers.plus(square.powers)


def take_gift(player: Player, square: Square, events: list[Event]) -> None:
    """All of a gift but the removal of a die, which is a move of its own and comes first."""
    gift = square.gift
    if gift is None:
        return
    if gift.credits:
        earn_credits(player, gift.credits, square.id, events)
    if gift.pool:
        player.pool = plus(player.pool, gift.pool)
        events.append(GotDice(player.seat, gift.pool, "pool", square.id))
    if gift.population:
        player.population = plus(player.population, gift.population)
        events.append(GotDice(player.seat, gift.population, "population", square.id))
    if gift.good:
        add_good(player, square.id, gift.good)
        events.append(GotDice(player.seat, (gift.good,), "good", square.id))


def hire_extras(player: Player, phase: Phase, events: list[Event]) -> None:
    for power in player.powers.extra_workers:
        if power.phase == phase:
            player.extras = plus(player.extras, power.colors)
            events.append(ExtraWorkersCame(player.seat, power.colors, power.tile))


def check_worker(player: Player, phase: Phase, color: Color) -> None:
    dice = getattr(player, phase)
    if color not in dice and color not in player.extras:
        raise IllegalMove("no_such_die", zone=phase, color=color, there=plus(dice, player.extras))


def spend_worker(player: Player, phase: Phase, color: Color) -> None:
    """An extra worker goes first, and vanishes; a real die goes to the population."""
    if color in player.extras:
        player.extras = without(player.extras, color)
    else:
        setattr(player, phase, without(getattr(player, phase), color))
        player.population = plus(player.population, (color,))


def return_unused(player: Player, phase: Phase, events: list[Event]) -> None:
    player.extras = ()
    if dice := getattr(player, phase):
        setattr(player, phase, ())
        player.pool = plus(player.pool, dice)
        events.append(Returned(player.seat, dice, "unused", phase))
