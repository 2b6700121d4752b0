"""From JSON as people type it to a game, with a place and a cause for whatever is wrong.

A `place` says where a value is in the file, such as `position.players[0].pool`.
"""

from collections.abc import Callable, Collection, Sequence
from functools import partial
from typing import Any, Final, TypeVar, get_args

import msgspec

from rftg_core.bots import LEVELS
from rftg_core.chance import DrawRule
from rftg_core.dice import COLORS, Color
from rftg_core.errors import InvalidPosition
from rftg_core.phases.setup import check_player_count
from rftg_core.position import MAX_DICE, PlayerPosition, Position
from rftg_core.record import RULES_VERSION, Record
from rftg_core.resigning import Resignation
from rftg_core.tiles import SQUARES
from rftg_tui.game.ledger import Ledger
from rftg_tui.game.seats import PlayerKind
from rftg_tui.game.table import Options, PracticeReason
from rftg_tui.saves.documents import MAX_MOVES, check_depth
from rftg_tui.saves.format import FORMAT_VERSION, Save, SavedResignation
from rftg_tui.text.catalogue import Problem
from rftg_tui.text.problems import Refused, at, likely
from rftg_tui.text.safe import MAX_NAME, shown
from rftg_tui.text.tile_names import find_tile

_MAX_WARNINGS: Final = 20
_MAX_NUMBER: Final = 10**15
_OWNERS_KEYS: Final = ("title", "expect", "$schema")
_RECORDS_KEYS: Final = ("ended", "unrecorded")
_KEYS: Final = (*Save.__struct_fields__, "seat", *_OWNERS_KEYS, *_RECORDS_KEYS)
_PLAYER_KINDS: Final[tuple[PlayerKind, ...]] = ("human", *LEVELS)
_KINDS: Final = {dict: "object", list: "list", str: "text", int: "number", bool: "flag"}
_Item = TypeVar("_Item")
_Word = TypeVar("_Word", bound=str)


def _of_kind(kind: type[_Item], value: Any, place: str) -> _Item:
    if type(value) is kind:
        return value
    wanted = Problem(f"files.kind.{_KINDS[kind]}")
    found = Problem(f"files.kind.{_KINDS.get(type(value), 'null')}")
    got = shown(value).lower() if isinstance(value, int | float) else found
    raise at(place, Problem("files.wrong_kind", wanted=wanted, got=got))


def _each(read: Callable[[Any, str], _Item], value: Any, place: str) -> list[_Item]:
    return [read(item, f"{place}[{n}]") for n, item in enumerate(_of_kind(list, value, place))]


def _choice(options: Sequence[_Word], value: Any, place: str) -> _Word:
    word = _of_kind(str, value, place).strip().casefold()
    if word not in options:
        raise at(place, Problem("files.not_one_of", word=shown(value), options=", ".join(options)))
    return options[options.index(word)]


def _number(value: Any, place: str) -> int:
    if type(value) is float and value.is_integer():
        value = int(value)
    if abs(_of_kind(int, value, place)) > _MAX_NUMBER:
        raise at(place, Problem("files.huge_number"))
    return int(value)


def _text(value: Any, place: str) -> str:
    return _of_kind(str, value, place).encode(errors="replace").decode()


def _seed(value: Any, place: str) -> str:
    return str(value) if type(value) is int else _text(value, place)


def _name(value: Any, place: str) -> str:
    name = _text(value, place).strip(" ")
    if len(name) > MAX_NAME:
        raise at(place, Problem("files.long_name", n=len(name), limit=MAX_NAME))
    return name


def _tile(value: Any, place: str) -> str:
    if tile := find_tile(_of_kind(str, value, place)):
        return tile
    if like := likely(value, SQUARES):
        raise at(place, Problem("files.unknown_tile_like", word=shown(value), like=like))
    raise at(place, Problem("files.unknown_tile", word=shown(value)))


def _tiles(value: Any, place: str) -> list[str]:
    # A longer list names some tile twice, which the rules will point out.
    return _each(_tile, _of_kind(list, value, place)[: len(SQUARES) + 1], place)


def _dice(value: Any, place: str) -> list[Color]:
    if (count := len(_of_kind(list, value, place))) > MAX_DICE:
        raise at(place, Refused(InvalidPosition("too_many_dice", count=count, limit=MAX_DICE)))
    return _each(partial(_choice, COLORS), value, place)


def _goods(value: Any, place: str) -> dict[str, list[Color]]:
    goods: dict[str, list[Color]] = {}
    for name, dice in _of_kind(dict, value, place).items():
        world = _tile(name, place)
        if world in goods:
            raise at(place, Problem("files.key_twice", key=world))
        goods[world] = _dice([] if dice is None else dice, f"{place}.{world}")
    return goods


def _players(read: Callable[[Any, str], _Item], value: Any, place: str) -> list[_Item]:
    try:
        check_player_count(len(_of_kind(list, value, place)))
    except InvalidPosition as refusal:
        refusal.facts["place"] = place
        raise Refused(refusal) from refusal
    return _each(read, value, place)


def _moves(value: Any, place: str) -> list[str]:
    if len(_of_kind(list, value, place)) > MAX_MOVES:
        raise at(place, Problem("files.too_many_moves", n=len(value), limit=MAX_MOVES))
    return [move for move in _each(partial(_of_kind, str), value, place) if move.strip()]


def _version(known: int, value: Any, place: str) -> int:
    version = _number(value, place)
    if version > known:
        raise Problem("files.newer", key=place, version=version, known=known)
    if version < 1:
        raise at(place, Problem("files.no_such_version", version=version))
    return version


def _ledger(value: Any, place: str) -> Ledger:
    try:
        return msgspec.convert(value, Ledger)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise at(place, Problem("files.plain", text=shown(error, 200))) from error


_PLAYER_KEYS: Final[dict[str, Callable[[Any, str], Any]]] = {
    "name": _name,
    **dict.fromkeys(("credits", "vp"), _number),
    **dict.fromkeys(("pool", "population", "developers", "settlers"), _dice),
    **dict.fromkeys(("developments", "worlds", "influence"), _tiles),
    "goods": _goods,
}


class Scenario:
    """What a save or a scenario says. Its `moves` have yet to be played on its `record`."""

    def __init__(self, value: Any) -> None:
        if type(value) is not dict:
            check_depth(value)
            raise Problem("files.not_a_game")
        self.warnings: list[Problem] = []
        self._misspelled: dict[str, str] = {}
        """The unknown keys that look like known ones, by the place of the known one."""
        keys = self._keys(value, "", _KEYS)

        def given(key: str, read: Callable[[Any, str], _Item]) -> _Item | None:
            return read(keys[key], key) if key in keys else None

        # A newer format may have another kind of start, and is to be refused as newer.
        if "players" in keys or "position" in keys or type(keys.get("format")) is int:
            self.format = given("format", partial(_version, FORMAT_VERSION))
            rules = given("rules", partial(_version, RULES_VERSION))
            # A save that names no rules is from before there were others.
            self.rules = rules or (1 if self.format else RULES_VERSION)
        start = self._start(keys)
        self._count = len(start.players if isinstance(start, Position) else start)
        self.moves = given("moves", _moves) or []
        self.is_example = given("example", partial(_of_kind, bool))
        self.seats = self._seats(keys.get("seats", ["human"] * self._count), "seats")
        self.options = self._options(keys.get("options", {}))
        self.seed = given("seed", _seed)
        self.practice = given("practice", partial(_choice, get_args(PracticeReason)))
        self.stood_in = _each(_number, keys.get("stood_in", []), "stood_in")
        resignations = self._resignations(keys.get("resigned", []), "resigned")
        self.ledger = given("forum", _ledger)
        check_depth(value)
        self.seat = given("seat", self._seat)
        self.snapshot = keys.get("snapshot")
        """As the file has it: it is only ever compared."""
        self.kept = {
            k: v for k, v in value.items() if k.strip().casefold() not in Save.__struct_fields__
        }
        """Keys that mean nothing to the game."""
        try:
            self.record = Record(start, resignations=resignations)
        except InvalidPosition as refusal:
            place = refusal.facts.pop("place")
            raise at(f"position.{place}", Refused(refusal)) from refusal

    def _keys(self, value: Any, place: str, known: Collection[str]) -> dict[str, Any]:
        """An object's known keys. A `null` is as good as no key."""
        found: dict[str, Any] = {}
        for key, item in _of_kind(dict, value, place).items():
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
            self._misspelled[f"{place}.{like}".lstrip(".")] = key
            self._warn(place, Problem("files.unknown_key_like", key=shown(key), like=like))
        else:
            self._warn(place, Problem("files.unknown_key", key=shown(key)))

    def _missing(self, problem: Problem, *places: str) -> Problem:
        """A complaint of a missing key, with the misspelling that explains it."""
        for place in places:
            if key := self._misspelled.get(place):
                like = place.rpartition(".")[2]
                return Problem("files.misspelled", problem=problem, key=shown(key), like=like)
        return problem

    def _start(self, keys: dict[str, Any]) -> Position | list[str]:
        if "position" in keys:
            position = self._position(keys["position"])
            names = [player.name for player in position.players]
            if keys.get("players", names) != names:
                raise Problem("files.two_starts")
            return position
        if "players" not in keys:
            raise self._missing(Problem("files.not_a_game"), "players", "position")
        return _players(_name, keys["players"], "players")

    def _position(self, value: Any) -> Position:
        keys = self._keys(value, "position", Position.__struct_fields__)
        if "players" not in keys:
            raise at("position", self._missing(Problem("files.no_players"), "position.players"))
        return Position(
            round=_number(keys.get("round", 1), "position.round"),
            players=_players(self._player, keys["players"], "position.players"),
        )

    def _player(self, value: Any, place: str) -> PlayerPosition:
        keys = self._keys(value, place, _PLAYER_KEYS)
        if not keys.get("pool"):
            empty = Refused(InvalidPosition("empty_pool"))
            raise at(f"{place}.pool", self._missing(empty, f"{place}.pool"))
        return PlayerPosition(**{k: _PLAYER_KEYS[k](v, f"{place}.{k}") for k, v in keys.items()})

    def _options(self, value: Any) -> Options:
        keys = self._keys(value, "options", Options.__struct_fields__)
        return Options(
            _choice(get_args(DrawRule), keys.get("draw", "d55"), "options.draw"),
            _choice(("auto", "manual"), keys.get("dice", "auto"), "options.dice"),
        )

    def _seats(self, value: Any, place: str) -> list[PlayerKind]:
        if len(_of_kind(list, value, place)) != self._count:
            raise at(place, Problem("files.seat_count", n=len(value), count=self._count))
        return _each(partial(_choice, _PLAYER_KINDS), value, place)

    def _seat(self, value: Any, place: str) -> int:
        if not 1 <= (seat := _number(value, place)) <= self._count:
            raise at(place, Problem("files.no_such_seat", seat=seat, count=self._count))
        return seat - 1

    def _resignation(self, value: Any, place: str) -> Resignation:
        """Its round follows from its move, and is there only to be read."""
        keys = self._keys(value, place, SavedResignation.__struct_fields__)
        return Resignation(
            seat=self._seat(keys.get("seat"), f"{place}.seat"),
            move=_number(keys.get("move"), f"{place}.move"),
            forfeited=_of_kind(bool, keys.get("forfeited", False), f"{place}.forfeited"),
        )

    def _resignations(self, value: Any, place: str) -> list[Resignation]:
        found = _each(self._resignation, value, place)
        if len({resignation.seat for resignation in found}) < len(found):
            raise at(place, Problem("files.resigns_twice"))
        return sorted(found, key=lambda resignation: resignation.move)
