"""What all prompts share: a cursor on dice, one on tiles, and numbered buttons."""

from collections.abc import Hashable, Iterator, Sequence
from contextlib import contextmanager
from copy import copy
from typing import ClassVar, NamedTuple, TypeAlias

from rftg_core.dice import Color, Dice
from rftg_core.moves import Move
from rftg_core.view import View
from rftg_tui.game.defaults import default_move
from rftg_tui.session.question import _batches
from rftg_tui.text.catalogue import Translator
from rftg_tui.text.moves import describe_move
from rftg_tui.text.outlook import gain_text
from rftg_tui.ui.prompts.controls import MOST_DIGITS, STEPS, Control, Key, Press, Track
from rftg_tui.ui.render.bars import held_tile_rows, question_rows, sentence
from rftg_tui.ui.render.chips import dice_tokens, without_chips
from rftg_tui.ui.render.rows import Row
from rftg_tui.ui.render.scene import Button, Die, Scene, Tile

Answer: TypeAlias = list[Move] | None
"""The moves to play, or None while the player is still deciding."""


class Option(NamedTuple):
    label: str
    moves: list[Move]


class Prompt:
    """`across` follows the left and right keys, and `down` the up and down keys."""

    LIT: ClassVar[str] = ""

    def __init__(self, t: Translator, view: View) -> None:
        self.t, self.view = t, view
        self.across, self.down = Track(), Track()
        self.chosen = 0
        self.fault = ""
        """Why the last answer was not taken."""
        self._earlier: list[dict[str, object]] = []

    def suggest(self) -> None:
        self.adopt(default_move(self.view))

    def adopt(self, move: Move) -> None:
        """Set the draft to a move, ready for confirming."""

    def adopt_all(self, moves: Sequence[Move]) -> None:
        """The same for a whole answer, which only recruiting makes of several moves."""
        self.adopt(moves[0])

    def describe(self, move: Move) -> str:
        """The answer that a hinted move stands for."""
        return describe_move(self.t, move, dice_tokens)

    def set_up(self) -> Answer:
        """What confirming would play now, if the draft is complete."""
        options = self.options()
        return options[self.chosen].moves if self.chosen < len(options) else None

    def marked(self) -> object:
        """The marks that the player has made. Undo takes back each change to them."""
        return None

    @contextmanager
    def undoable(self, always: bool = False) -> Iterator[None]:
        shared = ("t", "view", "_earlier")
        before = {name: copy(value) for name, value in vars(self).items() if name not in shared}
        marks = self.marked()
        yield
        if always or marks != self.marked():
            self._earlier.append(before)

    def undo_draft(self) -> bool:
        """Take back the last change to the draft, and say whether there was one."""
        if not self._earlier:
            return False
        vars(self).update(self._earlier.pop(), fault="")
        return True

    @property
    def has_undo(self) -> bool:
        return bool(self._earlier)

    def question(self) -> str:
        return ""

    def options(self) -> list[Option]:
        return []

    def batch_options(self) -> list[Option]:
        """Answers to all that is left of the phase."""
        options = []
        for batch in _batches(self.view):
            label = self.t(f"outlook.batch.{batch.kind}")
            if batch.kind != "produce":
                label += f": +{gain_text(self.t, batch.gain._replace(lost=0))}"
            options.append(Option(label, batch.moves))
        return options

    def controls(self) -> list[Control]:
        return []

    def sideways(self, label: str) -> Control:
        return Control(Key.RIGHT, label, "←→", title=self.t("table.keys.next", what=label))

    def upright(self, label: str) -> Control:
        return Control(Key.DOWN, label, "↑↓", title=self.t("table.keys.next", what=label))

    def confirming(self) -> Control:
        return Control(Key.CONFIRM, self.t("table.keys.confirm"))

    def all_controls(self) -> list[Control]:
        """With the numbered buttons, which only the palette lists."""
        labels = (without_chips(self.t, option.label) for option in self.options()[:MOST_DIGITS])
        return self.controls() + [
            Control(n, text, str(n), None) for n, text in enumerate(labels, 1)
        ]

    def detail(self, width: int) -> list[Row]:
        tile = self.down.current
        return held_tile_rows(self.t, self.view, tile.id, width) if isinstance(tile, Tile) else []

    def rows(self, width: int) -> list[Row]:
        labels = [option.label for option in self.options()]
        detail = sentence(self.t, self.fault, width, "bad") if self.fault else self.detail(width)
        return [*question_rows(self.t, self.question(), labels, self.chosen, width), *detail]

    def dress(self, scene: Scene) -> None:
        """Put the draft on the table."""
        scene.lit, scene.ask = self.LIT, self.rows
        scene.cursor = frozenset((self.across.current, self.down.current))
        scene.clickable = frozenset(self.across.items + self.down.items)

    def toggle(self) -> None:
        """The space bar."""

    def choose(self, index: int) -> Answer:
        options = self.options()
        return options[index].moves if index < len(options) else None

    def press(self, key: Press) -> Answer:
        self.fault = ""
        if isinstance(key, int):
            return self.choose(key - 1)
        if key == Key.CONFIRM:
            return self.choose(self.chosen)
        if key in (Key.LEFT, Key.RIGHT):
            (self.across if self.across.items else self.down).step(STEPS[key])
        elif key in (Key.UP, Key.DOWN):
            (self.down if self.down.items else self.across).step(STEPS[key])
        elif key in (Key.NEXT, Key.PREVIOUS):
            self.chosen += STEPS[key]
        elif key == Key.TOGGLE:
            with self.undoable():
                self.toggle()
        self.chosen %= len(self.options()) or 1
        return None

    def takes(self, hit: Hashable) -> bool:
        return isinstance(hit, Button) or hit in self.across.items or hit in self.down.items

    def click(self, hit: Hashable) -> Answer:
        """A click on something that the prompt `takes`."""
        self.fault = ""
        if isinstance(hit, Button):
            return self.choose(hit.index)
        if not self.across.point(hit):
            self.down.point(hit)
        self.chosen %= len(self.options()) or 1
        return None

    def drag(self, source: Hashable, target: Hashable) -> None:
        for hit in (source, target):
            if self.takes(hit) and not isinstance(hit, Button):
                self.click(hit)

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
    ) -> list[Die]:
        """A different die for each color. Extra workers are used first, so they are found first."""
        free = list(among or self.dice(zone))
        if zone == self.view.step and self.view.me.extras:
            free.reverse()
        found = []
        for color in colors:
            found.append(next(die for die in free if self.color(die) == color))
            free.remove(found[-1])
        return found
