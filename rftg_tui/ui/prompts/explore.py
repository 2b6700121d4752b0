"""Exploring: stocking, scouting with tiles to abandon, and rearranging the stacks."""

from collections.abc import Hashable, Sequence

from rftg_core.forecast import gain
from rftg_core.moves import Done, Lift, Move, Scout, Stock
from rftg_core.phases.explore import scout_draws
from rftg_core.state import MAX_CREDITS
from rftg_core.tiles import flipped
from rftg_tui.ui.prompts.answering import Answering
from rftg_tui.ui.prompts.base import Answer, Option
from rftg_tui.ui.prompts.controls import CONFIRM, Control, Key, Press, Track
from rftg_tui.ui.render.bars import sentence
from rftg_tui.ui.render.chips import dice_tokens
from rftg_tui.ui.render.rows import Row
from rftg_tui.ui.render.scene import Scene, Tile


class ExplorePrompt(Answering):
    LIT = "construction"
    marks: tuple[str, ...] = ()
    """The tiles to abandon."""

    def prepare(self) -> None:
        self.across = Track(self.dice("explore"))
        self.down = Track(
            [Tile(tile) for tile in self.view.me.developments + self.view.me.worlds], None
        )

    def adopt(self, move: Move) -> None:
        self.marks = move.abandon if isinstance(move, Scout) else ()
        if isinstance(move, Stock | Scout):
            self.across.point(self.find("explore", [move.color])[0])
        elif isinstance(move, Lift) and not self.down.point(Tile(move.tile)):
            self.down.point(Tile(flipped(move.tile)))
        self._highlight(type(move), move)

    def _highlight(self, kind: type, move: Move | None = None) -> None:
        offered = [option.moves[0] for option in self.options()]
        alike = [index for index, other in enumerate(offered) if isinstance(other, kind)]
        self.chosen = offered.index(move) if move in offered else alike[0] if alike else 0

    def question(self) -> str:
        if not self.across.items:
            return self.t("table.explore.rearrange")
        die = dice_tokens((self.color(self.across.current),))
        return self.t("table.explore.question", die=die, n=len(self.across.items))

    def _scouting(self, key: str, abandon: Sequence[str]) -> list[Option]:
        draws = scout_draws(self.view, len(abandon))
        if not draws:
            return []
        move = Scout(self.view.seat, self.color(self.across.current), tuple(abandon))
        return [Option(self.t(f"table.explore.{key}", n=draws), [move])]

    def _sweeps(self) -> list[Option]:
        """Scouts that abandon all but the top tiles, or all of them, with nothing to mark."""
        me = self.view.me
        buried = me.developments[1:] + me.worlds[1:]
        whole = me.developments + me.worlds
        sweeps = {"scout_buried": buried, "scout_all": whole}
        return [
            option
            for key, tiles in sweeps.items()
            if self.across.items and tiles and set(tiles) != set(self.marks)
            for option in self._scouting(key, tiles)
        ]

    def options(self) -> list[Option]:
        t = self.t
        me = self.view.me
        options = [Option(t("table.explore.done"), [Done(me.seat)])]
        if self.across.items:
            stock = Stock(me.seat, self.color(self.across.current))
            scouting = self._scouting("scout", self.marks)
            options = self.payouts([stock]) + scouting + self.payouts(*self.asked.batches)
        return options + (self._lifts() or self._sweeps())

    def _lifts(self) -> list[Option]:
        tile = self.down.current
        if not isinstance(tile, Tile):
            return []
        seat = self.view.seat
        lifts = {"lift": Lift(seat, tile.id), "flip": Lift(seat, flipped(tile.id))}
        return [
            Option(self.t(f"table.explore.{key}"), [move])
            for key, move in lifts.items()
            if move in self.asked.options
        ]

    def controls(self) -> list[Control]:
        controls = [CONFIRM]
        if len({self.color(die) for die in self.across.items}) > 1:
            controls.append(Control(Key.RIGHT, "die"))
        if self.down.items:
            controls.append(Control(Key.DOWN, "tile"))
            if self.across.items:
                controls.append(Control(Key.TOGGLE, "abandon"))
                controls.append(
                    Control(Key.RESET, "mark_none" if self.marks else "mark_all", rank=2)
                )
        return controls

    def toggle(self) -> None:
        """Mark the tile at the cursor and go on to the next, as a file manager does."""
        if self.down.current is None:
            self.down.step(1)
        tile = self.down.current
        if isinstance(tile, Tile) and self.across.items:
            if tile.id in self.marks:
                self.marks = tuple(one for one in self.marks if one != tile.id)
            else:
                self.marks += (tile.id,)
            self.down.step(1)
            self._highlight(Scout)

    def press(self, key: Press) -> Answer:
        if key == Key.RESET and self.across.items:
            with self.undoable():
                stacked = self.view.me.developments + self.view.me.worlds
                self.marks = () if self.marks else stacked
                self._highlight(Scout)
        return super().press(key)

    def click(self, hit: Hashable) -> Answer:
        if hit == self.down.current:
            self.press(Key.TOGGLE)
        return super().click(hit)

    def detail(self, width: int) -> list[Row]:
        if self.down.current is not None or not self.across.items:
            return super().detail(width)
        if lost := gain(self.view, self.view.me, self.set_up() or ()).lost:
            text = self.t("table.explore.capped", n=lost, most=MAX_CREDITS)
            return sentence(self.t, text, width, "warn")
        key = "abandoning" if self.marks else "may_abandon" if self.down.items else "empty"
        return sentence(self.t, self.t(f"table.explore.{key}"), width, "dim")

    def dress(self, scene: Scene) -> None:
        super().dress(scene)
        scene.unfolded = True
        scene.marks = {Tile(tile): "✗" for tile in self.marks}
