"""Hand-made moments for the coach's tests. Their right answers do not depend on the weights."""

from pathlib import Path

from rftg_core import SQUARES, PlayerPosition, Position, parse_move, view_for
from rftg_core.record import Record
from rftg_tui.saves.opening import open_game


def saved(name, moves=None):
    """The first so many moves of a real game, on which an earlier coach went wrong."""
    record = open_game(Path(__file__).with_name("games") / f"{name}.json").table.record
    return Record(record.start, record.moves[:moves])


def game(*moves, rival=None, **me):
    players = [
        PlayerPosition("Vega", **me),
        PlayerPosition("Rigel", **{"pool": ["white"], **(rival or {})}),
    ]
    return Record(Position(players=players), map(parse_move, moves))


def in_phase(phase, dice, *moves, rival=None, **me):
    """Vega's whole pool is under the round's only phase, but for the rival's idle Produce."""
    roll = " ".join(f"{color}:{phase}" for color in dice)
    start = [f"1: roll {roll}", "2: roll white:produce", "2: assign produce, produce white"]
    start += [f"1: assign {phase}, {phase} {' '.join(dice)}", "table: extra produce"]
    return game(*start, *moves, rival=rival, pool=dice, **me)


def seen(record):
    return view_for(record.state, 0)


def last_shipment(*moves, vp=11, rival_vp=13):
    """The VP pool is empty. Consuming gives 3 VP, and trading none."""
    me = {"vp": vp, "influence": ["gem-world"], "goods": {"gem-world": ["blue"]}}
    rival = {"vp": rival_vp, "influence": ["fifth-column"]}
    return in_phase("ship", ["purple"], *moves, rival=rival, **me)


def thrown_away():
    """A whole game of one round, which Vega loses by trading."""
    return last_shipment("1: trade purple gem-world blue", "1: recruit purple blue", "2: recruit")


def secretive(under, drawn, roll):
    """The rival's secrets are a tile under a stack, a tile drawn, and an unrevealed layout."""
    rival = {"worlds": ["artist-colony", under], "developments": ["export-duties"]}
    moves = [
        *("1: roll white:explore white:settle", "2: roll white:explore"),
        *("2: assign explore, explore white", "1: assign settle, explore white, settle white"),
        *("table: extra ship", "2: scout white", f"2: draw {SQUARES[drawn].number}"),
        *(f"2: place {drawn}", "1: stock white", "1: recruit white", "2: recruit white"),
        *(f"2: roll white:{roll}", f"2: assign {roll}, {roll} white", "1: roll white:ship"),
    ]
    return game(*moves, pool=["white"] * 2, worlds=["gem-world"], rival=rival)
