"""Every faction and home world, for someone who is choosing a start."""

from rftg_core.tiles import FACTIONS, HOME_WORLDS
from rftg_tui.text.catalogue import Translator
from rftg_tui.ui.render.rows import Row, fit, styled
from rftg_tui.ui.render.tile_list import described_rows


def start_rows(t: Translator, faction: int | None, home: str | None, width: int) -> list[Row]:
    """A faction is two tiles, so every other start has a stripe."""
    starts = [(pair, number == faction) for number, pair in FACTIONS.items()]
    rows: list[Row] = []
    for index, (squares, chosen) in enumerate(
        [*starts, *(((w,), w.id == home) for w in HOME_WORLDS)]
    ):
        for square in squares:
            lines = described_rows(t, square.id, width, "title" if chosen else "")
            rows += [styled(fit(row, width), "hover" if index % 2 else "") for row in lines]
    return rows
