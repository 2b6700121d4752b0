"""The population, and the credits that recruit it."""

from rftg_core.phases.manage import recruit_count
from rftg_core.state import MAX_CREDITS
from rftg_tui.ui.render.chips import chip_rows, die_width, drawn_dice, gauge
from rftg_tui.ui.render.parts import FramedPart
from rftg_tui.ui.render.rows import Row, Span, sized


class PopulationPart(FramedPart):
    PLACE = "population"

    def holds(self) -> object:
        return self.scene.owner.population, self.scene.owner.credits

    def note(self, room: int) -> Row:
        return [Span(self.t("names.credits", n=self.scene.owner.credits), "credits bold")]

    def content(self, width: int, height: int) -> list[Row]:
        t = self.t
        owner = self.scene.owner
        chips = self.scene.chips("population")
        empty = [Span(f" {t('table.population.empty')}", "dim")]
        rows = chip_rows(t, chips, width, height) or [empty]
        if len(rows) >= height:
            return rows
        if chips and self.blocks:
            if size := die_width(t, chips, width - 1, height - 1):
                rows = drawn_dice(t, chips, width - 1, size)
            else:
                rows = chip_rows(t, chips, width - 1, height - 1)
        recruits = t("table.population.recruits", n=recruit_count(owner)) if chips else ""
        credits = gauge(owner.credits, MAX_CREDITS, "credits")
        return [*sized(rows, height - 1), [Span(" "), *credits, Span(f" {recruits}", "dim")]]
