"""The active pool: a column for each phase, after one for Dictate or for the dice not at work."""

from functools import lru_cache
from typing import Final

from rftg_core.dice import PHASES
from rftg_core.layout import DICTATE
from rftg_tui.text.catalogue import Translator
from rftg_tui.text.names import phase_name, tile_name
from rftg_tui.text.odds import percent
from rftg_tui.text.signs import FACES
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
from rftg_tui.ui.render.pool_columns import PoolColumn, pool_columns
from rftg_tui.ui.render.rows import (
    Row,
    Span,
    cells,
    first_fitting,
    sized,
    styled,
    width_of,
    worded,
    wrap,
)
from rftg_tui.ui.render.scene import Column, Scene
from rftg_tui.ui.render.yields import yield_rows

DRAWN_HEIGHT: Final = 6
"""The rows that a heading, drawn dice and two notes take."""

_MOST_ODDS: Final = 4
_ABOUT_FROM: Final = 23
"""From this width, every column can say in one row what it is for."""


def heading_row(t: Translator, column: PoolColumn, width: int) -> Row:
    spot = column.spot
    state = column.state
    key = str((*PHASES, DICTATE).index(spot) + 1) if column.editable else ""
    name = t("table.pool.rest") if spot == "pool" else phase_name(t, spot)
    sign = FACES.get(spot, "")
    star = "★" if state == "selected" else ""
    short = t(f"table.pool.short.{spot}") if spot in PHASES else name
    forms = [f"{sign} {name.upper()} {star}", f"{sign} {name} {star}"] if width > 16 else []
    # A narrow heading has room for its key or for its sign.
    lead = "" if key else sign
    forms += [f"{lead} {word}{gap}{star}" for word in (name, short) for gap in (" ", "")]
    texts = (f" {form.strip()}" if key else form.strip() for form in forms)
    text = first_fitting(width - 1 - len(key), *texts)
    if column.flashing or state in ("selected", "now"):
        label = f"{key}{text}"
        role = "alert" if column.flashing else "lit" if column.editable else "title"
        return [Span(" ", role), Span(f"{label} " if cells(label) + 2 <= width else label, role)]
    return [Span(f" {key}", "key"), Span(text, "dim" if state in ("done", "skipped") else "bold")]


def power_name(t: Translator, power: str) -> str:
    return phase_name(t, power) if power == DICTATE else tile_name(t, power)


def _power_rows(t: Translator, column: PoolColumn, width: int, height: int) -> list[Row]:
    labels = {spent: t(f"table.pool.{'spent' if spent else 'free'}") for spent in (True, False)}
    wide = max(map(cells, labels.values())) + 1
    powers = sorted(column.powers, key=lambda power: not power[1])
    names = [power_name(t, power) for power, _ in powers[:height]]
    labeled = all(wide + cells(name) <= width for name in names)
    roles = {True: "dim strike", False: "good"}
    whole = zip(names, powers, strict=False)
    rows = [row for name, (_, spent) in whole for row in wrap(name, width, 1, roles[spent])]
    if not labeled and len(powers) <= len(rows) <= height and len(powers) == len(names):
        return rows
    rows = []
    for index, (name, (_, spent)) in enumerate(zip(names, powers, strict=False), 1):
        more = Span(f" …{len(powers) - height}" if index == height < len(powers) else "", "dim")
        label = Span(labels[spent].ljust(wide) if labeled else "", "dim" if spent else "good")
        role = "" if labeled else roles[spent]
        rows.append([label, Span(shortened(name, width - width_of([label, more])), role), more])
    return rows


def note_rows(t: Translator, column: PoolColumn, width: int, height: int) -> list[Row]:
    if column.outcome:
        busy = bool(column.chips)
        return yield_rows(t, column.spot, column.outcome, busy, column.hindrance, width, height)
    if column.state in ("open", "selected"):
        return []
    role = {"now": "accent", "coming": "text"}.get(column.state, "dim")
    names = [Span(f"★ {name} ", f"seat-{seat}") for seat, name in column.selectors]
    if not names and column.state != "skipped":
        names = [Span(worded(t, "table.pool.by_spare_die", width), "dim")]
    rows = wrap(names, width)
    if column.selectors and len(rows) >= height:
        # Whole names in one row, or else their first letters.
        whole, initials = (
            [
                Span("★", "accent"),
                *(Span(f" {name[:n]}", f"seat-{seat}") for seat, name in column.selectors),
            ]
            for n in (None, 1)
        )
        rows = [whole if width_of(whole) <= width else initials]
    return [[Span(t(f"table.pool.{column.state}"), role)], *rows]


def _chance_row(t: Translator, column: PoolColumn, chance: float, width: int) -> Row:
    if column.spot == DICTATE:
        return [Span(worded(t, "table.pool.will_it", width), "dim")]
    yours = column.state == "selected"
    text = t("table.pool.yours") if yours else f"{chance:.0%}"
    length = min(10, width - 6)
    role = "accent" if yours else "dim"
    return [*gauge(round(length * (1 if yours else chance)), length, role), Span(f" {text}", role)]


def about_rows(t: Translator, spot: str, width: int, height: int = 1) -> list[Row]:
    """What a column is for. All columns of one width use the long wording, or all the short."""
    key = f"table.pool.about.{spot}"
    roomy = width > _ABOUT_FROM or (width > 16 and height > 1) or spot not in PHASES
    return wrap(t(key if roomy else f"{key}_short"), width - 1, role="dim")


def _before_the_roll(
    t: Translator, column: PoolColumn, width: int, room: int, drawn: int
) -> list[Row]:
    if column.chips:
        return (
            drawn_dice(t, column.chips, width, room, drawn)
            if drawn
            else chip_rows(t, column.chips, width + 1, room)
        )
    if column.explained:
        return [[Span(" "), *row] for row in about_rows(t, column.spot, width, room)]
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
        dice = drawn_dice(t, chips, width, for_dice, drawn)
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
    if drawn and inner >= _ABOUT_FROM and not column.powers and max(2, len(notes)) < left:
        notes = [*sized(notes, left - 1), *about_rows(t, column.spot, width)]
    elif column.editable and not (notes or chips):
        notes = about_rows(t, column.spot, width, left)
    return sized(dice, for_dice) + [[Span(" "), *row] for row in notes]


@lru_cache(maxsize=2048)
def _column_rows(
    t: Translator, column: PoolColumn, width: int, height: int, drawn: int
) -> list[Row]:
    foot = []
    if column.chance is not None:
        foot = [[Span(" "), *_chance_row(t, column, column.chance, width - 1)]]
    room = height - 1 - len(foot)
    fill = _before_the_roll if column.state == "unrolled" else _dice_and_notes
    body = fill(t, column, width, room, drawn)
    heading = heading_row(t, column, width)
    hit = None
    if column.editable:
        heading = styled(heading, hit=Column(column.spot, True))
        hit = Column(column.spot)
    surface = "panel" if column.state in ("selected", "now") else ""
    return [
        cell(row, width, surface, hit)
        for row in sized([heading, *sized(body, room), *foot], height)
    ]


def dice_rows_wanted(scene: Scene) -> int:
    """The rows that chips need if most of them come to one column."""
    player = scene.player
    count = len(player.pool) + sum(len(player.dice_in(phase)) for phase in PHASES)
    return 2 if count <= 9 else 3


def pool_rows(t: Translator, scene: Scene, width: int, height: int, blocks: bool) -> list[Row]:
    """`blocks` says whether the terminal has the half blocks of which large dice are drawn."""
    grid = columns_for(width)
    columns = list(zip(pool_columns(scene), grid.widths, strict=True))
    room = height - 1 - bool(scene.chances)
    drawn = 0
    if blocks and grid.lined and room >= DRAWN_HEIGHT - 1:
        high = room if columns[0][0].state == "unrolled" else _rows_for_drawn_dice(room)
        # One size for all, which is the largest that the fullest column has room for.
        drawn = min(die_width(t, column.chips, wide, high) for column, wide in columns)
    drawings = (_column_rows(t, column, wide, height, drawn) for column, wide in columns)
    return [grid.joined(line) for line in zip(*drawings, strict=True)]
