"""Regenerates the pictures in docs/ from real games: `make screenshots`."""

import asyncio
import re
from itertools import count
from pathlib import Path

from rftg_core import bots
from rftg_core.forecast import forecast
from rftg_tui.game.seating import new_table
from rftg_tui.system.terminal import Terminal
from rftg_tui.text.catalogue import words
from tests.ui.driving import settle
from tests.ui.tables import app_at

DOCS = Path(__file__).parents[1] / "docs"
LINE, BASELINE = 24.4, 18.5
PICTURES = {
    "table": ("en", 3, 6, (80, 24)),
    "table-large": ("en", 5, 9, (160, 45)),
    "table-ru": ("ru", 3, 6, (80, 24)),
}


def game_at(language, players, round_, seed):
    t = words(language)
    table = new_table(
        t, [("human", t("menu.default_name")), *[("normal", "")] * (players - 1)], seed
    )
    table.run_bots()
    while table.state.round < round_:
        table.play(bots.decide("normal", table.view(0), 0))
        table.run_bots()
    return table


def busy_moment(language, players, round_):
    """The first seed at which the suggested layout has plenty to show."""
    for seed in count(1):
        table = game_at(language, players, round_, str(seed))
        layout = bots.decide("normal", table.view(0), 0)
        yields = forecast(table.state, layout)
        finishes = yields["develop"].finished + yields["settle"].finished
        if (
            layout.dictators
            and finishes
            and yields["ship"].vp
            and table.state.players[0].population
            and max(map(len, layout.phases)) <= (4 if players == 5 else 3)
            and sum(map(bool, layout.phases)) >= 3
        ):
            return table
    return None


def with_solid_blocks(picture):
    """Half blocks become rectangles, since a font's own leave seams across the dice."""
    fills = dict(re.findall(r"\.(terminal-\d+-r\d+) \{ fill: (#\w+)", picture))

    def rectangle(match):
        style, x, y, width, block = match.groups()
        top = float(y) - BASELINE + (LINE / 2 if block == "▄" else 0)
        size = f'width="{width}" height="{LINE / 2 + 0.4:.1f}"'
        place = f'x="{x}" y="{top:.1f}" {size}'
        return f'<rect fill="{fills[style]}" {place} shape-rendering="crispEdges"/>'

    blocks = r'<text class="(\S+)" x="(\S+)" y="(\S+)" textLength="(\S+)"[^>]*>([▄▀])+</text>'
    return re.sub(blocks, rectangle, picture)


async def main():
    for name, (language, players, round_, size) in PICTURES.items():
        app = app_at(
            busy_moment(language, players, round_),
            language,
            terminal=Terminal("truecolor"),
            phase_chances=players == 5,
        )
        async with app.run_test(size=size) as pilot:
            await settle(pilot)
            picture = with_solid_blocks(app.export_screenshot(title="rftg", simplify=True))
        # Without the web font, the picture loads nothing from elsewhere.
        picture = re.sub(r"@font-face \{.*?\}\s*", "", picture, flags=re.DOTALL)
        picture = picture.replace("Fira Code,", "Fira Code, DejaVu Sans Mono, Menlo, Consolas,")
        # At this size the fallback fonts are as wide as a cell, so long borders meet.
        picture = picture.replace("font-size: 20px", "font-size: 20.27px")
        picture = picture.replace("<text ", '<text xml:space="preserve" ')
        (DOCS / f"{name}.svg").write_text(picture, encoding="utf-8")


if __name__ == "__main__":
    asyncio.run(main())
