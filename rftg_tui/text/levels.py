"""The bots' levels and styles in words."""

from collections.abc import Sequence
from typing import Final, Literal

from rftg_core.bots import LADDER, LEVELS, Level, chosen_style, plain_level
from rftg_tui.text.catalogue import Translator

STYLED_LEVELS: Final = tuple(level for level in LEVELS if chosen_style(level))


def level_name(t: Translator, kind: Level | Literal["human"]) -> str:
    """With the style, if one was chosen."""
    if kind == "human":
        return t("names.seat.human")
    name = t(f"names.seat.{plain_level(kind)}")
    style = chosen_style(kind)
    return f"{name}, {t(f'names.style.{style}')}" if style else name


def about_level(t: Translator, kind: Level | Literal["human"]) -> str:
    if kind == "human":
        return t("menu.about.human")
    about = t(f"menu.about.{plain_level(kind)}")
    style = chosen_style(kind)
    return f"{about} {t(f'menu.about.{style}')}" if style else about


def _rung(t: Translator, level: Level) -> str:
    plain = plain_level(level)
    return str(LADDER.index(plain) + 1) if plain in LADDER else level_name(t, level)


def bot_lineups(t: Translator, bots: Sequence[tuple[str, Level]]) -> list[str]:
    """Ways to give the levels of these named bots, from the fullest to the shortest."""
    rungs = ", ".join(_rung(t, level) for _, level in bots)
    return [
        " · ".join(f"{name}: {level_name(t, level)}" for name, level in bots),
        " · ".join(level_name(t, level) for _, level in bots),
        t("table.rivals.levels", n=len(bots), levels=rungs),
        rungs,
    ]
