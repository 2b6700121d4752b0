"""Moves in the words that a player may type, and what a seat may do now."""

from collections.abc import Callable, Iterable
from itertools import islice

from rftg_core import moves
from rftg_core.dice import PHASES, Dice, Roll, distinct
from rftg_core.engine import legal_moves
from rftg_core.errors import Refusal
from rftg_core.moves import TABLE, Move
from rftg_core.notation import format_move
from rftg_core.state import DICE_ZONES, Board
from rftg_tui.text.catalogue import Problem, Translator
from rftg_tui.text.names import color_name, die_letter, phase_name, player_names, tile_name
from rftg_tui.text.problems import Refused

_MOST_LISTED = 8


class Phrase(Problem):
    """A part of a message that is put into words once the reader's language is known."""

    def __init__(self, say: Callable[[Translator], str]) -> None:
        super().__init__("")
        self._say = say

    def describe(self, t: Translator) -> str:
        return self._say(t)


def counted(t: Translator, dice: Dice) -> str:
    """Such as `5W, 2R`."""
    counts = (f"{dice.count(color)}{die_letter(t, color)}" for color in distinct(dice))
    return ", ".join(counts) or t("names.none")


def rolled(t: Translator, dice: Roll) -> str:
    return ", ".join(f"{color_name(t, color)} {t(f'orders.face.{face}')}" for color, face in dice)


def _translated(t: Translator, name: str, value: object) -> str:
    """One field of a move, by its name."""
    match value:
        case bool():
            return t(f"orders.say.{name}") if value else ""
        case str() if name in ("color", "shipper", "good"):
            return color_name(t, value)
        case str() if name == "face":
            return phase_name(t, value)
        case str() if value in DICE_ZONES:
            return t(f"orders.zone.{value}")
        case str():
            return t("orders.say.tile", name=tile_name(t, value))
        case tuple() if name == "abandon" and value:
            return t("orders.say.abandon", tiles=", ".join(_translated(t, "", v) for v in value))
        case tuple() if name == "rolls":
            return " ".join(map(str, value))
        case tuple() if name == "keep" and value:
            return t("orders.say.keep", dice=counted(t, value))
        case tuple():
            return counted(t, value) if value else ""
    return str(value)


def typed_form(t: Translator, move: Move) -> str:
    """A move as it can be typed back, without its seat: in English, the notation."""
    notation = format_move(move).partition(": ")[2]
    if t.language == "en":
        return notation
    if isinstance(move, moves.RollDice):
        parts = [rolled(t, move.dice)]
    elif isinstance(move, moves.Assign):
        spots = zip((*PHASES, "dictate"), (*move.phases, move.dictators), strict=True)
        laid = (f"{phase_name(t, spot)} {counted(t, dice)}" for spot, dice in spots if dice)
        parts = [", ".join((phase_name(t, move.selected), *laid))]
    else:
        parts = [_translated(t, name, getattr(move, name)) for name in move.__struct_fields__[1:]]
    return " ".join(filter(None, (t(f"orders.verb.{notation.split()[0]}"), *parts)))


def choices(options: Iterable[Move]) -> Phrase:
    first = list(islice(options, _MOST_LISTED + 1))

    def say(t: Translator) -> str:
        more = [t("orders.and_more")] if len(first) > _MOST_LISTED else []
        return " | ".join([typed_form(t, move) for move in first[:_MOST_LISTED]] + more)

    return Phrase(say)


def what_is_legal(board: Board, seat: int) -> Problem:
    """What the game would take from a seat now, or whom it waits for instead."""
    if board.step == "over":
        return Problem("orders.legal.over")
    if board.step == "extra":
        return Problem("orders.legal.extra")
    names = player_names(board)
    player = None if seat == TABLE else board.players[seat]
    if player and board.step == "assign" and player.rolled:
        dice = player.rolled
        return Problem("orders.legal.assign", dice=Phrase(lambda t: rolled(t, dice)))
    if player is None or seat not in board.awaiting:
        return Problem("orders.legal.others", names=", ".join(names[s] for s in board.awaiting))
    if player.task == "roll":
        pool = player.pool
        return Problem("orders.legal.roll", dice=Phrase(lambda t: counted(t, pool)))
    if player.task in ("deal", "draw"):
        return Problem(f"orders.legal.{player.task}")
    return Problem("orders.legal.moves", moves=choices(legal_moves(board, seat)))


def with_advice(cause: Problem | Refusal, board: Board, seat: int) -> Problem:
    """A refusal's cause, followed by what would be legal."""
    if board.step == "over":
        return what_is_legal(board, seat)
    return Problem("orders.refusal", cause=in_words(cause), legal=what_is_legal(board, seat))


def in_words(cause: Problem | Refusal) -> Problem:
    return cause if isinstance(cause, Problem) else Refused(cause)
