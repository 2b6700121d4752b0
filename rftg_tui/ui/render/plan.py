"""Where each part of the table goes, for a size of terminal and what is being asked."""

from dataclasses import replace
from typing import NamedTuple

from rftg_tui.text.catalogue import Translator
from rftg_tui.ui.render.frame import BOX, Frame
from rftg_tui.ui.render.influence import influence_height
from rftg_tui.ui.render.pool import pool_height
from rftg_tui.ui.render.rivals import rivals_height
from rftg_tui.ui.render.scene import Scene
from rftg_tui.ui.render.stacks import construction_height

_LARGE_WIDTH, _LARGE_HEIGHT = 120, 32


class Place(NamedTuple):
    x: int
    y: int
    width: int
    height: int
    frame: Frame = BOX


def _share_rows(t: Translator, scene: Scene, width: int, height: int) -> tuple[dict[str, int], int]:
    """The rows of the three bands of zones, and those left for the log and its title."""
    rows = {
        "pool": pool_height(t, scene, width - 2),
        "construction": construction_height(scene),
        "influence": max(influence_height(scene), rivals_height(scene), 2),
    }
    spare = height - scene.ask_height - sum(rows.values()) - 4
    giving_way = (
        *(("influence", 6), ("pool", 6 if "pool" in scene.lit else 2), ("construction", 6)),
        *(("construction", 4), ("pool", 4), ("influence", 2), ("pool", 2), ("construction", 2)),
    )
    for zone, least in giving_way:
        given = max(0, min(-spare, rows[zone] - least))
        rows[zone] -= given
        spare += given
    # A pause gives its rows to the log, so that the zones stay where they are.
    for_pause = max(0, 3 - scene.ask_height)
    for zone, wanted, log_keeps in (
        ("pool", 4, 3),
        ("influence", len(scene.player.influence), 5),
        ("construction", 5, 8),
        ("pool", 8, 9),
    ):
        if 0 < (more := wanted - rows[zone]) <= spare - for_pause - log_keeps:
            rows[zone], spare = wanted, spare - more
    if spare == 1:
        # A log of a title and no lines would say nothing.
        rows["pool"], spare = rows["pool"] + 1, 0
    return rows, spare


def _small(t: Translator, scene: Scene, width: int, height: int) -> dict[str, Place]:
    """One grid. The log takes the rows that the zones leave."""
    rows, spare = _share_rows(t, scene, width, height)
    right = max(32, width * 3 // 8)
    left = width - right
    top = rows["pool"] + 1
    middle = top + rows["construction"] + 1
    low = middle + rows["influence"] + 1
    return {
        "pool": Place(0, 0, width, top, Frame(bottom=False)),
        "construction": Place(0, top, left, middle - top, Frame("├", False)),
        "population": Place(left, top, right, middle - top, Frame("┬┤", False)),
        "influence": Place(0, middle, left, low - middle, Frame("├", False)),
        "rivals": Place(left, middle, right, low - middle, Frame("┼┤", False)),
        "log": Place(0, low, width, max(spare, 0) + 1, Frame("├┤", joint=left)),
        "ask": Place(0, height - scene.ask_height, width, scene.ask_height),
    }


def _large(scene: Scene, width: int, height: int) -> dict[str, Place]:
    ask = max(4, min(len(scene.ask(width)), 7))
    pool = 10 if height >= 36 else 9
    below = height - ask - pool
    side = max(46, width * 3 // 8)
    left = width - side
    population = max(22, left * 5 // 18)
    stacks = max(8, below // 3, min(construction_height(scene) + 2, below - 8))
    count = rivals_height(scene)
    rivals = 2 + count * max(1, min(8 if count == 1 else 4, (below - 12) // count))
    return {
        "pool": Place(0, 0, width, pool),
        "construction": Place(0, pool, left - population, stacks),
        "population": Place(left - population, pool, population, stacks),
        "influence": Place(0, pool + stacks, left, below - stacks),
        "rivals": Place(left, pool, side, rivals),
        "log": Place(left, pool + rivals, side, below - rivals),
        "ask": Place(0, height - ask, width, ask),
    }


def plan(t: Translator, scene: Scene, width: int, height: int) -> dict[str, Place]:
    scene = replace(scene, ask_height=max(scene.ask_height, min(7, len(scene.ask(width)))))
    if width >= _LARGE_WIDTH and height >= _LARGE_HEIGHT:
        return _large(scene, width, height)
    return _small(t, scene, width, height)
