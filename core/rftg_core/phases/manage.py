"""The end of a round: recalling and recruiting."""

from collections.abc import Iterator

from rftg_core.dice import distinct, minus, picks, plus, tidy
from rftg_core.errors import IllegalMove
from rftg_core.events import Event, Recalled, Recruited
from rftg_core.holdings import earn_credits, take_die
from rftg_core.moves import Recall, Recruit
from rftg_core.state import DICE_ZONES, Board, Player

_STACK_ZONES = ("developers", "settlers")


def begin(state: Board, player: Player, events: list[Event]) -> None:
    player.task = "manage"
    # Only a hand-written position starts a round with no credits; its pool must be refilled too.
    if not player.credits and not player.pool and not any(recalls(player)):
        earn_credits(player, 1, "minimum", events)


def recruit_count(player: Player) -> int:
    credits, waiting = player.credits, len(player.population)
    return credits if credits < waiting else waiting


def recall(state: Board, player: Player, move: Recall, events: list[Event]) -> None:
    if move.zone in DICE_ZONES and move.zone not in _STACK_ZONES:
        raise IllegalMove("cannot_recall", zone=move.zone)
    take_die(player, move.zone, move.color)
    player.pool = plus(player.pool, (move.color,))
    events.append(Recalled(player.seat, move.zone, move.color))


def recruit(state: Board, player: Player, move: Recruit, events: list[Event]) -> None:
    count = recruit_count(player)
    left = minus(player.population, move.dice)
    if left is None or len(move.dice) != count:
        code = "not_in_population" if left is None else "wrong_recruit_count"
        raise IllegalMove(code, count=count, population=player.population, credits=player.credits)
    if not count and not player.pool:
        raise IllegalMove("pool_empty")
    player.population = left
    player.pool = plus(player.pool, move.dice)
    player.credits -= count
    events.append(Recruited(player.seat, tidy(move.dice)))
    if not player.credits:
        earn_credits(player, 1, "minimum", events)
    player.task = None


def recalls(player: Player) -> Iterator[Recall]:
    for color in distinct(player.developers):
        yield Recall(player.seat, "developers", color)
    for color in distinct(player.settlers):
        yield Recall(player.seat, "settlers", color)
    for world, color in dict.fromkeys(player.goods):
        yield Recall(player.seat, world, color)


def managements(board: Board, player: Player) -> Iterator[Recruit | Recall]:
    count = recruit_count(player)
    if count or player.pool:
        for dice in picks(player.population, count):
            yield Recruit(player.seat, dice)
    yield from recalls(player)
