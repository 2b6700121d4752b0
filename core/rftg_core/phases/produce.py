"""Produce: dice become goods."""

from collections.abc import Iterator
from functools import lru_cache

from rftg_core.dice import distinct
from rftg_core.errors import IllegalMove
from rftg_core.events import Event, Produced
from rftg_core.holdings import add_good, take_die
from rftg_core.moves import Produce
from rftg_core.state import Board, Player
from rftg_core.tiles import SQUARES

_PRODUCTIVE = frozenset(s.id for s in SQUARES.values() if s.color not in (None, "gray"))


def holds_goods(square: str) -> bool:
    return square in _PRODUCTIVE


@lru_cache(maxsize=1 << 8)
def _productive(influence: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(filter(holds_goods, influence))


def capacity(player: Player) -> int:
    """The goods that one world holds."""
    return 2 if player.powers.extra_good else 1


def vacancies(player: Player) -> list[str]:
    """A world for each good that there is room for."""
    room = list(_productive(player.influence)) * capacity(player)
    for world, _ in player.goods:
        if world in room:
            room.remove(world)
    return room


def begin(state: Board, player: Player, events: list[Event]) -> None:
    player.task = "produce" if player.produce and vacancies(player) else None


def produce(state: Board, player: Player, move: Produce, events: list[Event]) -> None:
    room = vacancies(player)
    if move.world not in room:
        if move.world not in player.influence:
            code = "not_your_world"
        else:
            code = "world_full" if holds_goods(move.world) else "holds_no_goods"
        raise IllegalMove(code, tile=move.world, offered=tuple(dict.fromkeys(room)))
    take_die(player, "produce", move.color)
    add_good(player, move.world, move.color)
    events.append(Produced(player.seat, move.color, move.world))
    if not player.produce or len(room) == 1:
        player.task = None


def productions(board: Board, player: Player) -> Iterator[Produce]:
    for world in dict.fromkeys(vacancies(player)):
        for color in distinct(player.produce):
            yield Produce(player.seat, color, world)


def order_is_all_that_differs(player: Player) -> bool:
    """Whether every way to produce ends with the same goods on the same worlds."""
    room = vacancies(player)
    one_kind = len(set(player.produce)) == 1 and len(player.produce) >= len(room)
    one_world = len(set(room)) == 1 and len(room) >= len(player.produce)
    return one_kind or one_world
