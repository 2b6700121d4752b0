"""Seats that a bot plays while their players are away, and seats that change hands."""

from msgspec import structs

from rftg_core import bots
from rftg_core.chance import chance_due, chance_move
from rftg_core.position import Position
from rftg_core.record import Record
from rftg_tui.forum.timing import next_round_of
from rftg_tui.game.ledger import Handover, Pending, StandIn
from rftg_tui.game.table import STAND_IN, Table, fresh_seed
from rftg_tui.text.catalogue import Problem
from rftg_tui.text.names import player_names
from rftg_tui.text.safe import MAX_NAME


def stand_in_at(table: Table, pending: Pending, seat: int) -> StandIn | None:
    playing = (bot for bot in pending.stand_ins if bot.plays_in(table.state.round))
    return next((bot for bot in playing if bot.seat == seat), None)


def play_for_the_absent(table: Table, pending: Pending) -> bool:
    """Make one roll or decision for an absent player, if the game waits for one."""
    away = {bot.seat: bot.level for bot in pending.stand_ins if bot.plays_in(table.state.round)}
    if not away:
        return False
    table.seed = table.seed or fresh_seed()
    for seat in chance_due(table.state):
        if seat in away:
            table.play(chance_move(table.state, seat, table.seed, table.options.draw))
            return True
    table.stand_ins = away
    try:
        turn = table.bot_turn()
        if turn:
            table.play(bots.decide(*turn))
    finally:
        table.stand_ins = {}
    return turn is not None


def rename(table: Table, seat: int, name: str) -> None:
    start = table.record.start
    if isinstance(start, Position):
        players = list(start.players)
        players[seat] = structs.replace(players[seat], name=name)
        start = structs.replace(start, players=players)
    else:
        start = [name if at == seat else old for at, old in enumerate(start)]
    table.record = Record(start, table.record.moves, table.record.resignations)


def withdraw_resignation(table: Table, seat: int) -> None:
    record = table.record
    others = [one for one in record.resignations if one.seat != seat]
    table.record = Record(record.start, record.moves, others)


def hand_over(table: Table, pending: Pending, handover: Handover) -> None:
    """Give a seat to a bot, back to its player or to a new player, or resign it."""
    seat = handover.seat
    state = table.state
    if table.over:
        raise Problem("forum.over")
    if seat not in table.people:
        raise Problem("forum.bot_seat")
    if table.has_resigned(seat):
        raise Problem("posts.resigned", name=player_names(state)[seat])
    if not (
        handover.level or handover.name or handover.resigns or stand_in_at(table, pending, seat)
    ):
        raise Problem("forum.seat.not_away", name=player_names(state)[seat])
    pending.stand_ins[:] = [bot for bot in pending.stand_ins if bot.seat != seat]
    if handover.resigns:
        # The table decides for such a seat, but with manual dice only a stand-in rolls for it.
        pending.stand_ins.append(StandIn(seat, STAND_IN))
        pending.kept[:] = [order for order in pending.kept if order.seat != seat]
        pending.plans[:] = [plan for plan in pending.plans if plan.seat != seat]
        table.resign(seat)
    elif handover.level:
        first = next_round_of(state, seat)
        until = first + handover.rounds - 1 if handover.rounds else None
        pending.stand_ins.append(StandIn(seat, handover.level, until))
    elif handover.name:
        others = [name for at, name in enumerate(table.record.names) if at != seat]
        if len(handover.name) > MAX_NAME:
            raise Problem("seating.long_name", name=handover.name[:MAX_NAME], limit=MAX_NAME)
        if handover.name.casefold() in map(str.casefold, others):
            raise Problem("seating.same_name", name=handover.name)
        rename(table, seat, handover.name)
