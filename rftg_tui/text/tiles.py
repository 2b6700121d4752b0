"""What a square does, put into words from the data that the engine plays by."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache

from msgspec import structs

from rftg_core import powers
from rftg_core.dice import COLORS, PHASES, Dice, Phase, distinct
from rftg_core.powers import Power
from rftg_core.state import HIDDEN
from rftg_core.tiles import SQUARES, Gift, Square
from rftg_tui.text.catalogue import Translator
from rftg_tui.text.names import counted_letter, listed, tile_name

BRIEF_WIDTH = 22


def tile_kind(t: Translator, tile: str) -> str:
    """Such as `blue world, 2`."""
    if tile == HIDDEN:
        return ""
    square = SQUARES[tile]
    return t(f"tiles.kind.{square.color or square.side}", cost=square.cost)


def tile_heading(t: Translator, tile: str) -> str:
    """Such as `Space Marines · development, 3`."""
    return " · ".join(filter(None, (tile_name(t, tile), tile_kind(t, tile))))


def tile_line(t: Translator, tile: str) -> str:
    """The heading and then the text."""
    return " · ".join(filter(None, (tile_heading(t, tile), tile_text(t, tile))))


@cache
def tile_text(t: Translator, tile: str) -> str:
    """The square's gift, powers and end bonus, in sentences."""
    if tile == HIDDEN:
        return ""
    square = SQUARES[tile]
    sentences = [_gift_text(t, square, square.gift)] if square.gift else []
    sentences += _power_texts(t, square, "text")
    if square.bonus:
        sentences.append(t(f"tiles.bonus.{square.bonus.count}", **structs.asdict(square.bonus)))
    return " ".join(sentences)


@cache
def tile_brief(t: Translator, tile: str) -> str:
    """A reminder of the text within `BRIEF_WIDTH` cells. A last `…` says that there is more."""
    if tile == HIDDEN:
        return ""
    square = SQUARES[tile]
    parts = [_gift_brief(t, square.gift)] if square.gift else []
    parts += _power_texts(t, square, "brief")
    if square.bonus:
        parts.append(t("tiles.bonus_brief"))
    whole = "; ".join(parts)
    return whole if len(whole) <= BRIEF_WIDTH or len(parts) == 1 else f"{parts[0]}…"


@cache
def phases_of(tile: str) -> tuple[Phase, ...]:
    """The phases in which a square's powers act. Reassign powers act in none."""
    acting = set(map(_phase_of, SQUARES[tile].powers))
    return tuple(phase for phase in PHASES if phase in acting)


def _phase_of(power: Power) -> Phase | None:
    match power:
        case powers.ExtraWorkers() | powers.PhaseIncome():
            return power.phase
        case powers.ExtraTile() | powers.Rearrange() | powers.ScoutOnTop() | powers.StockBonus():
            return "explore"
        case powers.Discount() | powers.BuildIncome() | powers.KeepBuilders() | powers.KeepColor():
            return "develop" if power.side == "development" else "settle"
        case powers.ExtraGood():
            return "produce"
        case powers.TradeBonus() | powers.ConsumeBonus() | powers.Bank():
            return "ship"
    return None


def _dice_gained(t: Translator, dice: Dice) -> str:
    counted = (t(f"names.dice.{color}", n=dice.count(color)) for color in distinct(dice))
    return t("tiles.gift.dice", dice=listed(t, counted), n=dice.count(dice[-1]))


def _gift_text(t: Translator, square: Square, gift: Gift) -> str:
    gains = [
        t(f"tiles.gift.{zone}", dice=_dice_gained(t, dice))
        for zone, dice in (("pool", gift.pool), ("population", gift.population))
        if dice
    ]
    if gift.good:
        gains.append(t("tiles.gift.good", color=t(f"tiles.one_die.{gift.good}")))
    if gift.credits:
        gains.append(t("names.credits", n=gift.credits))
    return t(
        "tiles.gift.after_removal" if gift.remove_die else "tiles.gift.plain",
        when=t("tiles.gift.built" if square.number else "tiles.gift.at_start"),
        gains=listed(t, gains),
    )


def _letters(t: Translator, dice: Dice) -> str:
    return "".join(f"+{counted_letter(t, dice.count(color), color)}" for color in distinct(dice))


def _gift_brief(t: Translator, gift: Gift) -> str:
    good: Dice = (gift.good,) if gift.good else ()
    parts = [t("tiles.gift_brief.removal")] if gift.remove_die else []
    for zone, dice in (("pool", gift.pool), ("population", gift.population), ("good", good)):
        if dice:
            parts.append(t(f"tiles.gift_brief.{zone}", dice=_letters(t, dice)))
    if gift.credits:
        parts.append("+" + t("names.credits", n=gift.credits))
    return " ".join(parts)


def _power_texts(t: Translator, square: Square, form: str) -> Iterator[str]:
    """Incomes that differ only in their phase are told as one."""
    merged: dict[Power, list[str]] = {}
    for power in square.powers:
        if isinstance(power, powers.PhaseIncome):
            merged.setdefault(structs.replace(power, phase=PHASES[0]), []).append(power.phase)
        else:
            merged[power] = [power.phase] if isinstance(power, powers.ExtraWorkers) else []
    for power, phases in merged.items():
        values = structs.asdict(power) | _wording(t, power, form)
        if phases:
            values["phase"] = _phases(t, phases, form, "text")
        yield t(f"tiles.{form}.{_variant(power)}", **values).strip()


def _phases(t: Translator, phases: Sequence[str], form: str, case: str, last: str = "and") -> str:
    """In a text they take a grammatical `case`. In a brief, several are abbreviated."""
    if form == "text":
        return listed(t, (t(f"tiles.phase.{case}.{phase}") for phase in phases), last)
    length = "short" if len(phases) > 1 else "brief"
    return "/".join(t(f"tiles.phase.{length}.{phase}") for phase in phases)


def _variant(power: Power) -> str:
    """The power's message: its kind, and whatever changes the shape of the sentence."""
    match power:
        case powers.Reassign():
            return "reassign_one" if power.dice == 1 else "reassign"
        case powers.Discount(reassign_only=True):
            return "discount_reassign"
        case powers.Discount() | powers.BuildIncome():
            return f"{power.kind}_{'colored' if power.worlds else power.side}"
        case powers.KeepBuilders() | powers.KeepColor():
            return f"{power.kind}_{power.side}"
        case powers.TradeBonus() | powers.ConsumeBonus() if power.worlds:
            return f"{power.kind}_colored"
        case powers.PhaseIncome() if power.per:
            return power.per
    return power.kind


def _wording(t: Translator, power: Power, form: str) -> dict[str, str]:
    """The values of a power that must be put into words before they go into its message."""

    def colors(case: str, names: Iterable[str], last: str = "or") -> str:
        if form == "brief":
            return "/".join(t(f"tiles.short_color.{name}") for name in names)
        return listed(t, (t(f"tiles.{case}.{name}") for name in names), last)

    values = {}
    gains = {unit: getattr(power, unit, 0) for unit in ("credits", "vp")}
    values["gain"] = listed(t, (t(f"names.{unit}", n=n) for unit, n in gains.items() if n))
    if worlds := getattr(power, "worlds", ()):
        values["worlds"] = colors("of_worlds", worlds, "and")
    match power:
        case powers.StockBonus() | powers.KeepColor():
            values["one"] = colors("one_die", [power.color])
            values["many"] = colors("many_dice", [power.color])
        case powers.ExtraWorkers():
            dice_text = _letters if form == "brief" else _dice_gained
            values["colors"] = dice_text(t, power.colors)
        case powers.Reassign():
            case = "one_die" if power.dice == 1 else "of_dice"
            barred = [color for color in COLORS if color not in power.colors]
            if len(barred) == 1:
                values["colors"] = t(f"tiles.{form}.except", color=colors(case, barred))
            else:
                values["colors"] = f"{colors(case, power.colors)} " if barred else ""
            values["source"] = ""
            if power.source:
                origin = _phases(t, [power.source], form, "from")
                values["source"] = t(f"tiles.{form}.source", phase=origin)
            values["to"] = _targets(t, power, form)
    return values


def _targets(t: Translator, power: powers.Reassign, form: str) -> str:
    if power.to == PHASES:
        limited = power.source or power.colors != COLORS
        return "" if form == "brief" and limited else t(f"tiles.{form}.to_any")
    if power.to == ("selected",):
        return t(f"tiles.{form}.to_selected")
    return t(f"tiles.{form}.to", phase=_phases(t, power.to, form, "to", "or"))
