"""What all prompts share: a cursor on dice, one on tiles, and numbered buttons."""

from collections.abc import Callable, Hashable
from functools import partial
from typing import ClassVar, Final, NamedTuple, TypeAlias

from rftg_core.moves import Move
from rftg_core.view import View
from rftg_tui.text.catalogue import Translator
from rftg_tui.ui.actions import Action
from rftg_tui.ui.prompts.controls import MOST_DIGITS, STEPS, Control, Key, Press, Track
from rftg_tui.ui.render.bars import held_tile_rows, question_rows, sentence
from rftg_tui.ui.render.chips import without_chips
from rftg_tui.ui.render.rows import Row
from rftg_tui.ui.render.scene import Button, Scene, Tile

Answer: TypeAlias = list[Move] | None
"""The moves to play, or None while the player is still deciding."""
_STANDS_FOR_SEVERAL: Final = {
    Key.RIGHT: ("←→", "table.keys.next"),
    Key.DOWN: ("↑↓", "table.keys.next"),
    Key.NEXT: ("tab", "table.keys.next"),
    Key.PUSH_RIGHT: ("1-5", "table.keys.move_right"),
}
"""How the footer shows such a key, and the palette's title for what it alone does."""


class Option(NamedTuple):
    label: str
    moves: list[Move]
    fault: str = ""
    """Why it cannot be taken yet."""


class Prompt:
    """`across` follows the left and right keys, and `down` the up and down keys.

    With only one of them, it follows all four. With neither, they go from button to button.
    """

    LIT: ClassVar[str] = ""

    def __init__(self, t: Translator, view: View) -> None:
        self.t = t
        self.view = view
        self.across = Track()
        self.down = Track()
        self.chosen = 0
        self.fault = ""
        """Why the last answer was not taken."""

    def question(self) -> str:
        return ""

    def options(self) -> list[Option]:
        return []

    def controls(self) -> list[Control]:
        return []

    def digit_labels(self) -> list[str]:
        return [without_chips(self.t, option.label) for option in self.options()[:MOST_DIGITS]]

    def actions(self, press: Callable[[Press], object]) -> list[Action]:
        """Only the palette lists the digits."""
        actions = []
        for key, name, rank in self.controls():
            label = self.t(f"table.keys.{name}")
            action = Action(key.value, label, partial(press, key), rank=rank)
            if key in _STANDS_FOR_SEVERAL:
                shown_as, title = _STANDS_FOR_SEVERAL[key]
                action = action._replace(shown_as=shown_as, title=self.t(title, what=label))
            actions.append(action)
        return actions + [
            Action(str(digit), label, partial(press, digit), rank=None, shown_as=str(digit))
            for digit, label in enumerate(self.digit_labels(), 1)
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
        scene.lit = self.LIT
        scene.ask = self.rows
        scene.cursor = frozenset((self.across.current, self.down.current))
        scene.clickable = frozenset(self.across.items + self.down.items)

    def choose(self, index: int) -> Answer:
        options = self.options()
        if index >= len(options):
            return None
        self.fault = options[index].fault
        return None if self.fault else options[index].moves

    def press(self, key: Press) -> Answer:
        self.fault = ""
        if isinstance(key, int):
            return self.choose(key - 1)
        if key == Key.CONFIRM:
            return self.choose(self.chosen)
        has_cursor = self.across.items or self.down.items
        if key in (Key.NEXT, Key.PREVIOUS) or not has_cursor:
            self.chosen += STEPS.get(key, 0)
        elif key in (Key.LEFT, Key.RIGHT):
            (self.across if self.across.items else self.down).step(STEPS[key])
        elif key in (Key.UP, Key.DOWN):
            (self.down if self.down.items else self.across).step(STEPS[key])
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
