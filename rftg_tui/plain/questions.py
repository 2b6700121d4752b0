"""Each decision as short numbered lists. A long list of moves is narrowed down in stages."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Final, TypeAlias

from rftg_core import moves, scoring
from rftg_core.dice import Color, Dice, distinct, plus
from rftg_core.forecast import gain
from rftg_core.moves import Move
from rftg_core.phases import build
from rftg_core.state import Player
from rftg_core.tiles import TILES
from rftg_core.view import View
from rftg_tui.plain import readout
from rftg_tui.plain.dialog import LineDialog
from rftg_tui.session.question import Question, starting_pair
from rftg_tui.text.catalogue import Translator
from rftg_tui.text.moves import describe_move, move_name, payout_label
from rftg_tui.text.names import color_name, dice_words, tile_name, zone_name
from rftg_tui.text.odds import odds_line
from rftg_tui.text.outlook import gain_text
from rftg_tui.text.tiles import tile_kind

LONGEST_LIST: Final = 12
_Stage: TypeAlias = tuple[str, Callable[[Move], str]]
"""A question, and the answer to it that each move stands for."""


async def ask_moves(dialog: LineDialog, view: View, asked: Question, suggested: Move) -> list[Move]:
    """A decision other than a layout. Enter at every prompt leads to `suggested`."""
    t = dialog.t
    dialog.say(*_setting(t, view, asked, suggested))
    options = list(asked.options)
    if suggested not in options:
        options.append(suggested)
    at_once = {_batch_label(t, view, batch): batch for batch in asked.batches}
    for question, answer in _stages(t, view, options):
        by_answer: dict[str, list[Move]] = {}
        for move in options:
            by_answer.setdefault(answer(move), []).append(move)
        default = next((at for at, group in enumerate(by_answer.values()) if suggested in group), 0)
        # A move that is forced from the start is asked only of those who want to confirm it.
        ask = dialog.choose if len(options) == 1 else dialog.narrow
        chosen = await ask(question, [(label, label) for label in by_answer | at_once], default)
        if chosen in at_once:
            return at_once[chosen]
        options = by_answer[chosen]
        at_once = {}
        if len(options) == 1:
            break
    move = options[0]
    if isinstance(move, moves.Scout) and move.abandon:
        advised = suggested.abandon if isinstance(suggested, moves.Scout) else ()
        move = moves.Scout(move.seat, move.color, await _abandoned(dialog, view.me, advised))
    return [move]


def _batch_label(t: Translator, view: View, batch: list[Move]) -> str:
    """No table is in sight, so a production names its goods."""
    goods = [_good(t, move.color, move.world) for move in batch if isinstance(move, moves.Produce)]
    label = payout_label(t, view, batch)
    return f"{label}: {'; '.join(goods)}" if goods else label


def _good(t: Translator, color: Color, world: str) -> str:
    return t("plain.zone.good", dice=dice_words(t, (color,)), world=tile_name(t, world))


async def _abandoned(dialog: LineDialog, player: Player, advised: Sequence[str]) -> tuple[str, ...]:
    t = dialog.t
    chosen: tuple[str, ...] = ()
    while left := [tile for tile in player.developments + player.worlds if tile not in chosen]:
        options = [(f"{tile_name(t, tile)}: {tile_kind(t, tile)}", tile) for tile in left]
        options.append((t("plain.ask.draw_now", n=len(chosen) + 1), ""))
        default = next((at for at, tile in enumerate(left) if tile in advised), len(left))
        tile = await dialog.choose(t("plain.ask.abandon"), options, default)
        if not tile:
            break
        chosen += (tile,)
    return chosen


def _setting(t: Translator, view: View, asked: Question, suggested: Move) -> Iterator[str]:
    """What the player needs to know before choosing."""
    me = view.me
    match me.task:
        case "start" | "place":
            yield from (readout.influence if me.task == "start" else readout.stacks)(t, view, me)
            for number in me.hand:
                yield t("tile_list.piece.tiles", number=number) + ":"
                yield from (f"  {readout.held_tile(t, me, side.id)}" for side in TILES[number])
        case "explore" | "produce" | "ship":
            dice = dice_words(t, plus(me.dice_in(me.task), me.extras))
            yield t(f"plain.left.{me.task}", dice=dice, credits=me.credits)
            if me.task == "explore":
                yield from readout.stacks(t, view, me)
        case "build":
            yield readout.held_tile(t, me, me.stack(build.side_of(view.step))[0])
        case "manage":
            yield from readout.population(t, view, me)
            yield t("plain.left.manage", dice=dice_words(t, me.pool), n=asked.picking.count)
            if scoring.ending(view):
                yield t("plain.left.tie_break")
            elif isinstance(suggested, moves.Recruit):
                pool = plus(me.pool, suggested.dice)
                yield t("plain.odds", dice=dice_words(t, pool), odds=odds_line(t, pool))


def _label(t: Translator, view: View, move: Move) -> str:
    """A move with what it would bring."""
    match move:
        case moves.Scout() if move.abandon:
            return t("plain.ask.scout_abandon", die=dice_words(t, (move.color,)))
        case moves.Start():
            tile, world = starting_pair(view, move)
            return t("plain.ask.start_with", tile=tile_name(t, tile), world=tile_name(t, world))
        case moves.Stock() | moves.Trade() | moves.Consume():
            note = gain_text(t, gain(view, view.me, [move]))
        case moves.Produce():
            note = tile_kind(t, move.world).partition(",")[0]
        case _:
            return describe_move(t, move)
    return f"{describe_move(t, move)}: {note}"


def _broadly(t: Translator, view: View, move: Move) -> str:
    """The first thing to settle about a move when there are many."""
    match move:
        case moves.Trade() | moves.Consume():
            return _good(t, move.good, move.world)
        case moves.Produce():
            return f"{tile_name(t, move.world)}: {tile_kind(t, move.world)}"
        case moves.Remove():
            return zone_name(t, move.zone)
        case moves.Place():
            return f"{tile_name(t, move.tile)}: {tile_kind(t, move.tile)}"
        case moves.Lift() | moves.Recall() | moves.Recruit() | moves.Build():
            return t(f"plain.ask.any_{move_name(move)}")
    return _label(t, view, move)


def _how_many(t: Translator, color: Color, move: Move) -> str:
    dice: Dice = move.dice if isinstance(move, moves.Recruit | moves.Build) else ()
    return t(f"names.dice.{color}", n=dice.count(color)) if color in dice else t("names.none")


def _shipper(t: Translator, move: Move) -> str:
    assert isinstance(move, moves.Trade | moves.Consume)
    return color_name(t, move.shipper)


def _stages(t: Translator, view: View, options: list[Move]) -> Iterator[_Stage]:
    me = view.me
    label = partial(_label, t, view)
    question = t(f"plain.ask.{me.task}")
    if me.task == "manage":
        kinds = set(map(move_name, options))
        question = question if len(kinds) > 1 else t(f"plain.ask.{kinds.pop()}")
    if len(set(map(label, options))) > LONGEST_LIST:
        yield question, partial(_broadly, t, view)
        question = t("plain.ask.exactly")
        for color in distinct(me.all_dice()):
            counting = t("plain.ask.how_many", color=color_name(t, color))
            yield counting, partial(_how_many, t, color)
        if me.task == "ship":
            yield t("plain.ask.shipper"), partial(_shipper, t)
    yield question, label
