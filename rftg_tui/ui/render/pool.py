"""The active pool: a column for each phase, after one for Dictate or for the dice not at work.

In a narrow window the columns become rows, each with the rivals' prospects.
"""

from collections import defaultdict
from enum import IntEnum
from functools import lru_cache
from typing import Final

from rftg_core.dice import PHASES, Phase
from rftg_core.layout import DICTATE
from rftg_core.scoring import ending
from rftg_tui.text.catalogue import Translator
from rftg_tui.text.names import phase_name, tile_name
from rftg_tui.text.odds import percent
from rftg_tui.ui.render.chips import (
    chip_rows,
    die_width,
    drawn_dice,
    gauge,
    pointed_rows,
    rows_needed,
    shortened,
)
from rftg_tui.ui.render.columns import cell, columns_for
from rftg_tui.ui.render.frame import NARROW_BELOW
from rftg_tui.ui.render.parts import FramedPart
from rftg_tui.ui.render.pool_columns import PoolColumn, pool_columns
from rftg_tui.ui.render.pool_notes import ABOUT_FROM, about_rows, heading_row, note_rows
from rftg_tui.ui.render.rival_facts import rivals_in
from rftg_tui.ui.render.rows import (
    Row,
    Span,
    cells,
    fit,
    indented,
    labeled,
    packed,
    painted,
    sized,
    spread,
    width_of,
    worded,
    wrap,
)
from rftg_tui.ui.render.scene import Column, Scene

DRAWN_HEIGHT: Final = 6
"""The rows that a heading, drawn dice and two notes take."""

_MOST_ODDS: Final = 4
_HEADING: Final = 12
_SHORT_NOTE: Final = 11


class Detail(IntEnum):
    """Of the narrow form. Each has all that the ones before it have."""

    BUSY = 0
    """The phases that have dice, or all of them while dice can be moved."""
    ALL = 1
    NOTES = 2
    RIVALS = 3
    SPACED = 4


def power_name(t: Translator, power: str) -> str:
    return phase_name(t, power) if power == DICTATE else tile_name(t, power)


def _power_rows(t: Translator, column: PoolColumn, width: int, height: int) -> list[Row]:
    """The spent ones first. A label says which are, or where that does not fit, their style."""
    labels = {True: t("table.pool.spent"), False: t("table.pool.free")}
    roles = {True: "dim strike", False: "good"}
    wide = max(map(cells, labels.values())) + 1
    powers = sorted(column.powers, key=lambda power: not power[1])
    shown = [(power_name(t, power), spent) for power, spent in powers[:height]]
    has_labels = all(wide + cells(name) <= width for name, _ in shown)
    rows = [row for name, spent in shown for row in wrap(name, width, 1, roles[spent])]
    if not has_labels and len(powers) <= len(rows) <= height:
        return rows
    rows = []
    for index, (name, spent) in enumerate(shown, 1):
        more = Span(f" …{len(powers) - height}" if index == height < len(powers) else "", "dim")
        label = Span(labels[spent].ljust(wide) if has_labels else "", "dim" if spent else "good")
        role = "" if has_labels else roles[spent]
        rows.append([label, Span(shortened(name, width - width_of([label, more])), role), more])
    return rows


def _chance_row(t: Translator, column: PoolColumn, chance: float, width: int) -> Row:
    if column.spot == DICTATE:
        return [Span(worded(t, "table.pool.will_it", width), "dim")]
    yours = column.state == "selected"
    text = t("table.pool.yours") if yours else f"{chance:.0%}"
    length = min(10, width - 6)
    role = "accent" if yours else "dim"
    return [*gauge(round(length * (1 if yours else chance)), length, role), Span(f" {text}", role)]


def _before_the_roll(
    t: Translator, column: PoolColumn, width: int, room: int, drawn: int
) -> list[Row]:
    if column.chips and drawn:
        return drawn_dice(t, column.chips, width, drawn)
    if column.chips:
        return chip_rows(t, column.chips, width + 1, room)
    if column.explained:
        return indented(about_rows(t, column.spot, width, room))
    return [
        [Span(f" {count}+", "dim"), Span(f"{percent(chance):>5}")]
        for count, chance in enumerate(column.odds[: min(room, _MOST_ODDS)], 1)
    ]


def _rows_for_drawn_dice(room: int) -> int:
    return 6 if room >= 9 else 3


def _dice_and_notes(
    t: Translator, column: PoolColumn, width: int, room: int, drawn: int
) -> list[Row]:
    """The notes of all columns begin in one row, unless dice or powers need more rows."""
    chips = column.chips
    inner = width - 1
    if drawn:
        for_dice = _rows_for_drawn_dice(room)
        dice = drawn_dice(t, chips, width, drawn)
    else:
        # Crowded dice take the notes' rows, though never the first of a yield.
        crowded = min(room - 1 if column.editable else room, rows_needed(t, chips, width + 1, True))
        for_dice = max(1, 4 if room >= 6 else min(2, room - 1), crowded)
        dice = pointed_rows(t, chips, width + 1, for_dice)
    if len(column.powers) > room - for_dice and not (drawn and chips):
        dice = chip_rows(t, chips, width + 1, for_dice)
        for_dice = len(dice)
    left = room - for_dice
    notes = _power_rows(t, column, inner, left) or note_rows(t, column, inner, left)
    if drawn and inner >= ABOUT_FROM and not column.powers and max(2, len(notes)) < left:
        notes = [*sized(notes, left - 1), *about_rows(t, column.spot, width)]
    elif column.editable and not (notes or chips):
        notes = about_rows(t, column.spot, width, left)
    return sized(dice, for_dice) + indented(notes)


@lru_cache(maxsize=2048)
def _column_rows(
    t: Translator, column: PoolColumn, width: int, height: int, drawn: int
) -> list[Row]:
    foot = []
    if column.chance is not None:
        foot = [[Span(" "), *_chance_row(t, column, column.chance, width - 1)]]
    room = height - 1 - len(foot)
    fill = _before_the_roll if column.state == "unrolled" else _dice_and_notes
    rows = [heading_row(t, column, width), *sized(fill(t, column, width, room, drawn), room), *foot]
    hit = Column(column.spot) if column.editable else None
    return [cell(row, width, "panel" if column.is_lit else "", hit) for row in sized(rows, height)]


def pool_height(scene: Scene) -> int:
    """With its title, and the rows that chips need if most of them come to one column."""
    dice = 2 if len(scene.player.pool_dice()) <= 9 else 3
    return 3 + dice + bool(scene.chances)


def _note(t: Translator, column: PoolColumn, width: int) -> Row:
    if column.powers:
        names = [
            Span(f"{power_name(t, power)} ", "dim strike" if spent else "good")
            for power, spent in column.powers
        ]
        free = t("table.pool.powers_free", n=sum(not spent for _, spent in column.powers))
        return names if width_of(names) <= width else [Span(free, "good")]
    if column.state == "unrolled":
        odds = [Span(f"{n}+ {percent(p)}  ", "dim") for n, p in enumerate(column.odds, 1)]
        while width_of(odds) > width:
            odds.pop()
        return about_rows(t, column.spot, width + 1)[0] if column.explained else odds
    first, *others = note_rows(t, column, width, 1) or [[]]
    for row in others:
        if width_of(first + row) + 2 <= width:
            first = [*first, Span("  "), *row]
    return first


def _prospects(t: Translator, scene: Scene, phase: Phase, width: int) -> list[Row]:
    """Rivals with the same prospect share it."""
    alike: defaultdict[tuple[Span, ...], Row] = defaultdict(list)
    for rival in rivals_in(t, scene):
        told = tuple(rival.prospect(phase, _SHORT_NOTE))
        alike[told].append(Span(f"{rival.name.text} ", f"seat-{rival.seat}"))
    return packed([[*names, *told] for told, names in alike.items()], width, Span("  "))


def _block(
    t: Translator, scene: Scene, column: PoolColumn, width: int, detail: Detail, most: int
) -> list[Row]:
    """`most` limits the rows of dice."""
    room = width - _HEADING
    tight = detail < Detail.NOTES
    high = min(most, rows_needed(t, column.chips, room, tight))
    dice = chip_rows(t, column.chips, room, high) or [[]]
    rows = labeled(heading_row(t, column, _HEADING), dice, _HEADING)
    chance = []
    if column.chance is not None and column.spot != DICTATE and column.state != "selected":
        chance = [Span(f" {column.chance:.0%}", "accent")]
    spare = width - width_of(rows[-1] + chance) - 2
    note = _note(t, column, max(spare, _SHORT_NOTE)) + chance
    whole = _note(t, column, width - 2 - width_of(chance)) + chance
    if detail >= Detail.NOTES and width_of(whole) > spare:
        rows.append([Span(" "), *whole])
    elif width_of(note) <= spare + width_of(chance):
        rows[-1] = spread(rows[-1], [*note, Span(" ")], width)
    if detail >= Detail.RIVALS and column.spot in PHASES:
        rows += indented(_prospects(t, scene, PHASES[PHASES.index(column.spot)], width - 1))
    hit = Column(column.spot) if column.editable else None
    surface = "stripe" if detail >= Detail.RIVALS else ""
    rows = [painted(fit(row, width), "panel" if column.is_lit else surface, hit) for row in rows]
    return [*rows, []] if detail is Detail.SPACED else rows


def narrow_rows(
    t: Translator, scene: Scene, width: int, detail: Detail, most: int = 9
) -> list[Row]:
    first, *phases = pool_columns(scene)
    columns = [*phases, first] if first.spot == DICTATE else [first, *phases]
    if detail is Detail.BUSY:
        columns = [one for one in columns if one.editable or one.chips or one.state == "now"]
    return [row for one in columns for row in _block(t, scene, one, width, detail, most)]


class PoolPart(FramedPart):
    PLACE = "pool"

    def holds(self) -> object:
        scene = self.scene
        view = scene.view
        motion = scene.motion
        selections = [player.layout for player in view.players] if view.step in PHASES else []
        moving = motion if motion.rolled or motion.revealed else None
        draft = scene.arrangement, scene.next_pool, scene.chances
        rivals = view if scene.compact else None
        return scene.player, view.seat, view.step, view.active, selections, draft, moving, rivals

    def note(self, room: int) -> Row:
        scene = self.scene
        if scene.arrangement:
            verdict = scene.arrangement.verdict
            return verdict if width_of(verdict) <= room else verdict[-1:]
        if scene.seat != scene.view.seat:
            return [scene.name(scene.seat)]
        has_odds = scene.view.step == "manage" and not ending(scene.view)
        return [Span(worded(self.t, "table.pool.next", room), "dim")] if has_odds else []

    def content(self, width: int, height: int) -> list[Row]:
        if width < NARROW_BELOW:
            return self._narrow(width, height)
        grid = columns_for(width)
        columns = list(zip(pool_columns(self.scene), grid.widths, strict=True))
        room = height - 1 - bool(self.scene.chances)
        drawn = 0
        if self.blocks and grid.lined and room >= DRAWN_HEIGHT - 1:
            high = room if columns[0][0].state == "unrolled" else _rows_for_drawn_dice(room)
            # One size for all, which is the largest that the fullest column has room for.
            drawn = min(die_width(self.t, column.chips, wide, high) for column, wide in columns)
        drawings = (_column_rows(self.t, column, wide, height, drawn) for column, wide in columns)
        return [grid.joined(line) for line in zip(*drawings, strict=True)]

    def _narrow(self, width: int, height: int) -> list[Row]:
        """In as much detail as fits. In the least room, the phase that is being played is kept."""
        t = self.t
        scene = self.scene
        for detail in reversed(Detail):
            if len(rows := narrow_rows(t, scene, width, detail)) <= height:
                return rows
        if scene.arrangement:
            return narrow_rows(t, scene, width, Detail.BUSY, most=1)
        columns = [one for one in pool_columns(scene) if one.chips or one.state == "now"]
        columns.sort(key=lambda one: (not any(die.cursor for die in one.chips), one.state != "now"))
        return [row for one in columns for row in _block(t, scene, one, width, Detail.BUSY, 1)]
