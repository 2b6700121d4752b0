"""Where each part of the table goes, for a size of terminal and what is being asked.

The table is a pile of bands, one of which the three zones may share. A compact table cannot show
them all: the question and whatever it is about come first, and the rest fills what room is left.
"""

from typing import Final

from rftg_core.dice import PHASES
from rftg_tui.text.catalogue import Translator
from rftg_tui.ui.render.chips import rows_needed
from rftg_tui.ui.render.frame import NARROW_BELOW, Area, Frame
from rftg_tui.ui.render.influence import tiles_in_question
from rftg_tui.ui.render.pool import DRAWN_HEIGHT, Detail, narrow_rows, pool_height
from rftg_tui.ui.render.rivals import SIDE_BY_SIDE_HEIGHT, rivals_height
from rftg_tui.ui.render.rows import Row
from rftg_tui.ui.render.scene import Button, Die, Scene, zone_showing
from rftg_tui.ui.render.stacks import construction_height, construction_width

_BOXED_WIDTH: Final = 110
_BOXED_HEIGHT: Final = 28
_LOG_BESIDE_FROM: Final = 116
_AIRY_POOL: Final = 8
_MANY_DICE: Final = 8
_LEAST_LOG: Final = 4
_ZONES: Final = ("construction", "population", "influence")
_COMPACT_ORDER: Final = ("pool", "rivals", *_ZONES, "zones", "log", "ask", "tabs")


def _piled(rows: dict[str, int], width: int, frame: Frame) -> dict[str, Area]:
    """The bands that have any rows, from the top down."""
    places = {}
    y = 0
    for band, high in rows.items():
        if high:
            places[band] = Area(0, y, width, high, frame)
        y += high
    return places


def _grow(rows: dict[str, int], total: int, steps: list[tuple[str, int]]) -> None:
    """While the bands take less than `total` rows, let each in turn grow to its goal."""
    for band, goal in steps:
        rows[band] += max(0, min(total - sum(rows.values()), goal - rows[band]))


def _shrink(rows: dict[str, int], total: int, steps: list[tuple[str, int]]) -> None:
    """The same downwards, while they take more than `total` rows."""
    for band, goal in steps:
        rows[band] -= max(0, min(sum(rows.values()) - total, rows[band] - goal))


def _small_bands(t: Translator, scene: Scene, width: int, height: int) -> dict[str, int]:
    rivals = len(scene.view.players) - 1
    odds = 1 if scene.chances else 0
    pool = pool_height(scene)
    stacks = 3 + construction_height(scene.owner) if scene.unfolded else 0
    rows = {"pool": pool, "rivals": 1 + rivals, "zones": max(7, stacks), "log": 0}
    least = 5 + odds if scene.lit == "pool" else 3
    _shrink(rows, height, [("pool", max(4, least)), ("zones", 7), ("pool", least), ("zones", 3)])
    if sum(rows.values()) > height:
        rows["rivals"] = 0
        _shrink(rows, height, [("zones", 0), ("pool", 0)])
    _grow(rows, height, [("zones", 7), ("pool", pool), ("zones", 8), ("pool", pool + 1)])
    # Two more rows let the marks and the cursor stand under the dice.
    airy = _AIRY_POOL + odds
    if (
        scene.lit == "pool"
        and len(scene.player.all_dice()) >= _MANY_DICE
        and height - sum(rows.values()) >= airy - rows["pool"]
    ):
        _grow(rows, height, [("pool", airy)])
    if height - sum(rows.values()) >= rivals:
        _grow(rows, height, [("rivals", 1 + rivals_height(t, scene, width))])
    if height - sum(rows.values()) >= rivals + 3:
        rows["log"] = rivals + 3
    _grow(rows, height, [("zones", 14), ("pool", pool + 2)])
    rows["log" if rows["log"] else "zones"] += height - sum(rows.values())
    return rows


def _boxed_bands(t: Translator, scene: Scene, width: int, height: int) -> dict[str, int]:
    rivals = len(scene.view.players) - 1
    pool = 2 + DRAWN_HEIGHT + (1 if scene.chances else 0)
    everything = rivals_height(t, scene, width - 2)
    rows = {"pool": pool, "rivals": 2 + 2 * rivals, "zones": 9, "log": 0}
    _shrink(rows, height, [("pool", pool - 2), ("rivals", 2 + rivals), ("zones", 0)])
    stacks = 5 + construction_height(scene.owner) if scene.unfolded else 0
    first = [("zones", 13)] if width < 140 else []
    crowded = len(scene.player.all_dice()) > 2 * (width // 40)
    growing = [
        *(*first, ("rivals", 2 + everything), ("zones", stacks), ("zones", 16), ("pool", pool + 1)),
        *(("rivals", 2 + 3 * rivals), ("zones", 19), ("rivals", 2 + 5 * rivals), ("zones", 21)),
        *(("pool", pool + 4 if crowded and rivals > 1 else pool + 2), ("rivals", 2 + 10 * rivals)),
        ("zones", height),
    ]
    _grow(rows, height, growing)
    return rows


def _zones(t: Translator, scene: Scene, band: Area) -> dict[str, Area]:
    """The construction zone over the population, then the influence zone, and perhaps the log."""
    _, top, width, height, frame = band
    boxed = frame is Frame.BOX
    left = min(44, max(33, width * 23 // 100)) if boxed else max(30, width * 3 // 8)
    left = max(left, construction_width(t, scene.owner) + (6 if boxed else 0))
    log = min(48, max(28, width * 23 // 100)) if boxed and width >= _LOG_BESIDE_FROM else 0
    edges = 2 if boxed else 1
    dice = max(1, rows_needed(t, scene.chips("population"), left - 2, tight=not boxed))
    roomy = 4 if height >= 20 else 2 if height >= 14 else 1
    population = edges + max(roomy, min(dice, height - 2 * edges - 4))
    population = min(population, height // 2)
    return {
        "construction": Area(0, top, left, height - population, frame),
        "population": Area(0, top + height - population, left, population, frame),
        "influence": Area(left, top, width - left - log, height, frame if boxed else Frame.DIVIDED),
        "log": Area(width - log, top, log, height if log else 0, frame),
    }


def _order(scene: Scene) -> tuple[str, ...]:
    """The question stands next to the zone that is lit."""
    beside = scene.asked_beside or scene.lit
    if beside in ("", "log"):
        beside = "influence" if scene.view.step in (*PHASES, "manage") else "pool"
    if beside == "population":
        return "pool", "rivals", "zones", "ask", "log"
    if beside in ("pool", "rivals"):
        return "pool", "ask", "rivals", "zones", "log"
    return "pool", "rivals", "ask", "zones", "log"


def plan(t: Translator, scene: Scene, width: int, height: int, ask: int) -> dict[str, Area]:
    """`ask` is the question's height."""
    boxed = width >= _BOXED_WIDTH and height >= _BOXED_HEIGHT
    rows = (_boxed_bands if boxed else _small_bands)(t, scene, width, height - ask) | {"ask": ask}
    in_order = {band: rows[band] for band in _order(scene)}
    places = _piled(in_order, width, Frame.BOX if boxed else Frame.RULE)
    zones = places.pop("zones", None)
    return _zones(t, scene, zones) | places if zones else places


def _steps(t: Translator, scene: Scene, width: int) -> dict[str, list[int]]:
    """The heights at which each band of a compact table is worth showing, from the least up."""
    owner = scene.owner
    narrow = width < NARROW_BELOW
    tiles = len(tiles_in_question(scene))
    dice = max(1, rows_needed(t, scene.chips("population"), width if narrow else width // 5))
    waiting = bool(owner.developers) + bool(owner.settlers)
    steps = {
        "construction": [3 + waiting, 1 + construction_height(owner)],
        "population": [2, 1 + dice],
        "influence": [min(3, 1 + tiles), 1 + (tiles + 1) // 2, 1 + tiles],
        "rivals": [len(scene.view.players)],
    }
    if narrow:
        forms = (narrow_rows(t, scene, width, detail) for detail in Detail)
        steps["pool"] = [7 if scene.arrangement else 2, *(1 + len(rows) for rows in forms)]
    else:
        whole = pool_height(scene)
        steps["pool"] = [min(whole, 5 if scene.arrangement else 3), whole]
        steps["zones"] = [4, max(steps[zone][1] for zone in _ZONES), 1 + tiles]
    if scene.comparing:
        most = SIDE_BY_SIDE_HEIGHT if narrow else rivals_height(t, scene, width)
        steps["rivals"].append(1 + most)
    return steps


def _band_of(zone: str, width: int) -> str:
    """In a wide window the three zones share a band."""
    return "zones" if zone in _ZONES and width >= NARROW_BELOW else zone


def _wishes(t: Translator, scene: Scene, asked: list[Row], width: int) -> list[tuple[str, int]]:
    """Bands and heights, the most wanted first."""
    steps = _steps(t, scene, width)

    def up_to(step: int, *zones: str) -> list[tuple[str, int]]:
        bands = (_band_of(zone, width) for zone in zones)
        return [(band, steps[band][min(step, len(steps[band]) - 1)]) for band in bands]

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
    focus = [zone for zone in ("pool", "rivals", *_ZONES) if zone in (scene.lit, *asked_about)]
    if scene.lit in ("", "log"):
        focus = ["pool"]
    others = [zone for zone in ("pool", "rivals", *_ZONES) if zone not in focus]
    if scene.lit == "hand":
        others.insert(0, "construction")
    focus.sort(key=lambda zone: zone != scene.lit)
    first = [("ask", min(3, ask)), *up_to(0, *focus), ("tabs", 1), ("ask", answers)]
    first += up_to(2 if scene.lit == "influence" else 1, *focus[:1])
    first += [("ask", ask), *up_to(1, *focus)]
    if scene.arrangement and width < NARROW_BELOW:
        details = [*up_to(3, "pool"), *up_to(0, "rivals"), *up_to(4, "pool")]
        return [*first, *details, *up_to(0, *others), *up_to(9, "pool"), *up_to(1, *others)]
    last = [*up_to(2, *focus), *up_to(1, *others), *up_to(2, *others), *up_to(3, "pool")]
    return [*first, *up_to(0, *others), *last]


def compact_plan(
    t: Translator, scene: Scene, width: int, height: int, asked: list[Row]
) -> dict[str, Area]:
    rows = dict.fromkeys(_COMPACT_ORDER, 0)
    for band, goal in _wishes(t, scene, asked, width):
        more = goal - rows[band]
        spare = height - sum(rows.values())
        # Half of a zone is of no use, but a question can be read on, and a list scrolls.
        if more <= spare or band == "ask" or (rows[band] and band != "pool") or scene.comparing:
            rows[band] += max(0, min(more, spare))
    spare = height - sum(rows.values())
    filler = "rivals" if scene.comparing else _band_of("influence", width)
    if scene.visited is None and not scene.comparing and spare >= _LEAST_LOG and scene.rounds:
        filler = "log"
    elif not rows[filler]:
        filler = "pool" if rows["pool"] else "ask"
    rows[filler] += spare
    places = _piled(rows, width, Frame.RULE)
    if zones := places.pop("zones", None):
        _, y, _, high, _ = zones
        left = width * 3 // 10
        middle = width // 5
        places["construction"] = Area(0, y, left, high, Frame.RULE)
        places["population"] = Area(left, y, middle, high, Frame.DIVIDED)
        places["influence"] = Area(left + middle, y, width - left - middle, high, Frame.DIVIDED)
    return places
