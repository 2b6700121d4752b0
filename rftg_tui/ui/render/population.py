"""The population, and the credits that recruit it."""

from rftg_core.state import MAX_CREDITS
from rftg_tui.text.catalogue import Translator
from rftg_tui.ui.render.chips import chip_rows, drawn_dice
from rftg_tui.ui.render.rows import Row, Span, sized
from rftg_tui.ui.render.scene import Scene


def credits_row(t: Translator, credits: int) -> Row:
    return [Span(t("names.credits", n=credits), "credits bold")]


def population_rows(t: Translator, scene: Scene, width: int, height: int, drawn: bool) -> list[Row]:
    chips, credits = scene.chips("population"), scene.player.credits
    rows = drawn_dice(t, chips, width - 1)
    if not drawn or len(rows) >= height:
        rows = chip_rows(t, chips, width, height)
    if len(rows) == height:
        return rows
    gauge = [Span(" " + "▪" * credits, "credits"), Span("·" * (MAX_CREDITS - credits) + " ", "dim")]
    return [*sized(rows, height - 1), gauge]
