"""From JSON as people type it to a `Save`, with a place and a cause for whatever is wrong."""

import json
from collections.abc import Callable, Collection, Sequence
from typing import Any, Final, NamedTuple, TypeVar, get_args

import msgspec
from msgspec import UNSET, UnsetType

from rftg_core.bots import LEVELS
from rftg_core.chance import DrawRule
from rftg_core.dice import COLORS, Color
from rftg_core.errors import InvalidPosition
from rftg_core.phases.setup import check_player_count
from rftg_core.position import MAX_DICE, PlayerPosition, Position
from rftg_core.record import RULES_VERSION
from rftg_core.tiles import SQUARES
from rftg_tui.forum.ledger import Ledger
from rftg_tui.saves.documents import MAX_MOVES, check_depth
from rftg_tui.saves.format import FORMAT_VERSION, Save
from rftg_tui.saves.problems import Refused, at, likely, shown
from rftg_tui.saves.spelling import find_tile
from rftg_tui.table import Options, Sitter
from rftg_tui.text.catalogue import Problem
from rftg_tui.text.safe import MAX_NAME

_MAX_WARNINGS: Final = 20
_MAX_NUMBER: Final = 10**15
_OWNERS_KEYS: Final = ("title", "expect", "$schema")
_KEYS: Final = (*Save.__struct_fields__, "seat", *_OWNERS_KEYS)
_SITTERS: Final[tuple[Sitter, ...]] = ("human", *LEVELS)
_KINDS: Final = {dict: "object", list: "list", str: "text", int: "number", bool: "flag"}

_Item = TypeVar("_Item")
_Word = TypeVar("_Word", bound=str)


class Scenario(NamedTuple):
    save: Save
    snapshot: Any
    """As the file has it: it is only ever compared."""
    seat: int | None
    kept: dict[str, Any]
    """Keys that mean nothing to the program."""
    warnings: list[Problem]


def _wrong_kind(value: Any, wanted: str, place: str) -> Problem:
    got = shown(value if isinstance(value, int | float) else "").lower() or Problem(
        f"files.kind.{_KINDS.get(type(value), 'null')}"
    )
    return at(place, Problem("files.wrong_kind", wanted=Problem(f"files.kind.{wanted}"), got=got))


def _of_kind(value: Any, kind: type[_Item], place: str) -> _Item:
    if type(value) is not kind:
        raise _wrong_kind(value, _KINDS[kind], place)
    return value


def _number(value: Any, place: str) -> int:
    if type(value) is float and value.is_integer():
        value = int(value)
    if abs(_of_kind(value, int, place)) > _MAX_NUMBER:
        raise at(place, Problem("files.huge_number"))
    return int(value)


def _text(value: Any, place: str) -> str:
    return _of_kind(value, str, place).encode(errors="replace").decode()


def _each(value: Any, place: str, read: Callable[[Any, str], _Item]) -> list[_Item]:
    return [read(item, f"{place}[{n}]") for n, item in enumerate(_of_kind(value, list, place))]


def _choice(value: Any, place: str, options: Sequence[_Word]) -> _Word:
    word = _of_kind(value, str, place).strip().casefold()
    for option in options:
        if option == word:
            return option
    raise at(place, Problem("files.not_one_of", word=shown(value), options=", ".join(options)))


def _name(value: Any, place: str) -> str:
    name = _text(value, place).strip(" ")
    if len(name) > MAX_NAME:
        raise at(place, Problem("files.long_name", n=len(name), limit=MAX_NAME))
    return name


def _tile(value: Any, place: str) -> str:
    if tile := find_tile(_of_kind(value, str, place)):
        return tile
    if like := likely(value, SQUARES):
        raise at(place, Problem("files.unknown_tile_like", word=shown(value), like=like))
    raise at(place, Problem("files.unknown_tile", word=shown(value)))


def _tiles(value: Any, place: str) -> list[str]:
    # A longer list names some tile twice, which the rules will point out.
    return _each(_of_kind(value, list, place)[: len(SQUARES) + 1], place, _tile)


def _dice(value: Any, place: str) -> list[Color]:
    if (count := len(_of_kind(value, list, place))) > MAX_DICE:
        raise at(place, Refused(InvalidPosition("too_many_dice", count=count, limit=MAX_DICE)))
    return _each(value, place, lambda color, where: _choice(color, where, COLORS))


def _goods(value: Any, place: str) -> dict[str, list[Color]]:
    goods: dict[str, list[Color]] = {}
    for name, dice in _of_kind(value, dict, place).items():
        world = _tile(name, place)
        if world in goods:
            raise at(place, Problem("files.key_twice", key=world))
        goods[world] = _dice([] if dice is None else dice, f"{place}.{world}")
    return goods


def _seated(value: Any, place: str) -> list[Any]:
    try:
        check_player_count(len(_of_kind(value, list, place)))
    except InvalidPosition as refusal:
        raise at(place, Refused(refusal)) from refusal
    return list(value)


def _moves(value: Any) -> list[str]:
    if len(_of_kind(value, list, "moves")) > MAX_MOVES:
        raise at("moves", Problem("files.too_many_moves", n=len(value), limit=MAX_MOVES))
    for index, move in enumerate(value):
        if type(move) is not str:
            raise _wrong_kind(move, "text", f"moves[{index}]")
    return [move for move in value if move.strip()]


def _version(keys: dict[str, Any], key: str, known: int) -> int | UnsetType:
    if keys.get(key) is None:
        return UNSET
    version = _number(keys[key], key)
    if version > known:
        raise Problem("files.newer", key=key, version=version, known=known)
    if version < 1:
        raise at(key, Problem("files.no_such_version", version=version))
    return version


def _ledger(value: Any) -> Ledger:
    try:
        return msgspec.convert(value, Ledger)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise at("forum", Problem("files.plain", text=shown(error, 200))) from error


_PLAYER_KEYS: Final[dict[str, Callable[[Any, str], Any]]] = {
    "name": _name,
    **dict.fromkeys(("credits", "vp"), _number),
    **dict.fromkeys(("pool", "population", "developers", "settlers"), _dice),
    **dict.fromkeys(("developments", "worlds", "influence"), _tiles),
    "goods": _goods,
}


class _Reader:
    def __init__(self) -> None:
        self.warnings: list[Problem] = []
        self.misspelled: dict[str, str] = {}
        """The unknown keys that look like known ones, by the place of the known one."""

    def keys(self, value: Any, place: str, known: Collection[str]) -> dict[str, Any]:
        """An object's known keys. A `null` is as good as no key."""
        found: dict[str, Any] = {}
        for key, item in _of_kind(value, dict, place).items():
            plain = key.strip().casefold()
            if key in known:
                found[key] = item
            elif plain in known and plain not in value:
                found[plain] = item
                self._warn(place, Problem("files.key_read_as", key=shown(key), like=plain))
            elif len(self.warnings) < _MAX_WARNINGS:
                self._unknown(key, place, known)
        return {key: item for key, item in found.items() if item is not None}

    def _warn(self, place: str, problem: Problem) -> None:
        if len(self.warnings) < _MAX_WARNINGS:
            self.warnings.append(at(place, problem))

    def _unknown(self, key: str, place: str, known: Collection[str]) -> None:
        if like := likely(key, known):
            self.misspelled[f"{place}.{like}".lstrip(".")] = key
            self._warn(place, Problem("files.unknown_key_like", key=shown(key), like=like))
        else:
            self._warn(place, Problem("files.unknown_key", key=shown(key)))

    def missing(self, problem: Problem, *places: str) -> Problem:
        """A complaint of a missing key, with the misspelling that explains it."""
        for place in places:
            if key := self.misspelled.get(place):
                like = place.rpartition(".")[2]
                return Problem("files.misspelled", problem=problem, key=shown(key), like=like)
        return problem

    def player(self, value: Any, place: str) -> PlayerPosition:
        keys = self.keys(value, place, _PLAYER_KEYS)
        if not keys.get("pool"):
            empty = Refused(InvalidPosition("empty_pool"))
            raise at(f"{place}.pool", self.missing(empty, f"{place}.pool"))
        return PlayerPosition(**{k: _PLAYER_KEYS[k](v, f"{place}.{k}") for k, v in keys.items()})

    def position(self, value: Any) -> Position:
        keys, place = self.keys(value, "position", Position.__struct_fields__), "position.players"
        if "players" not in keys:
            raise at("position", self.missing(Problem("files.no_players"), place))
        return Position(
            round=_number(keys.get("round", 1), "position.round"),
            players=_each(_seated(keys["players"], place), place, self.player),
        )

    def options(self, value: Any) -> Options:
        keys = self.keys(value, "options", Options.__struct_fields__)
        return Options(
            _choice(keys.get("draw", "d55"), "options.draw", get_args(DrawRule)),
            _choice(keys.get("dice", "auto"), "options.dice", ("auto", "manual")),
        )

    def start(self, keys: dict[str, Any], save: Save) -> int:
        """Fill in the start, and return the number of players."""
        if "position" in keys:
            save.position = self.position(keys["position"])
            names = [player.name for player in save.position.players]
            if keys.get("players", names) != names:
                raise Problem("files.two_starts")
            return len(names)
        if "players" not in keys:
            raise self.missing(Problem("files.not_a_game"), "players", "position")
        save.players = _each(_seated(keys["players"], "players"), "players", _name)
        return len(save.players)


def _seats(value: Any, count: int) -> list[Sitter]:
    if len(_of_kind(value, list, "seats")) != count:
        raise at("seats", Problem("files.seat_count", n=len(value), count=count))
    return _each(value, "seats", lambda sitter, place: _choice(sitter, place, _SITTERS))


def _seat(value: Any, count: int) -> int:
    if not 1 <= (seat := _number(value, "seat")) <= count:
        raise at("seat", Problem("files.no_such_seat", seat=seat, count=count))
    return seat - 1


def _kept(value: dict[str, Any]) -> dict[str, Any]:
    kept = {k: v for k, v in value.items() if k.strip().casefold() not in Save.__struct_fields__}
    # Escapes can spell halves of characters, which could not be written back.
    return dict(json.loads(json.dumps(kept, ensure_ascii=False).encode(errors="replace")))


def read_scenario(value: Any) -> Scenario:
    if type(value) is not dict:
        check_depth(value)
        raise Problem("files.not_a_game")
    reader = _Reader()
    keys = reader.keys(value, "", _KEYS)
    save = Save()
    if "players" in keys or "position" in keys or type(keys.get("format")) is int:
        save.format = _version(keys, "format", FORMAT_VERSION)
        _version(keys, "rules", RULES_VERSION)
    count = reader.start(keys, save)
    save.moves = _moves(keys.get("moves", []))
    save.example = _of_kind(keys.get("example", False), bool, "example")
    if "seats" in keys:
        save.seats = _seats(keys["seats"], count)
    if "options" in keys:
        save.options = reader.options(keys["options"])
    if "seed" in keys:
        seed = keys["seed"]
        save.seed = str(seed) if type(seed) is int else _text(seed, "seed")
    if "forum" in keys:
        save.forum = _ledger(keys["forum"])
    check_depth(value)
    seat = _seat(keys["seat"], count) if "seat" in keys else None
    return Scenario(save, keys.get("snapshot"), seat, _kept(value), reader.warnings)
