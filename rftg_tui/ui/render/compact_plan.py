"""Where each part of the table goes in a narrow or low window, which cannot show them all.

The question and whatever it is about come first. The rest fills what room is left, and is on tabs.
"""

from collections.abc import Iterator
from typing import Final

from rftg_tui.text.catalogue import Translator
from rftg_tui.ui.render.chips import rows_needed
from rftg_tui.ui.render.columns import NARROW_BELOW
from rftg_tui.ui.render.frame import Area, Frame
from rftg_tui.ui.render.influence import tiles_in_question
from rftg_tui.ui.render.pool import Detail, narrow_rows, pool_height
from rftg_tui.ui.render.rivals import SIDE_BY_SIDE_HEIGHT, rivals_height
from rftg_tui.ui.render.rows import Row
from rftg_tui.ui.render.scene import Button, Die, Scene, zone_showing
from rftg_tui.ui.render.stacks import construction_height

_ZONES: Final = ("construction", "population", "influence")
_ORDER: Final = ("pool", "rivals", *_ZONES, "zones", "log", "ask", "tabs")
_LEAST_LOG: Final = 4


class _Needs:
    """The heights at which each band is worth showing, from the least up."""

    def __init__(self, t: Translator, scene: Scene, width: int) -> None:
        owner = scene.owner
        rivals = len(scene.view.players) - 1
        narrow = width < NARROW_BELOW
        tiles = len(tiles_in_question(scene))
        dice = max(1, rows_needed(t, scene.chips("population"), width if narrow else width // 5))
        stacks = construction_height(scene.owner)
        waiting = bool(owner.developers) + bool(owner.settlers)
        self.steps = {
            "construction": [3 + waiting, 1 + stacks],
            "population": [2, 1 + dice],
            "influence": [min(3, 1 + tiles), 1 + (tiles + 1) // 2, 1 + tiles],
            "rivals": [1 + rivals],
        }
        if narrow:
            self.steps["pool"] = [1 + len(narrow_rows(t, scene, width, one)) for one in Detail]
            self.steps["pool"].insert(0, 7 if scene.arrangement else 2)
        else:
            whole = pool_height(scene)
            self.steps["pool"] = [min(whole, 5 if scene.arrangement else 3), whole]
            self.steps["zones"] = [4, max(self.steps[zone][1] for zone in _ZONES), 1 + tiles]
        if scene.comparing:
            most = 1 + (SIDE_BY_SIDE_HEIGHT if narrow else rivals_height(t, scene, width))
            self.steps["rivals"].append(most)
        self._narrow = narrow

    def band(self, zone: str) -> str:
        """In a wide window the three zones share a band."""
        return zone if self._narrow or zone not in _ZONES else "zones"

    def up_to(self, step: int, *zones: str) -> Iterator[tuple[str, int]]:
        for zone in zones:
            steps = self.steps[self.band(zone)]
            yield self.band(zone), steps[min(step, len(steps) - 1)]


def _wishes(scene: Scene, needs: _Needs, asked: list[Row], width: int) -> list[tuple[str, int]]:
    """Bands and heights, the most wanted first."""
    up_to = needs.up_to
    ask = len(asked)
    buttons = [y for y, row in enumerate(asked, 1) if any(type(s.hit) is Button for s in row)]
    # With a row to spare, which says how to read on.
    answers = min(ask, max([2, *buttons]) + 1)
    if scene.comparing:
        columns = [] if width < NARROW_BELOW else [("pool", 2)]
        return [("tabs", 1), *columns, *up_to(9, "rivals"), ("ask", ask)]
    if scene.visited is not None:
        reading = ask if any(scene.cursor) else int(scene.visited != scene.seat)
        return [
            *(("tabs", 1), ("ask", min(3, reading)), *up_to(0, *_ZONES), ("ask", reading)),
            *(*up_to(1, "influence", *_ZONES), *up_to(9, "influence"), ("ask", ask)),
        ]
    asked_about = [zone_showing(hit) for hit in scene.clickable if isinstance(hit, Die)]
    focus = [zone for zone in _ORDER if zone in (scene.lit, *asked_about) and zone in needs.steps]
    if scene.lit in ("", "log"):
        focus = ["pool"]
    others = [zone for zone in ("pool", "rivals", *_ZONES) if zone not in focus]
    if scene.lit == "hand":
        others.insert(0, "construction")
    focus.sort(key=lambda zone: zone != scene.lit)
    first = [("ask", min(3, ask)), *up_to(0, *focus), ("tabs", 1), ("ask", answers)]
    first += [
        *up_to(2 if scene.lit == "influence" else 1, *focus[:1]),
        ("ask", ask),
        *up_to(1, *focus),
    ]
    if scene.arrangement and width < NARROW_BELOW:
        details = [*up_to(3, "pool"), *up_to(0, "rivals"), *up_to(4, "pool")]
        return [*first, *details, *up_to(0, *others), *up_to(9, "pool"), *up_to(1, *others)]
    last = [*up_to(2, *focus), *up_to(1, *others), *up_to(2, *others), *up_to(3, "pool")]
    return [*first, *up_to(0, *others), *last]


def _heights(
    scene: Scene, needs: _Needs, asked: list[Row], width: int, height: int
) -> dict[str, int]:
    rows = dict.fromkeys(_ORDER, 0)
    for band, goal in _wishes(scene, needs, asked, width):
        more = goal - rows[band]
        spare = height - sum(rows.values())
        # Half of a zone is of no use, but a question can be read on, and a list scrolls.
        if more <= spare or band == "ask" or (rows[band] and band != "pool") or scene.comparing:
            rows[band] += max(0, min(more, spare))
    spare = height - sum(rows.values())
    filler = "rivals" if scene.comparing else needs.band("influence")
    if scene.visited is None and not scene.comparing and spare >= _LEAST_LOG and scene.rounds:
        filler = "log"
    elif not rows[filler]:
        filler = "pool" if rows["pool"] else "ask"
    rows[filler] += spare
    return rows


def compact_plan(
    t: Translator, scene: Scene, width: int, height: int, asked: list[Row]
) -> dict[str, Area]:
    rows = _heights(scene, _Needs(t, scene, width), asked, width, height)
    places = {}
    y = 0
    for band, high in rows.items():
        if band == "zones" and high:
            left = width * 3 // 10
            middle = width // 5
            places["construction"] = Area(0, y, left, high, Frame.RULE)
            places["population"] = Area(left, y, middle, high, Frame.DIVIDED)
            places["influence"] = Area(left + middle, y, width - left - middle, high, Frame.DIVIDED)
        elif high:
            places[band] = Area(0, y, width, high, Frame.RULE)
        y += high
    return places
