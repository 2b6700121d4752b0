"""From JSON as people type it to a `Save`, with a place and a cause for whatever is wrong."""

from collections.abc import Callable, Collection
from functools import partial
from typing import Any, Final, NamedTuple, get_args

import msgspec
from msgspec import UNSET, UnsetType

from rftg_core.bots import LEVELS
from rftg_core.chance import DrawRule
from rftg_core.errors import InvalidPosition
from rftg_core.position import PlayerPosition, Position
from rftg_core.record import RULES_VERSION
from rftg_tui.game.ledger import Ledger
from rftg_tui.game.seats import PlayerKind
from rftg_tui.game.table import Options, PracticeReason
from rftg_tui.saves.documents import MAX_MOVES, check_depth
from rftg_tui.saves.format import FORMAT_VERSION, Save, SavedResignation
from rftg_tui.saves.values import (
    as_choice,
    as_dice,
    as_goods,
    as_name,
    as_number,
    as_text,
    as_tiles,
    each,
    of_kind,
    one_a_seat,
    wrong_kind,
)
from rftg_tui.text.catalogue import Problem
from rftg_tui.text.problems import Refused, at, likely
from rftg_tui.text.safe import shown

_MAX_WARNINGS: Final = 20
_OWNERS_KEYS: Final = ("title", "expect", "$schema")
_RECORDS_KEYS: Final = ("ended", "unrecorded")
_KEYS: Final = (*Save.__struct_fields__, "seat", *_OWNERS_KEYS, *_RECORDS_KEYS)
_PLAYER_KINDS: Final[tuple[PlayerKind, ...]] = ("human", *LEVELS)


class Scenario(NamedTuple):
    save: Save
    snapshot: Any
    """As the file has it: it is only ever compared."""
    seat: int | None
    kept: dict[str, Any]
    """Keys that mean nothing to the program."""
    warnings: list[Problem]


def _moves(value: Any) -> list[str]:
    if len(of_kind(value, list, "moves")) > MAX_MOVES:
        raise at("moves", Problem("files.too_many_moves", n=len(value), limit=MAX_MOVES))
    for index, move in enumerate(value):
        if type(move) is not str:
            raise wrong_kind(move, "text", f"moves[{index}]")
    return [move for move in value if move.strip()]


def _version(keys: dict[str, Any], key: str, known: int) -> int | UnsetType:
    if keys.get(key) is None:
        return UNSET
    version = as_number(keys[key], key)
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
    "name": as_name,
    **dict.fromkeys(("credits", "vp"), as_number),
    **dict.fromkeys(("pool", "population", "developers", "settlers"), as_dice),
    **dict.fromkeys(("developments", "worlds", "influence"), as_tiles),
    "goods": as_goods,
}


class _Reader:
    def __init__(self) -> None:
        self.warnings: list[Problem] = []
        self.misspelled: dict[str, str] = {}
        """The unknown keys that look like known ones, by the place of the known one."""

    def keys(self, value: Any, place: str, known: Collection[str]) -> dict[str, Any]:
        """An object's known keys. A `null` is as good as no key."""
        found: dict[str, Any] = {}
        for key, item in of_kind(value, dict, place).items():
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
        keys = self.keys(value, "position", Position.__struct_fields__)
        place = "position.players"
        if "players" not in keys:
            raise at("position", self.missing(Problem("files.no_players"), place))
        return Position(
            round=as_number(keys.get("round", 1), "position.round"),
            players=each(one_a_seat(keys["players"], place), place, self.player),
        )

    def options(self, value: Any) -> Options:
        keys = self.keys(value, "options", Options.__struct_fields__)
        return Options(
            as_choice(keys.get("draw", "d55"), "options.draw", get_args(DrawRule)),
            as_choice(keys.get("dice", "auto"), "options.dice", ("auto", "manual")),
        )

    def resignation(self, value: Any, place: str, count: int) -> SavedResignation:
        """Its round follows from its move, and is there only to be read."""
        keys = self.keys(value, place, SavedResignation.__struct_fields__)
        return SavedResignation(
            seat=_seat(keys.get("seat"), count, f"{place}.seat") + 1,
            move=as_number(keys.get("move"), f"{place}.move"),
            forfeited=of_kind(keys.get("forfeited", False), bool, f"{place}.forfeited"),
        )

    def resignations(self, value: Any, count: int) -> list[SavedResignation]:
        found = each(value, "resigned", partial(self.resignation, count=count))
        if len({resignation.seat for resignation in found}) < len(found):
            raise at("resigned", Problem("files.resigns_twice"))
        return sorted(found, key=lambda resignation: resignation.move)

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
        save.players = each(one_a_seat(keys["players"], "players"), "players", as_name)
        return len(save.players)


def _seats(value: Any, count: int) -> list[PlayerKind]:
    if len(of_kind(value, list, "seats")) != count:
        raise at("seats", Problem("files.seat_count", n=len(value), count=count))
    return each(
        value, "seats", lambda player_kind, place: as_choice(player_kind, place, _PLAYER_KINDS)
    )


def _seat(value: Any, count: int, place: str = "seat") -> int:
    if not 1 <= (seat := as_number(value, place)) <= count:
        raise at(place, Problem("files.no_such_seat", seat=seat, count=count))
    return seat - 1


def read_scenario(value: Any) -> Scenario:
    if type(value) is not dict:
        check_depth(value)
        raise Problem("files.not_a_game")
    reader = _Reader()
    keys = reader.keys(value, "", _KEYS)
    save = Save()
    if "players" in keys or "position" in keys or type(keys.get("format")) is int:
        save.format = _version(keys, "format", FORMAT_VERSION)
        # A save that names no rules is from before there were others.
        save.rules = _version(keys, "rules", RULES_VERSION) or (1 if save.format else RULES_VERSION)
    count = reader.start(keys, save)
    save.moves = _moves(keys.get("moves", []))
    save.example = of_kind(keys.get("example", False), bool, "example")
    if "seats" in keys:
        save.seats = _seats(keys["seats"], count)
    if "options" in keys:
        save.options = reader.options(keys["options"])
    if "seed" in keys:
        seed = keys["seed"]
        save.seed = str(seed) if type(seed) is int else as_text(seed, "seed")
    if "practice" in keys:
        save.practice = as_choice(keys["practice"], "practice", get_args(PracticeReason))
    if "stood_in" in keys:
        save.stood_in = each(keys["stood_in"], "stood_in", as_number)
    if "resigned" in keys:
        save.resigned = reader.resignations(keys["resigned"], count)
    if "forum" in keys:
        save.forum = _ledger(keys["forum"])
    check_depth(value)
    seat = _seat(keys["seat"], count) if "seat" in keys else None
    kept = {k: v for k, v in value.items() if k.strip().casefold() not in Save.__struct_fields__}
    return Scenario(save, keys.get("snapshot"), seat, kept, reader.warnings)
