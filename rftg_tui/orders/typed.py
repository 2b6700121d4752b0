"""A move typed at the table, in the notation or as a player would post it."""

from collections.abc import Sequence
from random import Random

from rftg_core.engine import forced_move, play
from rftg_core.errors import Refusal
from rftg_core.moves import Move
from rftg_core.state import State
from rftg_core.view import View, imagine
from rftg_tui.orders.order import Order
from rftg_tui.orders.phrasing import with_advice
from rftg_tui.orders.reading import read_post
from rftg_tui.orders.refusing import NotAnOrder, Unreadable
from rftg_tui.orders.resolving import is_due, resolve_all
from rftg_tui.orders.tokens import raw_words
from rftg_tui.text.catalogue import Problem

__all__ = ["NotAnOrder", "typed_moves"]

# On a server everyone waits while a line is read, and a word that is new costs the most.
MAX_WORDS = 100
MAX_DIFFERENT_WORDS = 40
MAX_MOVES = 30


def check_length(text: str) -> None:
    words = raw_words(text)
    if len(words) > MAX_WORDS or len(set(words)) > MAX_DIFFERENT_WORDS:
        raise Problem("orders.many_words", limit=MAX_WORDS, different=MAX_DIFFERENT_WORDS)


def _orders(text: str, view: View) -> list[Order]:
    check_length(text)
    try:
        orders = read_post(text, view, view.seat, only=True, most_orders=MAX_MOVES).orders
    except Unreadable as unreadable:
        cause = unreadable.faults[0].cause
        if not isinstance(cause, NotAnOrder):
            raise with_advice(cause, view, view.seat) from None
        orders = []
    if not orders:
        advised = with_advice(Problem("orders.not_a_move"), view, view.seat)
        raise NotAnOrder(advised.key, **advised.values)
    return orders


def _moves_for(order: Order, later: Sequence[Order], state: State, view: View) -> list[Move]:
    """Play an order on the imagined state, after any moves with no alternative before it."""
    if order.when or order.round not in (0, view.round):
        raise Problem("orders.not_now")
    if order.verb == "roll" and view.me.rolled:
        if order.roll != view.me.rolled:
            raise Problem("orders.other_faces")
        return []
    played = []
    while not is_due(order, state) or state.round != view.round:
        forced = forced_move(state, view.seat)
        if forced is None or state.step != view.step:
            raise Problem("orders.not_now")
        play(state, forced)
        played.append(forced)
    moves = resolve_all(order, state, later)
    for move in moves:
        play(state, move)
    return played + moves


def typed_moves(text: str, view: View) -> list[Move]:
    """The moves that a seat's text means, at least one, or a `Problem` that says why none."""
    orders = _orders(text, view)
    # What is hidden from a seat has no bearing on which of its own moves are legal.
    state = imagine(view, Random(0))
    moves: list[Move] = []
    try:
        for at, order in enumerate(orders):
            moves += _moves_for(order, orders[at + 1 :], state, view)
        if not moves:
            raise Problem("orders.not_now")
    except (Problem, Refusal) as cause:
        raise with_advice(cause, view, view.seat) from None
    return moves
