"""A move in a few words, for lists of choices and hints."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeAlias

from rftg_core import moves
from rftg_core.dice import FACE_NAMES, Dice, Roll, handful
from rftg_core.forecast import gain
from rftg_core.moves import Assign, Move
from rftg_core.tiles import SQUARES
from rftg_core.view import View
from rftg_tui.text.catalogue import Translator
from rftg_tui.text.names import dice_words, listed, phase_name, tile_name, zone_name
from rftg_tui.text.outlook import gain_text

DiceText: TypeAlias = Callable[[Dice], str]


def roll_text(t: Translator, roll: Roll, dice: DiceText) -> str:
    """Such as `Explore 2 white; wild 1 red`."""
    faces = {face: handful(color for color, shown in roll if shown == face) for face in FACE_NAMES}
    return "; ".join(f"{phase_name(t, face)} {dice(held)}" for face, held in faces.items() if held)


def layout_text(t: Translator, layout: Assign, dice: DiceText) -> str:
    """Where the dice are, the selected phase first: `Ship with 1 blue; Develop 2 red`."""
    spots = layout.by_spot()
    first = dice(spots.pop(layout.selected))
    parts = [t("moves.selected", phase=phase_name(t, layout.selected), dice=first)]
    parts += [f"{phase_name(t, spot)} {dice(held)}" for spot, held in spots.items() if held]
    return "; ".join(parts)


def move_name(move: Move) -> str:
    """Such as `stock` or `trade`. A trade that buys a VP is `bank`."""
    return "bank" if isinstance(move, moves.Trade) and move.bank else type(move).__name__.lower()


def payout_label(t: Translator, view: View, answer: Sequence[Move]) -> str:
    """A stock, a shipment or a batch with its pay: `Trade all: +$4 ($3 lost over the cap)`."""
    verb = move_name(answer[0])
    name = t(f"outlook.batch.{verb}" if answer[1:] else f"outlook.single.{verb}")
    return name if verb == "produce" else f"{name}: +{gain_text(t, gain(view, view.me, answer))}"


def describe_move(t: Translator, move: Move, dice: DiceText | None = None) -> str:
    """What the move does, without who makes it. `dice` renders a handful."""
    dice = dice or partial(dice_words, t)
    name = partial(tile_name, t)
    match move:
        case moves.Deal():
            first, second = move.rolls
            return t("moves.deal", faction=move.faction, home=name(move.home), a=first, b=second)
        case moves.RollDice():
            return t("moves.roll", roll=roll_text(t, move.dice, dice))
        case moves.Extra():
            return t("moves.extra", face=phase_name(t, move.face))
        case moves.Draw():
            return t("moves.draw", roll=move.roll)
        case moves.Start():
            return t("moves.start", tile=name(move.development))
        case moves.Assign():
            return t("moves.assign", layout=layout_text(t, move, dice))
        case moves.Stock():
            return t("moves.stock", die=dice((move.color,)))
        case moves.Scout():
            key = "moves.scout_abandon" if move.abandon else "moves.scout"
            return t(key, die=dice((move.color,)), tiles=listed(t, map(name, move.abandon)))
        case moves.Place():
            where = "top" if move.top else "place"
            return t(f"moves.{where}.{SQUARES[move.tile].side}", tile=name(move.tile))
        case moves.Lift():
            return t(f"moves.lift.{SQUARES[move.tile].side}", tile=name(move.tile))
        case moves.Done():
            return t("moves.done")
        case moves.Build():
            key = "moves.build_keep" if move.keep else "moves.build"
            return t(key, dice=dice(move.dice), kept=dice(move.keep) if move.keep else "")
        case moves.Remove() | moves.Recall():
            zone = zone_name(t, move.zone)
            return t(f"moves.{move_name(move)}", die=dice((move.color,)), zone=zone)
        case moves.Produce():
            return t("moves.produce", die=dice((move.color,)), world=name(move.world))
        case moves.Trade() | moves.Consume():
            good = dice((move.good,))
            shipper = dice((move.shipper,))
            return t(f"moves.{move_name(move)}", good=good, world=name(move.world), shipper=shipper)
        case moves.Recruit():
            return t("moves.recruit", dice=dice(move.dice)) if move.dice else t("moves.no_recruit")
