"""Producing and shipping: a die from the pool, and a world or a good in the influence zone."""

from collections.abc import Hashable

from rftg_core.forecast import gain
from rftg_core.moves import Consume, Move, Produce, Trade
from rftg_core.phases.ship import PRICES, consume_income, trade_price
from rftg_core.state import MAX_CREDITS
from rftg_core.tiles import SQUARES
from rftg_tui.text.names import color_name, tile_name
from rftg_tui.ui.prompts.answering import Answering
from rftg_tui.ui.prompts.base import Answer, Option
from rftg_tui.ui.prompts.controls import CONFIRM, Control, Key, Track
from rftg_tui.ui.render.bars import sentence
from rftg_tui.ui.render.chips import dice_tokens
from rftg_tui.ui.render.influence import in_shown_order
from rftg_tui.ui.render.rows import Row
from rftg_tui.ui.render.scene import Die, Scene, Tile


class ProducePrompt(Answering):
    LIT = "influence"

    def prepare(self) -> None:
        self.across = Track(self.dice("produce"))
        vacant = {move.world for move in self.asked.options if isinstance(move, Produce)}
        worlds = in_shown_order(self.view.me.influence)
        self.down = Track([Tile(world) for world in worlds if world in vacant])

    @property
    def move(self) -> Produce:
        assert isinstance(self.down.current, Tile)
        return Produce(self.view.seat, self.color(self.across.current), self.down.current.id)

    def adopt(self, move: Move) -> None:
        assert isinstance(move, Produce)
        self.across.point(self.find("produce", [move.color])[0])
        self.down.point(Tile(move.world))
        self.chosen = 0

    def question(self) -> str:
        return self.t("table.produce.question")

    def options(self) -> list[Option]:
        move = self.move
        die = dice_tokens((move.color,))
        world = tile_name(self.t, move.world)
        one = Option(self.t("table.produce.this", die=die, world=world), [move])
        return [one, *self.payouts(*self.asked.batches)]

    def controls(self) -> list[Control]:
        return [Control(Key.RIGHT, "die"), Control(Key.DOWN, "world"), CONFIRM]

    def detail(self, width: int) -> list[Row]:
        me = self.view.me
        move = self.move
        if self.chosen:
            goods = [m for m in self.options()[self.chosen].moves if isinstance(m, Produce)]
            made = (f"{dice_tokens((m.color,))} {tile_name(self.t, m.world)}" for m in goods)
            return sentence(self.t, ", ".join(made), width, "dim")
        credits = trade_price(me, move.world)
        least, most = (
            sum(vp for _, _, vp in consume_income(me, shipper, move.world, move.color))
            for shipper in ("white", "purple")
        )
        text = self.t("table.produce.worth", credits=credits, least=least, most=most)
        return sentence(self.t, text, width, "dim")


class ShipPrompt(Answering):
    LIT = "influence"

    def prepare(self) -> None:
        self.across = Track(self.dice("ship"))
        self.down = Track([die for world in self.view.me.influence for die in self.dice(world)])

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
        shipper = dice_tokens((self.color(self.across.current),))
        good = dice_tokens((self.color(self.down.current),))
        world = tile_name(self.t, self.world)
        return self.t("table.ship.question", shipper=shipper, good=good, world=world)

    def options(self) -> list[Option]:
        shipper = self.color(self.across.current)
        shipment = (self.view.seat, shipper, self.world, self.color(self.down.current))
        ways: list[Move] = [Trade(*shipment), Consume(*shipment), Trade(*shipment, bank=True)]
        legal = ([move] for move in ways if move in self.asked.options)
        return self.payouts(*legal, *self.asked.batches)

    def controls(self) -> list[Control]:
        return [Control(Key.RIGHT, "shipper"), Control(Key.DOWN, "good"), CONFIRM]

    def takes(self, hit: Hashable) -> bool:
        return super().takes(hit) or (isinstance(hit, Tile) and Die(hit.id, 0) in self.down.items)

    def click(self, hit: Hashable) -> Answer:
        return super().click(Die(hit.id, 0) if isinstance(hit, Tile) else hit)

    def detail(self, width: int) -> list[Row]:
        t = self.t
        color = SQUARES[self.world].color
        options = self.options()
        chosen = gain(self.view, self.view.me, options[self.chosen].moves)
        if lost := chosen.lost or gain(self.view, self.view.me, options[0].moves).lost:
            return sentence(t, t("table.ship.capped", n=lost, most=MAX_CREDITS), width, "warn")
        text = t("table.ship.rates", color=color_name(t, color or "gray"), n=PRICES[color])
        return sentence(t, text, width, "dim")

    def dress(self, scene: Scene) -> None:
        super().dress(scene)
        scene.cursor |= {Tile(self.world)}
