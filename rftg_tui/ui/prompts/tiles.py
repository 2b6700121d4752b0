"""Decisions about tiles: the start, exploring, and placing what was drawn."""

from collections.abc import Hashable

from rftg_core.engine import legal_moves
from rftg_core.moves import Done, Lift, Move, Place, Scout, Start, Stock
from rftg_core.phases.explore import scout_draws, stock_income
from rftg_core.tiles import SQUARES, TILES, flipped
from rftg_core.view import View
from rftg_tui.text.catalogue import Translator
from rftg_tui.ui.prompts.base import Answer, Control, Option, Prompt, Track
from rftg_tui.ui.render.bars import sentence, tile_rows
from rftg_tui.ui.render.chips import dice_tokens
from rftg_tui.ui.render.rows import Row, styled
from rftg_tui.ui.render.scene import Scene, Tile


class _HandPrompt(Prompt):
    """The cursor is on one side of one tile in hand: a tile a row, a side a column."""

    LIT = ("construction",)

    def __init__(self, t: Translator, view: View) -> None:
        super().__init__(t, view)
        self.down = Track([Tile(side.id) for number in view.me.hand for side in TILES[number]])

    @property
    def tile(self) -> str:
        assert isinstance(self.down.current, Tile)
        return self.down.current.id

    def dress(self, scene: Scene) -> None:
        super().dress(scene)
        texts = [tile_rows(self.t, side.id, 80) for n in self.view.me.hand for side in TILES[n]]
        scene.ask_height = 2 + max(map(len, texts[::2])) + max(map(len, texts[1::2]))
        scene.unfolded = len(self.view.me.influence) <= 8

    def press(self, name: str) -> Answer:
        if name in ("left", "right", "toggle"):
            self.down.point(Tile(flipped(self.tile)))
        elif name in ("up", "down"):
            self.down.step(2 if name == "down" else -2)
        else:
            return super().press(name)
        return super().press("")


class StartPrompt(_HandPrompt):
    def _pair(self) -> tuple[str, str]:
        """The development and the world that the cursor stands for."""
        square = SQUARES[self.tile]
        other = TILES[next(number for number in self.view.me.hand if number != square.number)]
        return (
            (square.id, other[1].id) if square.side == "development" else (other[0].id, square.id)
        )

    def adopt(self, move: Move) -> None:
        assert isinstance(move, Start)
        self.down.point(Tile(move.development))

    def question(self) -> str:
        return self.t("table.start.question")

    def options(self) -> list[Option]:
        return [Option(self.t("table.start.take"), [Start(self.view.seat, self._pair()[0])])]

    def controls(self) -> list[Control]:
        return self.keys("right:swap", "confirm:confirm")

    def detail(self, width: int) -> list[Row]:
        return [row for tile in self._pair() for row in tile_rows(self.t, tile, width)]

    def dress(self, scene: Scene) -> None:
        super().dress(scene)
        scene.cursor = frozenset(map(Tile, self._pair()))


class PlacePrompt(_HandPrompt):
    def adopt(self, move: Move) -> None:
        assert isinstance(move, Place)
        self.down.point(Tile(move.tile))
        self.chosen = min(int(move.top), len(self.options()) - 1)

    def question(self) -> str:
        several = len(self.view.me.hand) > 1
        return self.t("table.place.question_many" if several else "table.place.question")

    def options(self) -> list[Option]:
        side = SQUARES[self.tile].side
        return [
            Option(self.t("table.place.top" if move.top else f"table.place.{side}"), [move])
            for move in legal_moves(self.view, self.view.seat)
            if isinstance(move, Place) and move.tile == self.tile
        ]

    def controls(self) -> list[Control]:
        tiles = ["down:tile"] * (len(self.view.me.hand) > 1)
        return self.keys("right:side", *tiles, "confirm:place")

    def detail(self, width: int) -> list[Row]:
        return [
            styled(row, "" if side.id == self.tile else "dim")
            for side in TILES[SQUARES[self.tile].number]
            for row in tile_rows(self.t, side.id, width)
        ]


class ExplorePrompt(Prompt):
    LIT = ("pool", "construction")

    def __init__(self, t: Translator, view: View) -> None:
        super().__init__(t, view)
        self.across = Track(self.dice("explore"))
        self.down = Track([Tile(tile) for tile in view.me.developments + view.me.worlds], None)
        self.abandon: list[str] = []

    def adopt(self, move: Move) -> None:
        self.abandon = list(move.abandon) if isinstance(move, Scout) else []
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

    def options(self) -> list[Option]:
        t, me, seat = self.t, self.view.me, self.view.seat
        options = [Option(t("table.explore.done"), [Done(seat)])]
        if self.across.items:
            color = self.color(self.across.current)
            credits = sum(amount for _, amount in stock_income(me, color))
            options = [Option(t("table.explore.stock", n=credits), [Stock(seat, color)])]
            if draws := scout_draws(self.view, len(self.abandon)):
                options.append(
                    Option(
                        t("table.explore.scout", n=draws), [Scout(seat, color, tuple(self.abandon))]
                    )
                )
        if len(self.across.items) > 1:
            colors = [self.color(die) for die in self.across.items]
            credits = sum(amount for color in colors for _, amount in stock_income(me, color))
            stocks: list[Move] = [Stock(seat, color) for color in colors]
            options.append(Option(t("table.explore.stock_all", n=credits), stocks))
        if isinstance(tile := self.down.current, Tile) and me.powers.rearrange:
            if tile.id not in me.developments[:1] + me.worlds[:1]:
                options.append(Option(t("table.explore.lift"), [Lift(seat, tile.id)]))
            options.append(Option(t("table.explore.flip"), [Lift(seat, flipped(tile.id))]))
        return options

    def controls(self) -> list[Control]:
        dice = ["right:die"] * (len({self.color(die) for die in self.across.items}) > 1)
        tiles = (
            ["down:tile", *["toggle:abandon"] * bool(self.across.items)] if self.down.items else []
        )
        return self.keys("confirm:confirm", *dice, *tiles)

    def toggle(self) -> None:
        if self.down.current is None:
            self.down.step(1)
        if isinstance(tile := self.down.current, Tile) and self.across.items:
            if tile.id in self.abandon:
                self.abandon.remove(tile.id)
            else:
                self.abandon.append(tile.id)
                self._highlight(Scout)

    def click(self, hit: Hashable) -> Answer:
        if hit == self.down.current:
            return self.press("toggle")
        return super().click(hit)

    def detail(self, width: int) -> list[Row]:
        if self.down.current is None and self.across.items:
            key = "abandoning" if self.abandon else "may_abandon" if self.down.items else "empty"
            return sentence(self.t, self.t(f"table.explore.{key}"), width, "dim")
        return super().detail(width)

    def dress(self, scene: Scene) -> None:
        super().dress(scene)
        scene.unfolded = True
        scene.marks = {Tile(tile): "✗" for tile in self.abandon}
