"""Producing and shipping: a die from the pool, and a world or a good in the influence zone."""

from collections.abc import Hashable

from rftg_core.moves import Consume, Move, Produce, Trade
from rftg_core.phases.produce import vacancies
from rftg_core.phases.ship import PRICES, consume_income, trade_income
from rftg_core.state import MAX_CREDITS
from rftg_core.tiles import SQUARES
from rftg_core.view import View
from rftg_tui.text.catalogue import Translator
from rftg_tui.text.names import color_name, tile_name
from rftg_tui.ui.prompts.base import Answer, Control, Option, Prompt, Track
from rftg_tui.ui.render.bars import sentence
from rftg_tui.ui.render.chips import dice_tokens
from rftg_tui.ui.render.rows import Row
from rftg_tui.ui.render.scene import Die, Scene, Tile


class ProducePrompt(Prompt):
    LIT = ("pool", "influence")
    HEIGHT = 3

    def __init__(self, t: Translator, view: View) -> None:
        super().__init__(t, view)
        self.across = Track(self.dice("produce"))
        self.down = Track([Tile(world) for world in dict.fromkeys(vacancies(view.me))])

    @property
    def move(self) -> Produce:
        assert isinstance(self.down.current, Tile)
        return Produce(self.view.seat, self.color(self.across.current), self.down.current.id)

    def adopt(self, move: Move) -> None:
        assert isinstance(move, Produce)
        self.across.point(self.find("produce", [move.color])[0])
        self.down.point(Tile(move.world))

    def question(self) -> str:
        return self.t("table.produce.question")

    def options(self) -> list[Option]:
        move = self.move
        die, world = dice_tokens((move.color,)), tile_name(self.t, move.world)
        return [Option(self.t("table.produce.this", die=die, world=world), [move])]

    def controls(self) -> list[Control]:
        return self.keys("right:die", "down:world", "confirm:confirm")

    def detail(self, width: int) -> list[Row]:
        me, move = self.view.me, self.move
        credits = sum(amount for _, amount in trade_income(me, move.world))
        least, most = (
            sum(vp for _, _, vp in consume_income(me, shipper, move.world, move.color))
            for shipper in ("white", "purple")
        )
        text = self.t("table.produce.worth", credits=credits, least=least, most=most)
        return sentence(self.t, text, width, "dim")


class ShipPrompt(Prompt):
    LIT = ("pool", "influence")
    HEIGHT = 3

    def __init__(self, t: Translator, view: View) -> None:
        super().__init__(t, view)
        self.across = Track(self.dice("ship"))
        self.down = Track([die for world in view.me.influence for die in self.dice(world)])

    @property
    def world(self) -> str:
        assert isinstance(self.down.current, Die)
        return self.down.current.zone

    def adopt(self, move: Move) -> None:
        assert isinstance(move, Trade | Consume)
        self.across.point(self.find("ship", [move.shipper])[0])
        self.down.point(self.find(move.world, [move.good])[0])
        self.chosen = [option.moves for option in self.options()].index([move])

    def question(self) -> str:
        shipper, good = (
            dice_tokens((self.color(track.current),)) for track in (self.across, self.down)
        )
        world = tile_name(self.t, self.world)
        return self.t("table.ship.question", shipper=shipper, good=good, world=world)

    def _income(self) -> tuple[int, int, int]:
        """Trading's credits, and consuming's credits and VP."""
        me, colors = self.view.me, (self.color(self.across.current), self.color(self.down.current))
        consumed = consume_income(me, colors[0], self.world, colors[1])
        traded = sum(amount for _, amount in trade_income(me, self.world))
        return traded, sum(paid[1] for paid in consumed), sum(paid[2] for paid in consumed)

    def options(self) -> list[Option]:
        t, (traded, credits, vp) = self.t, self._income()
        what = (
            self.view.seat,
            self.color(self.across.current),
            self.world,
            self.color(self.down.current),
        )
        consume = t(
            "table.ship.consume_paid" if credits else "table.ship.consume", vp=vp, n=credits
        )
        options = [
            Option(t("table.ship.trade", n=traded), [Trade(*what)]),
            Option(consume, [Consume(*what)]),
        ]
        if self.view.me.powers.bank:
            options.append(Option(t("table.ship.bank"), [Trade(*what, bank=True)]))
        return options

    def controls(self) -> list[Control]:
        return self.keys("right:shipper", "down:good", "confirm:confirm")

    def takes(self, hit: Hashable) -> bool:
        return super().takes(hit) or (isinstance(hit, Tile) and Die(hit.id, 0) in self.down.items)

    def click(self, hit: Hashable) -> Answer:
        return super().click(Die(hit.id, 0) if isinstance(hit, Tile) else hit)

    def detail(self, width: int) -> list[Row]:
        t, color = self.t, SQUARES[self.world].color
        if (lost := self.view.me.credits + self._income()[0] - MAX_CREDITS) > 0:
            return sentence(t, t("table.ship.capped", n=lost, most=MAX_CREDITS), width, "warn")
        text = t("table.ship.rates", color=color_name(t, color or "gray"), n=PRICES[color])
        return sentence(t, text, width, "dim")

    def dress(self, scene: Scene) -> None:
        super().dress(scene)
        scene.cursor |= {Tile(self.world)}
