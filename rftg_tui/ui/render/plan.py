"""Where each part of the table goes, for a size of terminal and what is being asked."""

from typing import Final

from rftg_core.dice import PHASES
from rftg_tui.text.catalogue import Translator
from rftg_tui.ui.render.chips import rows_needed
from rftg_tui.ui.render.frame import Area, Frame
from rftg_tui.ui.render.pool import DRAWN_HEIGHT, pool_height
from rftg_tui.ui.render.rivals import rivals_height
from rftg_tui.ui.render.scene import Scene
from rftg_tui.ui.render.stacks import construction_height, construction_width

_BOXED_WIDTH: Final = 110
_BOXED_HEIGHT: Final = 28
_LOG_BESIDE_FROM: Final = 116
_AIRY_POOL: Final = 8
_MANY_DICE: Final = 8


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


def _zones(
    t: Translator, scene: Scene, top: int, width: int, height: int, boxed: bool
) -> dict[str, Area]:
    """The construction zone over the population, then the influence zone, and perhaps the log."""
    left = min(44, max(33, width * 23 // 100)) if boxed else max(30, width * 3 // 8)
    left = max(left, construction_width(t, scene.owner) + (6 if boxed else 0))
    log = min(48, max(28, width * 23 // 100)) if boxed and width >= _LOG_BESIDE_FROM else 0
    frame = Frame.BOX if boxed else Frame.RULE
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
    places: dict[str, Area] = {}
    y = 0
    for band in _order(scene):
        if band == "zones":
            places |= _zones(t, scene, y, width, rows[band], boxed)
        elif rows[band] or band != "log":
            places[band] = Area(0, y, width, rows[band], Frame.BOX if boxed else Frame.RULE)
        y += rows[band]
    return places
