"""Decisions about the tiles in hand: the start, and placing what was drawn."""

from collections.abc import Hashable
from typing import Final

from rftg_core.moves import Move, Place, Start
from rftg_core.tiles import TILES, flipped
from rftg_tui.session.question import starting_pair
from rftg_tui.text.names import tile_name
from rftg_tui.ui.prompts.answering import Answering
from rftg_tui.ui.prompts.base import Answer, Option
from rftg_tui.ui.prompts.controls import MOST_DIGITS, STEPS, Control, Key, Press, Track
from rftg_tui.ui.render.bars import sentence
from rftg_tui.ui.render.hand import Offer, offer_rows
from rftg_tui.ui.render.rows import Row
from rftg_tui.ui.render.scene import Button, Scene, Tile

_PAGE: Final = MOST_DIGITS


class StartPrompt(Answering):
    """Two ways to begin: either tile can be the development."""

    def prepare(self) -> None:
        starts = (move for move in self.asked.options if isinstance(move, Start))
        self._pairs = [starting_pair(self.view, move) for move in starts]

    def adopt(self, move: Move) -> None:
        self.chosen = self.asked.options.index(move)

    def options(self) -> list[Option]:
        labels = (" + ".join(tile_name(self.t, tile) for tile in pair) for pair in self._pairs)
        return [
            Option(label, [move]) for label, move in zip(labels, self.asked.options, strict=True)
        ]

    def controls(self) -> list[Control]:
        return [Control(Key.RIGHT, "swap"), Control(Key.CONFIRM, "take")]

    def toggle(self) -> None:
        self.chosen += 1

    def takes(self, hit: Hashable) -> bool:
        return super().takes(hit) or any(hit == Tile(tile) for pair in self._pairs for tile in pair)

    def click(self, hit: Hashable) -> Answer:
        """A first click picks a pair, and a second one takes it."""
        if not isinstance(hit, Tile):
            return super().click(hit)
        return self.press(Key.CONFIRM if hit.id in self._pairs[self.chosen] else Key.NEXT)

    def rows(self, width: int) -> list[Row]:
        pairs = [
            (Offer(development, Button(n), n == self.chosen), Offer(world, None, n == self.chosen))
            for n, (development, world) in enumerate(self._pairs)
        ]
        asked = sentence(self.t, self.fault or self.t("table.start.question"), width, "bold")
        return asked + offer_rows(self.t, self.view.me, pairs, width, all_open=True)

    def dress(self, scene: Scene) -> None:
        super().dress(scene)
        scene.lit = "hand"
        scene.asked_beside = "construction"
        scene.hand_in_question = True


class PlacePrompt(Answering):
    """Each side of three tiles at a time has a digit. The cursor is on one side of one tile."""

    marks: bool = False
    """Whether the tile goes on top of its stack."""

    def prepare(self) -> None:
        self.down = Track([Tile(side.id) for number in self.view.me.hand for side in TILES[number]])
        self._may_top = {
            one.tile for one in self.asked.options if isinstance(one, Place) and one.top
        }

    def _page(self) -> list[str]:
        first = (self.down.index or 0) // _PAGE * _PAGE
        return [hit.id for hit in self.down.items[first : first + _PAGE] if isinstance(hit, Tile)]

    def _point(self, tile: str) -> None:
        self.down.point(Tile(tile))
        self.chosen = self._page().index(tile)

    def adopt(self, move: Move) -> None:
        assert isinstance(move, Place)
        self._point(move.tile)
        self.marks = move.top

    def toggle(self) -> None:
        self.marks = bool(self._may_top) and not self.marks

    def options(self) -> list[Option]:
        seat = self.view.seat
        ways = (Place(seat, tile, self.marks and tile in self._may_top) for tile in self._page())
        return [Option(self.describe([move]), [move]) for move in ways]

    def controls(self) -> list[Control]:
        controls = [Control(Key.RIGHT, "side")]
        if len(self.view.me.hand) > 1:
            controls.append(Control(Key.DOWN, "tile"))
        if self._may_top:
            controls.append(Control(Key.TOGGLE, "top"))
        return [*controls, Control(Key.CONFIRM, "place")]

    def press(self, key: Press) -> Answer:
        if key in (Key.LEFT, Key.RIGHT) or (key == Key.TOGGLE and not self._may_top):
            self._point(flipped(self._page()[self.chosen]))
        elif key in (Key.UP, Key.DOWN, Key.NEXT, Key.PREVIOUS):
            self.down.step(2 * STEPS[key] if key in (Key.UP, Key.DOWN) else STEPS[key])
            self.chosen = (self.down.index or 0) % _PAGE
        else:
            return super().press(key)
        self.fault = ""
        return None

    def click(self, hit: Hashable) -> Answer:
        """A first click picks a side, and a second one places it."""
        if not isinstance(hit, Tile):
            return super().click(hit)
        if hit == self.down.current:
            return self.press(Key.CONFIRM)
        self._point(hit.id)
        return None

    def drag(self, source: Hashable, target: Hashable) -> None:
        if isinstance(target, Tile) and self.takes(target):
            self._point(target.id)

    def question(self) -> str:
        count = len(self.view.me.hand)
        where = self.t("table.place.top" if self.marks else "table.place.bottom")
        several = "question_many" if 2 * count <= _PAGE else "question_paged"
        key = "question" if count == 1 else several
        return self.t(f"table.place.{key}", n=count, where=where, shown=len(self._page()) // 2)

    def rows(self, width: int) -> list[Row]:
        offers = [Offer(tile, Button(n), n == self.chosen) for n, tile in enumerate(self._page())]
        pairs = list(zip(offers[::2], offers[1::2], strict=True))
        asked = sentence(self.t, self.fault or self.question(), width, "bold")
        return asked + offer_rows(self.t, self.view.me, pairs, width)

    def dress(self, scene: Scene) -> None:
        super().dress(scene)
        scene.lit = "hand"
        scene.asked_beside = "construction"
        scene.hand_in_question = True
