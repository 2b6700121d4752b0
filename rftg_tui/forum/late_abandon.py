"""An abandonment that comes in a later post than its scout, as the Russian rules allow.

The engine wants a scout's abandonments before its draws. So the scout is played again with them,
and the moves since then after it, provided that every tile already drawn stays the same.
"""

from collections.abc import Sequence

from msgspec import structs

from rftg_core.chance import chance_move
from rftg_core.errors import Refusal
from rftg_core.events import Drew
from rftg_core.moves import Draw, Move, Scout, Stock
from rftg_core.record import Entry
from rftg_tui.game.ledger import Pending
from rftg_tui.game.table import Table
from rftg_tui.orders.order import Order
from rftg_tui.orders.phrasing import in_words
from rftg_tui.orders.refusing import AtLine
from rftg_tui.orders.resolving import resolve
from rftg_tui.text.catalogue import Problem


def find_scout(table: Table, orders: Sequence[Order]) -> int | None:
    """The index of the played scout that the post's abandonment belongs to, if it does."""
    lone = [order for order in orders if order.intent == "abandon" and not order.when]
    state = table.state
    if (
        len(lone) != 1
        or state.step != "explore"
        or state.explore_closed
        or state.drawing is not None
    ):
        return None
    order = lone[0]
    rolls = [o for o in orders if o.verb == "draw" and o.seat == order.seat]
    by_hand = table.options.dice == "manual"
    player = state.players[order.seat]
    if len(rolls) != (len(order.tiles) if by_hand else 0) or not (by_hand or not player.explore):
        return None
    for index in range(len(table.record) - 1, -1, -1):
        entry = table.record.entries[index]
        if entry.step != "explore" or index in table.stood_in:
            break
        if entry.move.seat == order.seat and isinstance(entry.move, Stock | Scout):
            same_die = isinstance(entry.move, Scout) and order.dice in ((), (entry.move.color,))
            return index if same_die else None
    return None


def _tiles(entries: Sequence[Entry]) -> list[int]:
    return [event.number for entry in entries for event in entry.events if isinstance(event, Drew)]


def abandon_late(
    table: Table, index: int, orders: Sequence[Order], pending: Pending
) -> list[Order]:
    """Play the scout at `index` again, and return the post's other orders."""
    record = table.record
    order = next(order for order in orders if order.intent == "abandon")
    rolls = [o for o in orders if o.verb == "draw" and o.seat == order.seat]
    scout, *later = record.entries[index:]
    assert isinstance(scout.move, Scout)
    drawn = next((at for at, e in enumerate(later) if not isinstance(e.move, Draw)), len(later))
    tiles = (*((tile,) for tile in scout.move.abandon), *order.tiles)
    table.rewind(index)
    try:
        record.play(
            resolve(structs.replace(order, dice=(scout.move.color,), tiles=tiles), record.state)
        )
        moves: list[Move] = [entry.move for entry in later[:drawn]]
        for move in moves + [Draw(order.seat, roll.numbers[0]) for roll in rolls]:
            record.play(move)
        while record.state.drawing is not None:
            record.play(chance_move(record.state, order.seat, table.seed or "", table.options.draw))
        resumed = len(record)
        for entry in later[drawn:]:
            record.play(entry.move)
    except (Problem, Refusal) as cause:
        raise AtLine(order.lines, order.text, in_words(cause)) from None
    if _tiles(record.entries[resumed:]) != _tiles(later[drawn:]):
        raise AtLine(order.lines, order.text, Problem("forum.tiles_would_change"))
    added = resumed - index - 1 - drawn
    pending.unasked[:] = [at + added if at > index else at for at in pending.unasked]
    # What is placed before the abandonment is written can only be a tile that was drawn before.
    earlier = orders[: orders.index(order)]
    return [
        structs.replace(other, oldest=True) if other in earlier and other.names_no_tile else other
        for other in orders
        if other is not order and other not in rolls
    ]
