"""An order in words that can be typed back, to show how it was understood."""

from collections.abc import Iterator

from rftg_core.state import Player
from rftg_core.tiles import SQUARES
from rftg_tui.orders.grammar import ANY_DEVELOPMENT
from rftg_tui.orders.order import Condition, Order
from rftg_tui.orders.phrasing import counted, quoted_tile, typed_form
from rftg_tui.text.catalogue import Translator
from rftg_tui.text.names import color_name, listed, phase_name

_MOST_NAMED = 4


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
