"""Chances in words and in plain tables."""

from rftg_core.dice import COLORS, PHASES, Dice
from rftg_core.odds import at_least, face_chance
from rftg_core.tiles import FACES
from rftg_tui.text.catalogue import Translator
from rftg_tui.text.columns import columns
from rftg_tui.text.names import color_name, dice_words, phase_name


def percent(chance: float, digits: int = 0) -> str:
    """Rounded, but never to certainty or to nothing."""
    least = 10.0**-digits
    if 0 < chance * 100 < least:
        return f"<{least:.{digits}f}%"
    if 100 - least < chance * 100 < 100:
        return f">{100 - least:.{digits}f}%"
    return f"{chance:.{digits}%}"


def odds_line(t: Translator, pool: Dice, count: int = 1) -> str:
    """The chance of at least `count` dice for each phase: `Explore 87%, Develop 70%, …`."""
    return ", ".join(
        f"{phase_name(t, phase)} {percent(chances[count - 1] if count <= len(pool) else 0)}"
        for phase, chances in at_least(pool).items()
    )


def faces_lines(t: Translator) -> list[str]:
    """A sentence for each color."""
    return [
        t("odds.faces_of", color=color_name(t, color), faces=", ".join(names))
        for color in COLORS
        for names in [[phase_name(t, face) for face in FACES[color]]]
    ]


def colors_table(t: Translator) -> list[str]:
    """Every color's faces, and its chance of each phase without wilds and with them."""
    lines = [t("odds.faces"), *faces_lines(t)]
    for wilds in (False, True):
        rows = [["", *(phase_name(t, phase) for phase in PHASES)]]
        for color in COLORS:
            chances = (float(face_chance(color, phase, wilds)) for phase in PHASES)
            rows.append([color_name(t, color), *(percent(chance, 1) for chance in chances)])
        lines += [
            "",
            t("odds.with_wilds" if wilds else "odds.without_wilds"),
            *columns(rows, figures=True),
        ]
    return lines


def pool_table(t: Translator, pool: Dice) -> list[str]:
    rows = [[t("odds.at_least"), *(phase_name(t, phase) for phase in PHASES)]]
    for count, chances in enumerate(zip(*at_least(pool).values(), strict=True), 1):
        rows.append([str(count), *(percent(chance, 1) for chance in chances)])
    return [t("odds.pool", dice=dice_words(t, pool)), *columns(rows, figures=True)]
