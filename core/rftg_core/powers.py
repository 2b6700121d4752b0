"""Powers as data. The phases read them; no code names a tile."""

from typing import Any, Literal, TypeAlias

from msgspec import Struct, field, structs

from rftg_core.dice import COLORS, PHASES, Color, Dice, Phase

Side: TypeAlias = Literal["development", "world"]
WorldColor: TypeAlias = Literal["gray", "blue", "brown", "green", "yellow"]
WORLD_COLORS: tuple[WorldColor, ...] = ("gray", "blue", "brown", "green", "yellow")
Per: TypeAlias = Literal[
    "scouted_with_yellow",
    "goods_on_brown_worlds",
    "goods_on_blue_worlds",
    "green_goods",
    "blue_in_population",
    "red_pairs_in_population",
    "sole_most_developments",
    "sole_costliest_world",
]


class _Power(Struct, frozen=True, kw_only=True, tag_field="kind", forbid_unknown_fields=True):
    tile: str = ""
    """The square that has this power; filled in when the data is loaded."""

    @property
    def kind(self) -> str:
        return str(self.__struct_config__.tag)


class Reassign(_Power, frozen=True, tag="reassign"):
    dice: int
    colors: Dice = COLORS
    source: Phase | None = field(default=None, name="from")
    to: tuple[Phase | Literal["selected"], ...] = PHASES


class ReassignPair(_Power, frozen=True, tag="reassign_pair"):
    pass


class ReassignIfMostBlue(_Power, frozen=True, tag="reassign_if_most_blue_worlds"):
    dice: int
    dice_if_tied: int


class DictateAgain(_Power, frozen=True, tag="dictate_again"):
    pass


class DictateMore(_Power, frozen=True, tag="dictate_more"):
    dice: int


class ExtraWorkers(_Power, frozen=True, tag="extra_workers"):
    phase: Literal["explore", "ship"]
    colors: Dice


class ExtraTile(_Power, frozen=True, tag="extra_tile"):
    pass


class Rearrange(_Power, frozen=True, tag="rearrange"):
    pass


class ScoutOnTop(_Power, frozen=True, tag="scout_on_top"):
    pass


class StockBonus(_Power, frozen=True, tag="stock_bonus"):
    color: Color
    credits: int


class Discount(_Power, frozen=True, tag="discount"):
    side: Side
    amount: int
    floor: int
    worlds: tuple[WorldColor, ...] = ()
    reassign_only: bool = False


class BuildIncome(_Power, frozen=True, tag="build_income"):
    side: Side
    credits: int
    worlds: tuple[WorldColor, ...] = ()


class KeepBuilders(_Power, frozen=True, tag="keep_builders"):
    side: Side
    dice: int


class KeepColor(_Power, frozen=True, tag="keep_color"):
    side: Side
    color: Color


class ExtraGood(_Power, frozen=True, tag="extra_good"):
    pass


class TradeBonus(_Power, frozen=True, tag="trade_bonus"):
    credits: int
    worlds: tuple[WorldColor, ...] = ()


class ConsumeBonus(_Power, frozen=True, tag="consume_bonus"):
    credits: int = 0
    vp: int = 0
    worlds: tuple[WorldColor, ...] = ()


class Bank(_Power, frozen=True, tag="bank"):
    pass


class PhaseIncome(_Power, frozen=True, tag="phase_income"):
    phase: Phase
    credits: int = 0
    vp: int = 0
    per: Per | None = None


ReassignPower: TypeAlias = Reassign | ReassignPair | ReassignIfMostBlue | DictateAgain | DictateMore
Power: TypeAlias = (
    ReassignPower
    | ExtraWorkers
    | ExtraTile
    | Rearrange
    | ScoutOnTop
    | StockBonus
    | Discount
    | BuildIncome
    | KeepBuilders
    | KeepColor
    | ExtraGood
    | TradeBonus
    | ConsumeBonus
    | Bank
    | PhaseIncome
)


class Powers(Struct, frozen=True, gc=False):
    """A player's powers by kind, so that a phase finds its own without searching."""

    reassign: tuple[Reassign, ...] = ()
    reassign_pair: tuple[ReassignPair, ...] = ()
    reassign_if_most_blue_worlds: tuple[ReassignIfMostBlue, ...] = ()
    dictate_again: tuple[DictateAgain, ...] = ()
    dictate_more: tuple[DictateMore, ...] = ()
    extra_workers: tuple[ExtraWorkers, ...] = ()
    extra_tile: tuple[ExtraTile, ...] = ()
    rearrange: tuple[Rearrange, ...] = ()
    scout_on_top: tuple[ScoutOnTop, ...] = ()
    stock_bonus: tuple[StockBonus, ...] = ()
    discount: tuple[Discount, ...] = ()
    build_income: tuple[BuildIncome, ...] = ()
    keep_builders: tuple[KeepBuilders, ...] = ()
    keep_color: tuple[KeepColor, ...] = ()
    extra_good: tuple[ExtraGood, ...] = ()
    trade_bonus: tuple[TradeBonus, ...] = ()
    consume_bonus: tuple[ConsumeBonus, ...] = ()
    bank: tuple[Bank, ...] = ()
    phase_income: tuple[PhaseIncome, ...] = ()

    def plus(self, gained: tuple[Power, ...]) -> "Powers":
        powers = self
        for power in gained:
            kind = power.kind
            held: list[Any] = [*getattr(powers, kind), power]
            if kind == "discount":
                held.sort(key=lambda discount: -discount.floor)
            powers = structs.replace(powers, **{kind: tuple(held)})
        return powers
