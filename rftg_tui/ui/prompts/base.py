"""What all prompts share: a cursor on dice, one on tiles, and numbered buttons."""

from collections.abc import Hashable, Sequence
from typing import ClassVar, NamedTuple, TypeAlias

from rftg_core import bots
from rftg_core.dice import Color, Dice
from rftg_core.moves import Move
from rftg_core.view import View
from rftg_tui.text.catalogue import Translator
from rftg_tui.text.moves import describe_move
from rftg_tui.ui.render.bars import button_rows, sentence, tile_rows
from rftg_tui.ui.render.chips import dice_tokens, without_chips
from rftg_tui.ui.render.rows import Row
from rftg_tui.ui.render.scene import Button, Die, Scene, Tile

Answer: TypeAlias = list[Move] | None
"""The moves to play, or None while the player is still deciding."""


class Option(NamedTuple):
    label: str
    moves: list[Move]


class Control(NamedTuple):
    """A key that a prompt takes: `name` is what `press` is given."""

    name: str
    label: str
    shown_as: str = ""
    rank: int | None = 0
    title: str = ""


class Track:
    """A cursor over things that can be clicked."""

    def __init__(self, items: Sequence[Hashable] = (), index: int | None = 0) -> None:
        self.items = list(items)
        self.index = index if self.items else None

    @property
    def current(self) -> Hashable:
        return None if self.index is None else self.items[self.index]

    def step(self, by: int) -> None:
        if self.items:
            start = (-1 if by > 0 else 0) if self.index is None else self.index
            self.index = (start + by) % len(self.items)

    def point(self, item: Hashable) -> bool:
        if item in self.items:
            self.index = self.items.index(item)
        return item in self.items


def suggestion(view: View) -> Move:
    return bots.decide("normal", view, 0)


class Prompt:
    """`across` follows the left and right keys, and `down` the up and down keys."""

    LIT: ClassVar[tuple[str, ...]] = ()
    HEIGHT: ClassVar[int] = 4

    def __init__(self, t: Translator, view: View) -> None:
        self.t, self.view = t, view
        self.across, self.down = Track(), Track()
        self.chosen = 0
        self.fault = ""
        """Why the last answer was not taken."""

    def suggest(self) -> None:
        self.adopt(suggestion(self.view))

    def adopt(self, move: Move) -> None:
        """Set the draft to a move, ready for confirming."""

    def adopt_all(self, moves: Sequence[Move]) -> None:
        """The same for a whole answer, which only recruiting makes of several moves."""
        self.adopt(moves[0])

    def describe(self, move: Move) -> str:
        """The answer that a hinted move stands for."""
        return describe_move(self.t, move, dice_tokens)

    def undo_draft(self) -> bool:
        """Take back the last change to the draft, and say whether there was one."""
        return False

    def question(self) -> str:
        return ""

    def options(self) -> list[Option]:
        return []

    def controls(self) -> list[Control]:
        return []

    def all_controls(self) -> list[Control]:
        """With the numbered buttons, which only the palette lists."""
        labels = (without_chips(self.t, option.label) for option in self.options())
        return self.controls() + [
            Control(str(n), text, str(n), None) for n, text in enumerate(labels, 1)
        ]

    def detail(self, width: int) -> list[Row]:
        tile = self.down.current
        return tile_rows(self.t, tile.id, width) if isinstance(tile, Tile) else []

    def rows(self, width: int) -> list[Row]:
        labels = [option.label for option in self.options()]
        detail = sentence(self.t, self.fault, width, "bad") if self.fault else self.detail(width)
        buttons = button_rows(self.t, labels, self.chosen, width)
        return [*sentence(self.t, self.question(), width, "bold"), *buttons, *detail]

    def dress(self, scene: Scene) -> None:
        """Put the draft on the table."""
        scene.lit = frozenset(self.LIT)
        scene.cursor = frozenset((self.across.current, self.down.current))
        scene.ask, scene.ask_height = self.rows, self.HEIGHT

    def toggle(self) -> None:
        """The space bar."""

    def choose(self, index: int) -> Answer:
        options = self.options()
        return options[index].moves if index < len(options) else None

    def press(self, name: str) -> Answer:
        self.fault = ""
        if name in ("left", "right"):
            (self.across if self.across.items else self.down).step(1 if name == "right" else -1)
        elif name in ("up", "down"):
            (self.down if self.down.items else self.across).step(1 if name == "down" else -1)
        elif name == "next":
            self.chosen += 1
        elif name == "toggle":
            self.toggle()
        elif name == "confirm":
            return self.choose(self.chosen)
        elif name.isdigit():
            return self.choose(int(name) - 1)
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

    def keys(self, *names: str) -> list[Control]:
        """Controls by their labels in the catalogue, as `name:label`."""
        shown = {"right": "←→", "down": "↑↓"}
        pairs = (name.split(":") for name in names)
        return [
            Control(
                name,
                text,
                shown.get(name, ""),
                title=self.t("table.keys.next", what=text) * (name in shown),
            )
            for name, text in ((name, self.t(f"table.keys.{label}")) for name, label in pairs)
        ]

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
