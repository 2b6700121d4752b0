"""A layout written as a phase a line: `Develop: 1W, 2R`, `Ship: 1B (activator)`."""

from typing import NamedTuple

from rftg_core.dice import PHASES, handful
from rftg_tui.orders.counts import count_of, counts_first
from rftg_tui.orders.dice_lines import DieLine, Spot
from rftg_tui.orders.layouts import DiceNotes
from rftg_tui.orders.tokens import Token


class Row(NamedTuple):
    """A line that may be part of a layout. `Develop: 2 red` may as well be an order to build."""

    number: int
    text: str
    tokens: list[Token]
    dice: list[DieLine]


def _heads(token: Token, first: bool, following: Token | None) -> Spot | None:
    if token.means.mark == "dictator":
        return "dictate"
    begins = not token.means.color if first else token.after_comma
    labels = begins and following is not None and following.after_label
    named = token.means.phase or (token.means.face if labels else None)
    return next((phase for phase in PHASES if phase == named), None)


def read_row(words: list[Token]) -> list[DieLine]:
    """The dice of a sentence that has only phases, each followed by its dice. Otherwise none."""
    tokens = counts_first(words)
    dice: list[DieLine] = []
    spot, count = None, None
    for at, token in enumerate(tokens):
        following = tokens[at + 1] if at + 1 < len(tokens) else None
        if token.means.verb or (token.means.hint == "from" and token.raw.islower() and following):
            return []
        if count is None and (head := _heads(token, at == 0, following)):
            spot = head
        elif spot and count is None and token.means.mark == "activator":
            dice.append(DieLine(None, spot=spot, activator=True, selects=True))
        elif spot and count is None and token.means.number is not None:
            count = token
        elif spot and token.means.color:
            dice += [DieLine(token.means.color, spot=spot)] * (count_of(count) if count else 1)
            count = None
        elif not (spot and count is None and token.means.hint == "and"):
            return []
    # `Dictator: white, white settle to develop` is a sentence about two dice.
    moves = any(
        token.after_dash and token.means.face for token in tokens[2:] if not token.means.color
    )
    return dice if count is None and not moves and any(die.color for die in dice) else []


def is_layout(rows: list[Row], before: DiceNotes) -> bool:
    """Whether the rows lay dice out, given the lines about dice that came just before them."""
    dice = [die for row in rows for die in row.dice]
    if any(die.activator or die.spot == "dictate" for die in dice):
        return True
    # A phase was selected, and no layout came with it, unless a bare roll is to serve as one.
    listed = [die for die in before.roll + before.lines if not die.selects]
    placed = before.as_rolled or any(die.spot for die in listed)
    rolled = handful(die.color for die in listed if die.color)
    open_selection = any(die.selects for die in before.lines) and not placed
    return open_selection and rolled in ((), handful(die.color for die in dice if die.color))
