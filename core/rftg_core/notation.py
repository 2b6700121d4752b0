"""Moves as text. Reading forgives case, spacing, and a tile's name in place of its id."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import TypeVar

from rftg_core import moves
from rftg_core.dice import COLORS, FACE_NAMES, PHASES, Color, Dice, handful, in_order
from rftg_core.errors import UnreadableMove
from rftg_core.moves import TABLE, Move
from rftg_core.state import DICE_ZONES
from rftg_core.tiles import SQUARES

_Word = TypeVar("_Word", bound=str)


def _split(text: str) -> list[str]:
    plain = re.sub(r"['’`]", "", text.casefold())
    return re.findall(r"(?<![\w-])-\d+|[^\W_]+|[^\s\w,.:;\"«»“”\-‐‑–—]", plain)


_BY_WORDS = {
    tuple(_split(spelling)): square.id
    for square in SQUARES.values()
    for spelling in (square.id, square.name)
}
_LONGEST_NAME = max(map(len, _BY_WORDS))


def find_square(text: str) -> str | None:
    """The id of the square with this id or English name, however it is cased and spaced."""
    return text if text in SQUARES else _BY_WORDS.get(tuple(_split(text)))


class _Words:
    def __init__(self, text: str) -> None:
        self._words = _split(text)
        self._at = 0

    def peek(self) -> str:
        return self._words[self._at] if self._at < len(self._words) else ""

    def take(self, word: str) -> bool:
        found = self.peek() == word
        self._at += found
        return found

    def refuse(self, expected: str) -> UnreadableMove:
        if not self.peek():
            return UnreadableMove("missing_word", expected=expected)
        shown = self._words[self._at : self._at + (3 if expected in ("tile", "zone") else 1)]
        return UnreadableMove("unknown_word", expected=expected, word=" ".join(shown)[:40])

    def one_of(self, words: tuple[_Word, ...], expected: str) -> _Word:
        for word in words:
            if self.take(word):
                return word
        raise self.refuse(expected)

    def number(self) -> int:
        word = self.peek()
        if not re.fullmatch(r"-?[0-9]{1,9}", word):
            raise self.refuse("number")
        self._at += 1
        return int(word)

    def color(self) -> Color:
        return self.one_of(COLORS, "color")

    def dice(self, *until: str) -> Dice:
        colors = []
        while self.peek() and self.peek() not in until:
            colors.append(self.color())
        return handful(colors)

    def tile(self, expected: str = "tile") -> str:
        for length in range(min(_LONGEST_NAME, len(self._words) - self._at), 0, -1):
            if tile := _BY_WORDS.get(tuple(self._words[self._at : self._at + length])):
                self._at += length
                return tile
        raise self.refuse(expected)

    def zone(self) -> str:
        return self.one_of(DICE_ZONES, "zone") if self.peek() in DICE_ZONES else self.tile("zone")


def _roll(seat: int, words: _Words) -> Move:
    dice = []
    while words.peek():
        dice.append((words.color(), words.one_of(FACE_NAMES, "face")))
    return moves.RollDice(seat, in_order(dice))


def _assign(seat: int, words: _Words) -> Move:
    selected = words.one_of(PHASES, "phase")
    laid: dict[str, list[Color]] = {spot: [] for spot in (*PHASES, "dictate")}
    while words.peek():
        spot = words.one_of(tuple(laid), "phase")
        laid[spot] += words.dice(*laid)
    phases = tuple(handful(laid[phase]) for phase in PHASES)
    return moves.Assign(seat, selected, phases, handful(laid["dictate"]))


def _scout(seat: int, words: _Words) -> Move:
    color, tiles = words.color(), []
    if words.take("abandon"):
        tiles.append(words.tile())
        while words.peek():
            tiles.append(words.tile())
    return moves.Scout(seat, color, tuple(tiles))


_READERS: dict[str, Callable[[int, _Words], Move]] = {
    "deal": lambda seat, w: moves.Deal(seat, w.number(), w.tile(), (w.number(), w.number())),
    "roll": _roll,
    "extra": lambda seat, w: moves.Extra(seat, w.one_of(FACE_NAMES, "face")),
    "draw": lambda seat, w: moves.Draw(seat, w.number()),
    "start": lambda seat, w: moves.Start(seat, w.tile()),
    "assign": _assign,
    "stock": lambda seat, w: moves.Stock(seat, w.color()),
    "scout": _scout,
    "place": lambda seat, w: moves.Place(seat, w.tile(), w.take("top")),
    "lift": lambda seat, w: moves.Lift(seat, w.tile()),
    "done": lambda seat, w: moves.Done(seat),
    "build": lambda seat, w: moves.Build(seat, w.dice("keep"), w.dice() if w.take("keep") else ()),
    "remove": lambda seat, w: moves.Remove(seat, w.zone(), w.color()),
    "produce": lambda seat, w: moves.Produce(seat, w.color(), w.tile()),
    "trade": lambda seat, w: moves.Trade(seat, w.color(), w.tile(), w.color(), w.take("bank")),
    "consume": lambda seat, w: moves.Consume(seat, w.color(), w.tile(), w.color()),
    "recall": lambda seat, w: moves.Recall(seat, w.zone(), w.color()),
    "recruit": lambda seat, w: moves.Recruit(seat, w.dice()),
}
VERBS = tuple(_READERS)
MAX_MOVE_LENGTH = 4000


def parse_move(text: str, seat: int | None = None) -> Move:
    """Read `SEAT: VERB WORDS`. With `seat` given, the text may leave its own out."""
    if len(text) > MAX_MOVE_LENGTH:
        raise UnreadableMove("move_too_long", limit=MAX_MOVE_LENGTH)
    return _parse(text, seat)


@lru_cache(maxsize=1 << 10)
def _parse(text: str, seat: int | None) -> Move:
    words = _Words(text)
    if words.take("table"):
        seat = TABLE
    elif re.fullmatch(r"[1-9][0-9]?", words.peek()):
        seat = words.number() - 1
    elif seat is None:
        raise words.refuse("seat")
    elif words.peek() == "extra":
        seat = TABLE
    verb = words.one_of(VERBS, "verb")
    if (verb == "extra") != (seat == TABLE):
        raise UnreadableMove("table_rolls_extra")
    move = _READERS[verb](seat, words)
    if words.peek():
        raise words.refuse("end")
    return move


def _spelled(move: Move) -> list[object]:
    match move:
        case moves.Deal():
            return ["deal", move.faction, move.home, *move.rolls]
        case moves.RollDice():
            return ["roll", *(f"{color}:{face}" for color, face in move.dice)]
        case moves.Assign():
            parts = [" ".join((spot, *dice)) for spot, dice in move.by_spot().items() if dice]
            return ["assign", ", ".join((move.selected, *parts))]
        case moves.Scout():
            return ["scout", move.color, *(("abandon", *move.abandon) if move.abandon else ())]
        case moves.Place():
            return ["place", move.tile, *(("top",) if move.top else ())]
        case moves.Build():
            return ["build", *move.dice, *(("keep", *move.keep) if move.keep else ())]
        case moves.Trade():
            bank = ("bank",) if move.bank else ()
            return ["trade", move.shipper, move.world, move.good, *bank]
        case moves.Recruit():
            return ["recruit", *move.dice]
        case _:
            fields = [getattr(move, name) for name in move.__struct_fields__[1:]]
            return [type(move).__name__.lower(), *fields]


def format_move(move: Move) -> str:
    seat = "table" if move.seat == TABLE else move.seat + 1
    return f"{seat}: {' '.join(map(str, _spelled(move)))}"
