"""The active pool: a column for each phase, after one for Dictate or for the dice not at work."""

from functools import lru_cache
from typing import Final

from rftg_core.dice import PHASES, Dice
from rftg_core.layout import DICTATE
from rftg_core.odds import at_least
from rftg_core.scoring import ending
from rftg_tui.text.catalogue import Translator
from rftg_tui.text.names import phase_name, tile_name
from rftg_tui.text.odds import percent
from rftg_tui.ui.render.chips import (
    FACES,
    chip_rows,
    drawn_dice,
    gauge,
    rows_needed,
    shortened,
)
from rftg_tui.ui.render.columns import cell, columns_for
from rftg_tui.ui.render.pool_columns import PoolColumn, pool_columns
from rftg_tui.ui.render.rows import Row, Span, cells, first_fitting, sized, styled, width_of, wrap
from rftg_tui.ui.render.scene import Column, Scene
from rftg_tui.ui.render.yields import worded, yield_rows

DRAWN_HEIGHT: Final = 6
"""The rows that a heading, drawn dice and two notes take."""

_ABOUT_FROM: Final = 23
"""From this width, every column can say in one row what it is for."""


def _heading(t: Translator, column: PoolColumn, width: int) -> Row:
    spot, state = column.spot, column.state
    key = str((*PHASES, DICTATE).index(spot) + 1) if column.editable else ""
    name = t("table.pool.rest") if spot == "pool" else phase_name(t, spot)
    sign = FACES.get(spot, "")
    star = "★" if state == "selected" else ""
    forms = [f" {sign} {name.upper()} {star}"] if width > 16 else []
    forms += [f"{sign} {name} {star}", f"{sign} {name}{star}", f"{sign}{name}{star}"]
    if spot in PHASES:
        forms.append(f"{sign} {t(f'table.pool.short.{spot}')}{star}")
        forms.append(f"{sign}{t(f'table.pool.short.{spot}')}{star}")
    forms = [form.replace("  ", " ").rstrip() for form in forms]
    text = first_fitting(width - 1 - len(key), *(form if key else form.lstrip() for form in forms))
    if column.flashing or state in ("selected", "now"):
        label = f"{key}{text}"
        label = f" {label} " if cells(label) + 2 <= width else label
        lead = [] if label.startswith(" ") else [Span(" ")]
        role = "lit" if column.editable else "title"
        return [*lead, Span(label, "alert" if column.flashing else role)]
    return [Span(f" {key}", "key"), Span(text, "dim" if state in ("done", "skipped") else "bold")]


def _power_rows(t: Translator, column: PoolColumn, width: int, height: int) -> list[Row]:
    labels = {spent: t(f"table.pool.{'spent' if spent else 'free'}") for spent in (True, False)}
    wide = max(map(cells, labels.values())) + 1
    powers = sorted(column.powers, key=lambda power: not power[1])
    names = [phase_name(t, p) if p == DICTATE else tile_name(t, p) for p, _ in powers[:height]]
    labeled = all(wide + cells(name) <= width for name in names)
    rows = []
    for index, (name, (_, spent)) in enumerate(zip(names, powers, strict=False), 1):
        more = Span(f" …{len(powers) - height}" if index == height < len(powers) else "", "dim")
        label = Span(labels[spent].ljust(wide) if labeled else "", "dim" if spent else "good")
        role = "" if labeled else "dim strike" if spent else "good"
        rows.append([label, Span(shortened(name, width - width_of([label, more])), role), more])
    return rows


def _notes(t: Translator, column: PoolColumn, width: int) -> list[Row]:
    if column.outcome:
        busy = bool(column.chips)
        return yield_rows(t, column.spot, column.outcome, busy, column.hindrance, width)
    if column.state in ("open", "selected"):
        return []
    role = {"now": "accent", "coming": "text"}.get(column.state, "dim")
    names = [Span(f"★ {name} ", f"seat-{seat}") for seat, name in column.selectors]
    if not names and column.state != "skipped":
        names = [Span(worded(t, "table.pool.by_spare_die", width), "dim")]
    return [[Span(t(f"table.pool.{column.state}"), role)], *wrap(names, width)]


def _chance_row(t: Translator, column: PoolColumn, chance: float, width: int) -> Row:
    if column.spot == DICTATE:
        return [Span(worded(t, "table.pool.will_it", width), "dim")]
    yours = column.state == "selected"
    text = t("table.pool.yours") if yours else f"{chance:.0%}"
    length, role = min(10, width - 6), "accent" if yours else "dim"
    return [*gauge(round(length * (1 if yours else chance)), length, role), Span(f" {text}", role)]


@lru_cache(maxsize=2048)
def _column_rows(
    t: Translator, column: PoolColumn, width: int, height: int, drawn: bool
) -> list[Row]:
    spot, chips, inner = column.spot, column.chips, width - 1
    foot = [] if column.chance is None else [_chance_row(t, column, column.chance, inner)]
    room = height - 1 - len(foot)
    drawn = drawn and room >= DRAWN_HEIGHT - 1
    for_dice = 6 if drawn and room >= 9 else 3 if drawn else max(1, min(2, room - 1))
    if not drawn:
        # Crowded dice take the notes' rows, though never the first of a yield.
        most = room - 1 if column.editable else room
        for_dice = max(for_dice, min(most, rows_needed(t, chips, width + 1, tight=True)))
    dice = drawn_dice(t, chips, width, for_dice) if drawn else []
    dice = dice or chip_rows(t, chips, width + 1, for_dice)
    if column.powers and len(column.powers) > room - for_dice:
        dice = chip_rows(t, chips, width + 1, for_dice)
        for_dice = len(dice)
    notes = _power_rows(t, column, inner, room - for_dice) or _notes(t, column, inner)
    about, left = wrap(t(f"table.pool.about.{spot}"), inner, role="dim"), room - for_dice
    if drawn and inner >= _ABOUT_FROM and not column.powers and max(2, len(notes)) < left:
        notes = sized(notes, left - 1) + about
    elif drawn and column.editable and not (notes or chips) and len(about) <= left:
        notes = about
    notes = [[Span(" "), *row] for row in sized(notes, room - for_dice) + foot]
    surface = "panel" if column.state in ("selected", "now") else ""
    hit = Column(spot) if column.editable else None
    heading = _heading(t, column, width)
    if column.editable:
        heading = styled(heading, hit=Column(spot, True))
    rows = [heading, *sized(dice, for_dice), *notes]
    return [cell(row, width, surface, hit) for row in sized(rows, height)]


def _odds_rows(t: Translator, pool: Dice, most: int) -> list[list[Row]]:
    odds = at_least(pool)
    return [
        [
            [Span(f" {t('table.pool.at_least', n=count)}", "dim")],
            *([Span(f" {percent(odds[phase][count - 1]):>4}")] for phase in PHASES),
        ]
        for count in range(1, min(len(pool), most) + 1)
    ]


def _heap(t: Translator, scene: Scene, width: int, height: int, drawn: bool) -> list[Row]:
    """The pool before it is rolled, over its chances of each phase or what the phases do."""
    view, grid = scene.view, columns_for(width)
    pool = scene.player.pool if scene.next_pool is None else scene.next_pool
    chips = scene.chips("pool", pool)
    if drawn and height >= DRAWN_HEIGHT:
        dice = sized(drawn_dice(t, chips, width, 3), 3)
    else:
        dice = chip_rows(t, chips, width, max(1, height - 3)) or [[]]
    room, wide = height - len(dice) - 1, grid.widths[1]
    headings = [_heading(t, PoolColumn(phase, ()), wide) for phase in PHASES]
    if view.step == "manage" and pool and not ending(view):
        table = [[[Span(f" {t('table.pool.odds')}", "dim")], *headings], *_odds_rows(t, pool, room)]
    elif view.step != "setup":
        table = [[[], *headings]]
    else:
        about = [wrap(t(f"table.pool.about.{phase}"), wide - 1, role="dim") for phase in PHASES]
        depth = max(map(len, about))
        lines = zip(*(sized(rows, depth if depth <= room else 0) for rows in about), strict=True)
        table = [[[], *headings], *([[], *([Span(" "), *row] for row in line)] for line in lines)]
    rows = [grid.joined(list(map(cell, line, grid.widths))) for line in table]
    return sized(dice, height - len(rows)) + rows


def dice_rows_wanted(scene: Scene) -> int:
    """The rows that chips need if most of them come to one column."""
    player = scene.player
    count = len(player.pool) + sum(len(player.dice_in(phase)) for phase in PHASES)
    return 2 if count <= 9 else 3


def pool_rows(t: Translator, scene: Scene, width: int, height: int, blocks: bool) -> list[Row]:
    """`blocks` says whether the terminal has the half blocks of which large dice are drawn."""
    grid = columns_for(width)
    drawn = blocks and grid.lined
    if (columns := pool_columns(scene)) is None:
        return _heap(t, scene, width, height, drawn)
    drawings = (
        _column_rows(t, column, wide, height, drawn)
        for column, wide in zip(columns, grid.widths, strict=True)
    )
    return [grid.joined(line) for line in zip(*drawings, strict=True)]
