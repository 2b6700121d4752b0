"""Every faction and home world, for someone who is choosing a start."""

from rftg_core.tiles import FACTIONS, HOME_WORLDS
from rftg_tui.text.catalogue import Translator
from rftg_tui.text.tiles import tile_brief
from rftg_tui.ui.render.chips import tile_label
from rftg_tui.ui.render.rows import Row, Span, fit, styled, width_of


def start_rows(t: Translator, faction: int | None, home: str | None, width: int) -> list[Row]:
    """Factions in the first column and home worlds beside them, or below if there is no room."""

    def column(tiles: dict[str, bool]) -> list[Row]:
        labels = [tile_label(t, tile, role="title" if lit else "") for tile, lit in tiles.items()]
        wide = max(map(width_of, labels)) + 1
        return [
            [*fit(label, wide), Span(tile_brief(t, tile), "dim")]
            for label, tile in zip(labels, tiles, strict=True)
        ]

    factions = column({one.id: n == faction for n, pair in FACTIONS.items() for one in pair})
    homes = column({world.id: world.id == home for world in HOME_WORLDS})
    left = max(map(width_of, factions)) + 3
    # A faction is two squares, so every other pair has a stripe.
    factions = [
        styled(fit(row, left - 2), "hover" if n // 2 % 2 else "") for n, row in enumerate(factions)
    ]
    if left + max(map(width_of, homes)) > width:
        return [*factions, [], *homes]
    beside = [row for home_row in homes for row in (home_row, [])]
    return [[*fit(row, left), *other] for row, other in zip(factions, beside, strict=True)]
