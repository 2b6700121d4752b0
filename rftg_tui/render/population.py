"""The population, and the credits that recruit it."""

from rftg_core.state import MAX_CREDITS
from rftg_tui.render.chips import chip_rows, drawn_dice
from rftg_tui.render.rows import Row, Span, sized
from rftg_tui.render.scene import Scene
from rftg_tui.text.catalogue import Words


def credits_row(t: Words, credits: int) -> Row:
    return [Span(t("names.credits", n=credits), "credits bold")]


def population_rows(t: Words, scene: Scene, width: int, height: int, drawn: bool) -> list[Row]:
    chips, credits = scene.chips("population"), scene.player.credits
    rows = drawn_dice(t, chips, width - 1)
    if not drawn or len(rows) >= height:
        rows = chip_rows(t, chips, width, height)
    if len(rows) == height:
        return rows
    gauge = [Span(" " + "▪" * credits, "credits"), Span("·" * (MAX_CREDITS - credits) + " ", "dim")]
    return [*sized(rows, height - 1), gauge]
