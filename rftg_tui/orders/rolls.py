"""Words about dice, told apart as a roll or as lines of a layout."""

from collections.abc import Sequence
from itertools import pairwise

from rftg_core.dice import distinct
from rftg_tui.orders.collecting import Collector
from rftg_tui.orders.dice_lines import DieLine, face_of, read_dice, read_roll
from rftg_tui.orders.grammar import read_orders
from rftg_tui.orders.refusing import NotAnOrder
from rftg_tui.orders.throws import FACE_DIE
from rftg_tui.orders.tokens import Token, marked, plain
from rftg_tui.text.catalogue import Problem

LAYOUT_MARKS = ("activator", "dictator", "move", "aside")


def is_about_faces(words: Sequence[Token]) -> bool:
    faces = [t for t in words if t.means.face and not t.means.color and t.raw != t.word[:1]]
    return bool(faces) or marked(words, *LAYOUT_MARKS) or any(t.sides == FACE_DIE for t in words)


def _note_bare_numbers(
    found: Collector, number: int, text: str, said: list[Token], said_roll: bool
) -> None:
    """Numbers with no color are a scout's rolls, or the roll of a pool of one color."""
    pool = found.known.pool
    draws = found.board.players[found.known.seat].task == "draw"
    if (found.last and found.last.verb in ("scout", "draw")) or (draws and said_roll):
        if not said_roll and any((token.means.number or 0) <= FACE_DIE for token in said):
            raise Problem("orders.draw_form")
        found.add(number, text, read_orders("draw", None, said))
    elif not (said_roll or said[0].sides or len(said) > 1):
        raise NotAnOrder("orders.prose")
    elif len(distinct(pool)) == 1:
        dice = [DieLine(pool[0], face_of(pool[0], token)) for token in said]
        found.note_dice(number, text, dice, rolled=True)
    else:
        raise Problem("orders.roll_needs_colors")


def _is_roll(said: list[Token], said_roll: bool, under_roll: bool, rolling: bool) -> bool:
    """`white - develop` is a face under the heading `Roll:`, and otherwise where a die goes."""
    thrown = any(token.sides for token in said)
    placed = any(token.means.mark or token.after_dash for token in said[2:])
    if marked(said, *LAYOUT_MARKS) or (placed and (thrown or not said_roll)):
        return False
    dashed = any(token.after_dash and token.means.face for token in said[1:2])
    listed = any(first.raw.isdigit() and second.raw.isdigit() for first, second in pairwise(said))
    return said_roll or under_roll or ((rolling or listed or thrown) and not dashed)


def note_dice(
    found: Collector, number: int, text: str, words: list[Token], said_roll: bool, under_roll: bool
) -> bool:
    """Note what a clause with no verb, or with `roll`, says. Tell whether it was a roll."""
    said = plain(words)
    if said and all(token.means.number is not None for token in said):
        _note_bare_numbers(found, number, text, said, said_roll)
        return True
    named = any(token.means.color or token.means.face == "wild" for token in said[:2])
    if not (named or said_roll or marked(said[:2], "p", "s") or marked(said, *LAYOUT_MARKS)):
        raise NotAnOrder("orders.prose")
    rolling = under_roll or bool(found.dice.roll and not found.dice.lines)
    if not _is_roll(said, said_roll, under_roll, rolling):
        found.note_dice(number, text, read_dice(words))
        return False
    dice = [DieLine(color, face) for color, face in read_roll(words)]
    # A roll may go on, a color at a time; one that names several colors is a new one.
    anew = len({die.color for die in dice}) > 1 or any(die.spot for die in found.dice.lines)
    if anew and said_roll and not any(token.sides for token in said):
        found.flush()
    # A die a line may leave some dice on their faces, between others that it moves.
    among_lines = (not said_roll and not rolling and len(dice) == 1) or bool(found.dice.lines)
    found.note_dice(number, text, dice, rolled=not among_lines)
    return True
