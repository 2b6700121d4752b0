"""A move as a teacher would advise it: only what sets it apart from another."""

from collections import Counter
from collections.abc import Iterable
from typing import Final

from msgspec import structs

from rftg_core import moves
from rftg_core.coach.findings import Fact, Reason
from rftg_core.dice import PHASES, Color
from rftg_core.moves import Assign, Move, Place, Scout
from rftg_core.state import DICE_ZONES
from rftg_core.tiles import SQUARES, flipped
from rftg_tui.text.catalogue import Translator
from rftg_tui.text.moves import move_name
from rftg_tui.text.names import color_name, dice_words, listed, tile_name, zone_name

_OF_A_SIDE: Final = ("distance", "worth", "gift", "power", "fills_stack")


def _layout(t: Translator, move: Assign, other: Assign, premise: Fact | None) -> str:
    named = {phase: t(f"coach.phase.{phase}") for phase in PHASES}
    if premise and premise.phase == move.selected:
        return t("coach.advice.select_it")
    if premise:
        return t("coach.advice.select_only", phase=named[move.selected])
    if move.selected != other.selected:
        return t("coach.advice.select", phase=named[move.selected], other=named[other.selected])
    more = {phase: len(move.under(phase)) - len(other.under(phase)) for phase in PHASES}
    changed = sorted((phase for phase in PHASES if more[phase]), key=lambda phase: -more[phase])
    if len(changed) == 2 and not sum(more.values()):
        to, source = changed
        source_name = t(f"coach.from_phase.{source}")
        return t("coach.advice.move_dice", n=more[to], source=source_name, phase=named[to])
    if changed:
        phase = changed[0]
        count = len(move.under(phase))
        others = len(other.under(phase))
        key = "more_dice" if others else "first_dice"
        if not count:
            key = "no_dice"
        return t(f"coach.advice.{key}", n=count, other=others, phase=named[phase])
    for phase in sorted(PHASES, key=lambda phase: phase != move.selected):
        for color in Counter(move.under(phase)) - Counter(other.under(phase)):
            return t("coach.advice.die_under", color=color_name(t, color), phase=named[phase])
    return t("coach.advice.dictator")


def quoted_tiles(t: Translator, tiles: Iterable[str], last: str = "and") -> str:
    return listed(t, (t("coach.quoted", tile=tile_name(t, tile)) for tile in tiles), last)


def _scout(t: Translator, move: Scout, other: Move) -> str:
    if not isinstance(other, Scout):
        key = "scout_abandoning" if move.abandon else "scout"
        return t(f"coach.advice.{key}", tiles=quoted_tiles(t, move.abandon))
    dropped = [tile for tile in move.abandon if tile not in other.abandon]
    kept = [tile for tile in other.abandon if tile not in move.abandon]
    if dropped and kept:
        return t(
            "coach.advice.keep_abandon", kept=quoted_tiles(t, kept), tiles=quoted_tiles(t, dropped)
        )
    if dropped or kept:
        return t(
            f"coach.advice.{'keep' if kept else 'abandon'}", tiles=quoted_tiles(t, dropped + kept)
        )
    return t("coach.advice.scout_with", color=color_name(t, move.color))


def _place(t: Translator, move: Place, other: Move) -> str:
    key: str = SQUARES[move.tile].side
    if isinstance(other, Place) and other.tile == move.tile:
        key = "top" if move.top else "bottom"
    elif isinstance(other, Place) and SQUARES[other.tile].side == key:
        key = "first"
    return t(f"coach.advice.{key}", tile=tile_name(t, move.tile))


def _shipment(t: Translator, move: moves.Trade | moves.Consume, other: Move) -> str:
    if isinstance(other, type(move)) and structs.replace(other, shipper=move.shipper) == move:
        return t("coach.advice.shipper", color=color_name(t, move.shipper))
    return t(f"coach.advice.{move_name(move)}", tile=tile_name(t, move.world))


def _die(t: Translator, key: str, color: Color, zone: str) -> str:
    place = zone_name(t, zone)
    return t(f"coach.advice.{key}", color=color_name(t, color), zone=place, tile=place)


def advised_move(t: Translator, move: Move, other: Move, premise: Fact | None = None) -> str:
    """It starts in lower case. With a `premise`, it leaves out what the premise has said."""
    match move, other:
        case Assign(), Assign():
            return _layout(t, move, other, premise)
        case moves.Start(), moves.Start():
            development = move.development
            world = flipped(other.development)
            names = {"development": tile_name(t, development), "world": tile_name(t, world)}
            return t("coach.advice.start", **names)
        case moves.Stock(), Scout():
            return t("coach.advice.stock")
        case moves.Stock(), _:
            return t("coach.advice.stock_with", color=color_name(t, move.color))
        case Scout(), _:
            return _scout(t, move, other)
        case Place(), _:
            return _place(t, move, other)
        case moves.Lift(), _:
            return t("coach.advice.lift", tile=tile_name(t, move.tile))
        case moves.Build(), moves.Build() if move.keep != other.keep:
            return t("coach.advice.build_keep", dice=dice_words(t, move.keep))
        case moves.Build(), _:
            return t("coach.advice.build", dice=dice_words(t, move.dice))
        case moves.Remove(), _:
            return _die(t, "remove", move.color, move.zone)
        case moves.Produce(), _:
            return _die(t, "produce", move.color, move.world)
        case moves.Trade() | moves.Consume(), _:
            return _shipment(t, move, other)
        case moves.Recall(), _:
            key = "recall_builder" if move.zone in DICE_ZONES else "recall_good"
            return _die(t, key, move.color, move.zone)
        case moves.Recruit(), moves.Recruit():
            return t("coach.advice.recruit", dice=dice_words(t, move.dice))
        case moves.Recruit(), _:
            return t("coach.advice.no_recall")
    return t("coach.advice.done")


def advised_tile(move: Move, other: Move) -> str:
    """The tile that the advice names, if it names just one."""
    if isinstance(move, Place | moves.Lift):
        return move.tile
    if not isinstance(move, Scout):
        return ""
    named = set(move.abandon) ^ set(other.abandon if isinstance(other, Scout) else ())
    return named.pop() if len(named) == 1 else ""


def with_rest_of_hand(t: Translator, advice: str, reason: Reason) -> str:
    """Advice on one drawn tile also names the sides of the others that its reason speaks of."""
    if not isinstance(reason.move, Place):
        return advice
    sides = dict.fromkeys(
        fact.tile if fact.other_tile or fact.value > fact.other else flipped(fact.tile)
        for fact in (*reason.grounds.gains, *reason.grounds.costs)
        if fact.kind in _OF_A_SIDE and fact.other_tile in ("", flipped(fact.tile))
        if not fact.rests_on_abandoning
    )
    for tile in sides:
        if SQUARES[tile].number != SQUARES[reason.move.tile].number:
            also = t(f"coach.advice.then_{SQUARES[tile].side}", tile=tile_name(t, tile))
            advice = f"{advice}, {also}"
    return advice
