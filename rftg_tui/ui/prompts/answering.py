"""What the prompts that answer a question of the game share: a draft, and its undo."""

from collections.abc import Hashable, Iterator, Sequence
from contextlib import contextmanager
from copy import copy
from typing import NamedTuple

from rftg_core.dice import Color, Dice
from rftg_core.moves import Move
from rftg_core.view import View
from rftg_tui.session.question import Question
from rftg_tui.settings.preferences import OpeningLayout
from rftg_tui.text.catalogue import Translator
from rftg_tui.text.moves import describe_move, payout_label
from rftg_tui.ui.prompts.base import Answer, Option, Prompt
from rftg_tui.ui.prompts.controls import Key, Press, Track
from rftg_tui.ui.render.chips import dice_tokens
from rftg_tui.ui.render.scene import Die


class _Draft(NamedTuple):
    marks: Hashable
    across: Track
    down: Track
    chosen: int


class Answering(Prompt):
    marks: Hashable = None
    """What the player has marked, as a frozen value. Undo takes back each change to it."""

    def __init__(self, t: Translator, view: View, asked: Question) -> None:
        super().__init__(t, view)
        self.asked = asked
        self._earlier: list[_Draft] = []
        self.prepare()

    def prepare(self) -> None:
        """Set out what the cursors can point at, with nothing suggested."""

    def adopt(self, move: Move) -> None:
        """Set the draft to a move, ready for confirming."""
        raise NotImplementedError

    def adopt_all(self, moves: Sequence[Move]) -> None:
        """The same for a whole answer, which only recruiting makes of several moves."""
        self.adopt(moves[0])

    def offer(self, origin: OpeningLayout | None, moves: Sequence[Move]) -> None:
        """The same for an answer that is suggested. Only a layout shows its origin."""
        self.adopt_all(moves)

    def describe(self, moves: Sequence[Move]) -> str:
        """An answer in a few words."""
        return describe_move(self.t, moves[0], dice_tokens)

    def set_up(self) -> Answer:
        """What confirming would play now, if the draft is complete."""
        options = self.options()
        is_ready = self.chosen < len(options) and not options[self.chosen].fault
        return options[self.chosen].moves if is_ready else None

    def toggle(self) -> None:
        """The space bar."""

    def press(self, key: Press) -> Answer:
        if key == Key.TOGGLE:
            with self.undoable():
                self.toggle()
        return super().press(key)

    @contextmanager
    def undoable(self, always: bool = False) -> Iterator[None]:
        before = _Draft(self.marks, copy(self.across), copy(self.down), self.chosen)
        yield
        if always or before.marks != self.marks:
            self._earlier.append(before)

    def undo_draft(self) -> bool:
        """Take back the last change to the draft, and say whether there was one."""
        if not self._earlier:
            return False
        before = self._earlier.pop()
        self.marks = before.marks
        self.across = before.across
        self.down = before.down
        self.chosen = before.chosen
        self.fault = ""
        return True

    @property
    def has_undo(self) -> bool:
        return bool(self._earlier)

    def payouts(self, *answers: list[Move]) -> list[Option]:
        return [Option(payout_label(self.t, self.view, moves), moves) for moves in answers]

    def dice(self, zone: str) -> list[Die]:
        """A zone's dice. The current phase's extra workers come after the real ones."""
        return [Die(zone, index) for index in range(len(self._colors(zone)))]

    def _colors(self, zone: str) -> Dice:
        me = self.view.me
        return me.dice_in(zone) + (me.extras if zone == self.view.step else ())

    def color(self, die: Hashable) -> Color:
        assert isinstance(die, Die)
        return self._colors(die.zone)[die.index]

    def find(
        self, zone: str, colors: Sequence[Color], among: Sequence[Die] | None = None
    ) -> tuple[Die, ...]:
        """A different die for each color. Extra workers are used first, so they are found first."""
        free = list(among or self.dice(zone))
        if zone == self.view.step and self.view.me.extras:
            free.reverse()
        found = []
        for color in colors:
            found.append(next(die for die in free if self.color(die) == color))
            free.remove(found[-1])
        return tuple(found)
