"""Moves and orders in words that a player can type back, and what a seat may do now."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from copy import copy
from itertools import islice
from typing import Any

from msgspec import structs

from rftg_core import moves
from rftg_core.dice import Dice, Roll
from rftg_core.engine import legal_moves
from rftg_core.errors import Refusal
from rftg_core.moves import TABLE, Move
from rftg_core.notation import format_move
from rftg_core.phases.explore import stock_income
from rftg_core.phases.ship import consume_income, trade_income
from rftg_core.state import DICE_ZONES, Board, Player
from rftg_core.tiles import SQUARES
from rftg_tui.orders.order import ANY_DEVELOPMENT, Condition, Order, verb_of
from rftg_tui.text.catalogue import Problem, Translator
from rftg_tui.text.names import color_name, dice_words, listed, phase_name, player_names, tile_name
from rftg_tui.text.problems import Refused

_MOST_LISTED = 8
_MOST_NAMED = 4


class Phrase(Problem):
    """A part of a message that is put into words once the reader's language is known."""

    def __init__(self, say: Callable[[Translator], str]) -> None:
        super().__init__("")
        self._say = say

    def describe(self, t: Translator) -> str:
        return self._say(t)


def counted(t: Translator, dice: Dice) -> str:
    """Such as `5 white, 2 red`. A lone die is just its color."""
    return color_name(t, dice[0]) if len(dice) == 1 else dice_words(t, dice)


def rolled(t: Translator, dice: Roll) -> str:
    return ", ".join(f"{color_name(t, color)} {t(f'orders.face.{face}')}" for color, face in dice)


def quoted_tile(t: Translator, tile: str) -> str:
    return t("orders.say.tile", name=tile_name(t, tile))


def tile_list(tiles: Sequence[str]) -> Phrase:
    return Phrase(lambda t: listed(t, (quoted_tile(t, tile) for tile in tiles), "or"))


def place_name(t: Translator, zone: str) -> str:
    """Where a die is taken from: one of `DICE_ZONES`, or a world."""
    if zone in DICE_ZONES:
        return t(f"orders.zone.{zone}")
    return t("orders.say.from_world", name=tile_name(t, zone))


def _field_text(t: Translator, name: str, value: Any) -> str:
    """One field of a move, by its name."""
    match name:
        case "color" | "shipper" | "good":
            return color_name(t, value)
        case "face" | "selected":
            return phase_name(t, value)
        case "zone":
            return place_name(t, value)
        case "home" | "development" | "tile" | "world":
            return quoted_tile(t, value)
        case "abandon" if value:
            tiles = ", ".join(quoted_tile(t, tile) for tile in value)
            return ", " + t("orders.say.abandon", tiles=tiles)
        case "keep" if value:
            return ", " + t("orders.say.keep", dice=counted(t, value))
        case "top" | "bank" if value:
            return " " + t(f"orders.say.{name}")
        case "dice" if value:
            return counted(t, value)
        case "rolls":
            return " ".join(map(str, value))
    return str(value or "")


def typed_form(t: Translator, move: Move) -> str:
    """A move as it is quickest typed, without its seat: in English, the notation."""
    return format_move(move).partition(": ")[2] if t.language == "en" else move_words(t, move)


def move_words(t: Translator, move: Move) -> str:
    """A move as a player would put it, in words that can be typed back."""
    if isinstance(move, moves.RollDice):
        values = {"dice": rolled(t, move.dice)}
    elif isinstance(move, moves.Assign):
        spots = move.by_spot().items()
        laid = (f"{phase_name(t, spot)} {counted(t, dice)}" for spot, dice in spots if dice)
        values = {"dice": ", ".join((phase_name(t, move.selected), *laid))}
    else:
        values = {name: _field_text(t, name, v) for name, v in structs.asdict(move).items()}
    if isinstance(move, moves.Stock | moves.Scout):
        values["color"] = t(f"orders.with_color.{move.color}")
    return t(f"orders.typed.{verb_of(type(move))}", **values).strip()


def payments(move: Move, player: Player) -> list[tuple[int, int]]:
    """The credits and the VP of the move itself, and then of each tile's bonus."""
    match move:
        case moves.Stock():
            return [(credits, 0) for _, credits in stock_income(player, move.color)]
        case moves.Trade():
            paid = [(credits, 0) for _, credits in trade_income(player, move.world)]
            return [*paid, (-1, 1)] if move.bank else paid
        case moves.Consume():
            income = consume_income(player, move.shipper, move.world, move.good)
            return [(credits, vp) for _, credits, vp in income]
        case moves.Recruit():
            return [(len(move.dice), 0)]
    return [(0, 0)]


def payout(t: Translator, player: Player, move: moves.Trade | moves.Consume) -> str:
    """Such as `+$4` or `+2 VP`, before the cap on credits."""
    credits, vp = map(sum, zip(*payments(move, player), strict=True))
    amounts = {"credits": credits, "vp": vp}
    return ", ".join("+" + t(f"names.{unit}", n=n) for unit, n in amounts.items() if n)


def choices(options: Iterable[Move], board: Board) -> Phrase:
    """The first few moves, with what each shipment pays."""
    first = list(islice(options, _MOST_LISTED + 1))
    # The game may have gone on by the time that this is put into words.
    players = [copy(player) for player in board.players]

    def option(t: Translator, move: Move) -> str:
        if isinstance(move, moves.Trade | moves.Consume):
            return f"{move_words(t, move)} ({payout(t, players[move.seat], move)})"
        return move_words(t, move)

    def say(t: Translator) -> str:
        more = [t("orders.and_more")] if len(first) > _MOST_LISTED else []
        return "; ".join([option(t, move) for move in first[:_MOST_LISTED]] + more)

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
        key = "orders.legal.relay" if player.layout else "orders.legal.assign"
        return Problem(key, dice=Phrase(lambda t: rolled(t, dice)))
    if player is None or seat not in board.awaiting:
        return Problem("orders.legal.others", names=", ".join(names[s] for s in board.awaiting))
    if player.task == "roll":
        pool = player.pool
        return Problem("orders.legal.roll", dice=Phrase(lambda t: counted(t, pool)))
    if player.task in ("deal", "draw"):
        return Problem(f"orders.legal.{player.task}")
    return Problem("orders.legal.moves", moves=choices(legal_moves(board, seat), board))


def with_advice(cause: Problem | Refusal, board: Board, seat: int) -> Problem:
    """A refusal's cause, followed by what would be legal."""
    if board.step == "over":
        return what_is_legal(board, seat)
    return Problem("orders.refusal", cause=in_words(cause), legal=what_is_legal(board, seat))


def in_words(cause: Problem | Refusal) -> Problem:
    return cause if isinstance(cause, Problem) else Refused(cause)


def _tile(t: Translator, named: tuple[str, ...], held: tuple[str, ...]) -> str:
    sides, colors = ({getattr(SQUARES[tile], key) for tile in named} for key in ("side", "color"))
    if len(named) > _MOST_NAMED and len(colors) == 1 and (color := colors.pop()):
        return t("orders.say.world_of_color", color=t(f"posts.color.{color}"))
    if len(named) >= len(ANY_DEVELOPMENT):
        return t(f"orders.say.{sides.pop()}")
    likely = [tile for tile in named if tile in held] or named[:_MOST_NAMED]
    return listed(t, (quoted_tile(t, tile) for tile in likely), "or")


def _details(t: Translator, order: Order, held: tuple[str, ...]) -> Iterator[str]:
    if order.every:
        yield t("orders.say.every")
    if order.dice and order.task == "ship":
        yield t("orders.say.shipper", color=color_name(t, order.dice[0]))
    elif order.dice:
        yield counted(t, order.dice)
    elif order.verb == "recruit" and order.count is not None:
        yield t("orders.say.count", n=order.count)
    if order.good:
        yield t("orders.say.good", color=color_name(t, order.good))
    if order.either:
        yield color_name(t, order.either)
    named = [tiles for tiles in order.tiles if order.verb != "start" or tiles != ANY_DEVELOPMENT]
    tiles = ", ".join(_tile(t, each, held) for each in named)
    yield from map(str, order.numbers[:1])
    yield t("orders.say.abandon", tiles=tiles) if tiles and order.verb == "scout" else tiles
    yield from map(str, order.numbers[1:])
    if order.zone:
        yield t(f"orders.zone.{order.zone}")
    if order.keep:
        yield t("orders.say.keep", dice=counted(t, order.keep))
    yield from (t(f"orders.say.{name}") for name in ("top", "bank") if getattr(order, name))


def condition_text(t: Translator, condition: Condition) -> str:
    terms = [t("orders.say.active", phase=phase_name(t, phase)) for phase in condition.active]
    terms += [t("orders.say.idle", phase=phase_name(t, phase)) for phase in condition.idle]
    return f" {t('names.or' if condition.either else 'names.and')} ".join(terms)


def order_text(t: Translator, order: Order, player: Player) -> str:
    """Of the squares that a name could mean, those that its player has are shown."""
    held = player.influence + player.developments + player.worlds
    if move := order.whole_move:
        return typed_form(t, move)
    verb = f"{phase_name(t, order.phase)}:" if order.phase else t(f"orders.verb.{order.verb}")
    if order.phase and not (order.dice or order.tiles):
        verb += f" {t('orders.verb.build')}"
    text = " ".join(filter(None, (verb, *_details(t, order, held))))
    if not order.when:
        return text
    conditions = f" {t('names.and')} ".join(condition_text(t, each) for each in order.when)
    return t("orders.say.when", conditions=conditions, order=text)
