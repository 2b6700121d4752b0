"""The population, and the credits that recruit it."""

from rftg_core.phases.manage import recruit_count
from rftg_core.state import MAX_CREDITS
from rftg_tui.text.catalogue import Translator
from rftg_tui.ui.render.chips import chip_rows, drawn_dice, gauge
from rftg_tui.ui.render.rows import Row, Span, sized
from rftg_tui.ui.render.scene import Scene


def population_rows(
    t: Translator, scene: Scene, width: int, height: int, blocks: bool
) -> list[Row]:
    chips = scene.chips("population")
    owner = scene.owner
    rows = chip_rows(t, chips, width, height) or [[Span(f" {t('table.population.empty')}", "dim")]]
    if len(rows) >= height:
        return rows
    if chips and blocks:
        rows = drawn_dice(t, chips, width - 1, height - 1)
    recruits = t("table.population.recruits", n=recruit_count(owner)) if chips else ""
    foot = [Span(" "), *gauge(owner.credits, MAX_CREDITS, "credits"), Span(f" {recruits}", "dim")]
    return [*sized(rows, height - 1), foot]
