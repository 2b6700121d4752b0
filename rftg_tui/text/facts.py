"""The facts in the coach's reasons, each as a clause."""

import re
from collections.abc import Sequence
from typing import Final, TypeAlias

from rftg_core.coach.findings import Fact
from rftg_core.powers import ExtraWorkers, PhaseIncome
from rftg_core.tiles import SQUARES
from rftg_tui.text.catalogue import Translator
from rftg_tui.text.names import color_name, tile_name, zone_name

_Clause: TypeAlias = tuple[str, dict[str, object]]
"""A key under `coach.fact`, and its values other than the names of things."""
_Subject: TypeAlias = tuple[str, str]
"""The key under `coach.reason` that gives a clause its subject, if it lacks one, and any tile."""

_AMOUNTS: Final = ("dice", "credits", "goods", "waiting", "vp", "points", "tiles", "rival_points")
_CHANCES: Final = ("finish", "rival_finish", "ends_ahead", "ends_behind")
_NEARLY_ONE: Final = 0.7
"""A smaller mean is told as perhaps one, and any other as about a whole number."""


def decimal(t: Translator, number: float, digits: int = 1) -> str:
    return f"{number:.{digits}f}".replace(".", t("coach.decimal_point"))


def _amount(t: Translator, fact: Fact) -> _Clause:
    if fact.kind == "dice" and fact.exact:
        return "you_dice_exact", {"n": int(fact.value), "other": int(fact.other)}
    size = abs(fact.value - fact.other)
    count = max(1, round(size))
    about = "coach.amount.about" if size >= _NEARLY_ONE else "coach.amount.perhaps"
    key = fact.kind if fact.kind == "rival_points" else f"you_{fact.kind}"
    if fact.kind == "tiles" and fact.tile:
        key = "you_tiles_swapped"
    return key, {
        "about": "" if fact.exact else t(about),
        "amount": count,
        "n": count,
        "more": t("coach.amount.more" if fact.value > fact.other else "coach.amount.fewer"),
    }


def _share(chance: float) -> str:
    """To the nearest 5%, which is as much as the search's guesses can tell."""
    return f"{min(round(chance * 20) * 5, 95 if chance < 1 else 100)}%"


def _chance(t: Translator, fact: Fact) -> _Clause:
    value = _share(fact.value)
    other = _share(fact.other)
    if fact.exact and fact.value == 1:
        return "you_finish_surely" if fact.other else "you_finish", {"other": other}
    if fact.exact and fact.value == 0:
        return "you_finish_not", {}
    way = "rises" if fact.value > fact.other else "falls"
    return fact.kind, {"change": t(f"coach.fact.{way}", value=value, other=other)}


def _credits(t: Translator, fact: Fact) -> _Clause:
    key = f"you_{fact.kind}"
    if fact.other:
        key += "_more" if fact.value > fact.other else "_less"
    return key, {"credits": t("names.credits", n=int(abs(fact.value - fact.other)))}


def power_words(t: Translator, tile: str) -> str:
    square = SQUARES[tile]
    power = square.powers[0]
    if isinstance(power, ExtraWorkers | PhaseIncome):
        return t(f"coach.power.{power.kind}", phase=t(f"coach.phase.{power.phase}"))
    kind = "keep_builders" if power.kind == "keep_color" else power.kind
    return t("coach.power.reassign" if square.reassigns else f"coach.power.{kind}")


def _had_or_lost(t: Translator, fact: Fact) -> _Clause:
    """Something that only one of the two moves has."""
    had = fact.value > fact.other
    count = int(max(fact.value, fact.other))
    kind: str = fact.kind
    if kind == "abandon":
        return "you_abandon_uncover" if had and fact.other_tile else "tile_abandon", {"n": count}
    if kind == "fills_stack":
        zone = "developers" if SQUARES[fact.tile].side == "development" else "settlers"
        return kind if had else "fills_stack_lost", {"zone": zone_name(t, zone)}
    if kind == "near":
        return "tile_near" if fact.count else "tile_ready", {"n": fact.count}
    if kind == "match":
        return kind if had else "you_match_lost", {}
    if kind == "gift" and count == 1:
        kind = "gift_one"
    values = {"n": count, "power": power_words(t, fact.tile) if kind == "power" else ""}
    return f"tile_{kind}", values


def _clause(t: Translator, fact: Fact) -> _Clause:
    pair: dict[str, object] = {"n": int(fact.value), "other": int(fact.other)}
    if fact.kind in _AMOUNTS:
        return _amount(t, fact)
    if fact.kind in _CHANCES:
        return _chance(t, fact)
    match fact.kind:
        case "income" | "cap":
            return _credits(t, fact)
        case "distance":
            return "tile_distance" if fact.value else "tile_ready", pair
        case "worth" if fact.other_tile:
            return "tile_worth_pair", pair
        case "faces":
            return "faces", pair | {"phase": t(f"coach.phase.{fact.phase}")}
        case "price":
            credits, other = (t("names.credits", n=n) for n in pair.values())
            return "price", {"credits": credits, "other": other}
    return _had_or_lost(t, fact)


def _named(t: Translator, fact: Fact, names: Sequence[str]) -> dict[str, object]:
    return {
        "tile": fact.tile and tile_name(t, fact.tile),
        "other_tile": fact.other_tile and tile_name(t, fact.other_tile),
        "color": fact.color and color_name(t, fact.color),
        "other_color": fact.other_color and color_name(t, fact.other_color),
        "name": "" if fact.seat is None else names[fact.seat],
    }


def _subject(key: str, fact: Fact) -> _Subject:
    if key.startswith("you_"):
        return "you", ""
    if not key.startswith("tile_"):
        return "", ""
    had = fact.value > fact.other
    if fact.kind == "abandon":
        return "rid" if had else "tile", fact.tile
    if not had and not fact.other_tile:
        return "lost", fact.tile
    return "kept" if fact.count or fact.kind == "near" else "tile", fact.tile


def _again(subject: _Subject, last: _Subject, tiles: set[str]) -> str:
    """The subject's key, or a shorter one's, given the `last` subject and the `tiles` named."""
    form, tile = subject
    # After a clause about something else, "it" would be read as that.
    if tile and tiles == {tile} and (last[1] == tile or last == ("", "")):
        return "it_again" if last == subject else "it"
    return "you_again" if form == "you" and last == subject else form


def _has_clause(text: str) -> bool:
    """Whether a comma, outside brackets, has opened a clause that another must close."""
    return ", " in re.sub(r"\(.*?\)", "", text)


def _tiles_named(fact: Fact) -> set[str]:
    """A clause on a stack names no tile, and an "it" after it would be read as the stack."""
    return {fact.kind} if fact.kind == "fills_stack" else {fact.tile, fact.other_tile} - {""}


def facts_text(
    t: Translator,
    facts: Sequence[Fact],
    names: Sequence[str],
    told: Sequence[Fact] = (),
    named_tile: str = "",
) -> str:
    """The clauses joined, with no subject said twice. `told` or `named_tile` precedes them."""
    tiles = {tile for fact in told for tile in _tiles_named(fact)}
    text = ""
    last = _subject(_clause(t, told[-1])[0], told[-1]) if told else ("", "")
    for fact in facts:
        key, values = _clause(t, fact)
        named = _named(t, fact, names)
        # In Russian, "perhaps" stands between commas.
        clause = t(f"coach.fact.{key}", **named, **values).replace(" ,", ",")
        form, _ = subject = _subject(key, fact)
        joint = "both"
        if text and form and subject == last:
            joint = "after_comma" if form == "you" and _has_clause(text) else "same_subject"
        elif form:
            form = _again(subject, last, tiles if text or told else {named_tile})
            clause = t(f"coach.reason.{form}", deeds=clause, tile=named["tile"])
        text = t(f"coach.reason.{joint}", first=text, second=clause) if text else clause
        last = subject
        tiles |= _tiles_named(fact)
    return text
