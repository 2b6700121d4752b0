"""Single values of a scenario as people type them. `place` says where each is in the file."""

from collections.abc import Callable, Sequence
from typing import Any, Final, TypeVar

from rftg_core.dice import COLORS, Color
from rftg_core.errors import InvalidPosition
from rftg_core.phases.setup import check_player_count
from rftg_core.position import MAX_DICE
from rftg_core.tiles import SQUARES
from rftg_tui.text.catalogue import Problem
from rftg_tui.text.problems import Refused, at, likely
from rftg_tui.text.safe import MAX_NAME, shown
from rftg_tui.text.tile_names import find_tile

_MAX_NUMBER: Final = 10**15
_KINDS: Final = {dict: "object", list: "list", str: "text", int: "number", bool: "flag"}
_Item = TypeVar("_Item")
_Word = TypeVar("_Word", bound=str)


def wrong_kind(value: Any, wanted: str, place: str) -> Problem:
    got = shown(value if isinstance(value, int | float) else "").lower() or Problem(
        f"files.kind.{_KINDS.get(type(value), 'null')}"
    )
    return at(place, Problem("files.wrong_kind", wanted=Problem(f"files.kind.{wanted}"), got=got))


def of_kind(value: Any, kind: type[_Item], place: str) -> _Item:
    if type(value) is not kind:
        raise wrong_kind(value, _KINDS[kind], place)
    return value


def as_number(value: Any, place: str) -> int:
    if type(value) is float and value.is_integer():
        value = int(value)
    if abs(of_kind(value, int, place)) > _MAX_NUMBER:
        raise at(place, Problem("files.huge_number"))
    return int(value)


def as_text(value: Any, place: str) -> str:
    return of_kind(value, str, place).encode(errors="replace").decode()


def each(value: Any, place: str, read: Callable[[Any, str], _Item]) -> list[_Item]:
    return [read(item, f"{place}[{n}]") for n, item in enumerate(of_kind(value, list, place))]


def as_choice(value: Any, place: str, options: Sequence[_Word]) -> _Word:
    word = of_kind(value, str, place).strip().casefold()
    for option in options:
        if option == word:
            return option
    raise at(place, Problem("files.not_one_of", word=shown(value), options=", ".join(options)))


def as_name(value: Any, place: str) -> str:
    name = as_text(value, place).strip(" ")
    if len(name) > MAX_NAME:
        raise at(place, Problem("files.long_name", n=len(name), limit=MAX_NAME))
    return name


def _tile(value: Any, place: str) -> str:
    if tile := find_tile(of_kind(value, str, place)):
        return tile
    if like := likely(value, SQUARES):
        raise at(place, Problem("files.unknown_tile_like", word=shown(value), like=like))
    raise at(place, Problem("files.unknown_tile", word=shown(value)))


def as_tiles(value: Any, place: str) -> list[str]:
    # A longer list names some tile twice, which the rules will point out.
    return each(of_kind(value, list, place)[: len(SQUARES) + 1], place, _tile)


def as_dice(value: Any, place: str) -> list[Color]:
    if (count := len(of_kind(value, list, place))) > MAX_DICE:
        raise at(place, Refused(InvalidPosition("too_many_dice", count=count, limit=MAX_DICE)))
    return each(value, place, lambda color, where: as_choice(color, where, COLORS))


def as_goods(value: Any, place: str) -> dict[str, list[Color]]:
    goods: dict[str, list[Color]] = {}
    for name, dice in of_kind(value, dict, place).items():
        world = _tile(name, place)
        if world in goods:
            raise at(place, Problem("files.key_twice", key=world))
        goods[world] = as_dice([] if dice is None else dice, f"{place}.{world}")
    return goods


def one_a_seat(value: Any, place: str) -> list[Any]:
    try:
        check_player_count(len(of_kind(value, list, place)))
    except InvalidPosition as refusal:
        refusal.facts["place"] = place
        raise Refused(refusal) from refusal
    return list(value)
