"""What a column of the active pool says: its heading, what it is for, and what it would yield."""

from itertools import chain
from typing import Final

from rftg_core.dice import PHASES
from rftg_core.forecast import Yield
from rftg_core.layout import DICTATE
from rftg_tui.text.catalogue import Translator
from rftg_tui.text.names import phase_name, tile_name
from rftg_tui.text.signs import FACES
from rftg_tui.ui.render.pool_columns import PoolColumn
from rftg_tui.ui.render.rows import Row, Span, cells, first_fitting, styled, width_of, worded, wrap
from rftg_tui.ui.render.scene import Column

ABOUT_FROM: Final = 23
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
    row = [Span(f" {key}", "key"), Span(text, "dim" if state in ("done", "skipped") else "bold")]
    if column.flashing or column.is_lit:
        label = f"{key}{text}"
        role = "alert" if column.flashing else "lit" if column.editable else "title"
        row = [Span(" ", role), Span(f"{label} " if cells(label) + 2 <= width else label, role)]
    return styled(row, hit=Column(spot, True)) if column.editable else row


def about_rows(t: Translator, spot: str, width: int, height: int = 1) -> list[Row]:
    """What a column is for. All columns of one width use the long wording, or all the short."""
    key = f"table.pool.about.{spot}"
    roomy = width > ABOUT_FROM or (width > 16 and height > 1) or spot not in PHASES
    return wrap(t(key if roomy else f"{key}_short"), width - 1, role="dim")


def _yield_rows(
    t: Translator, column: PoolColumn, outcome: Yield, width: int, height: int
) -> list[Row]:
    """What the dice under a phase would yield, in a few words. The first row can stand alone."""
    busy = bool(column.chips)

    def said(key: str, role: str, **values: object) -> Row:
        return [Span(worded(t, f"table.yield.{key}", width, **values), role)]

    def named(tile: str, role: str, most: int) -> list[Row]:
        """The construction zone has the name too, so a column without room does without."""
        name = tile_name(t, tile)
        rows = wrap(name, width, role=role)
        return rows if len(rows) <= most and max(map(cells, name.split())) <= width else []

    def told(key: str, role: str, most: int, **values: object) -> list[Row]:
        """In full if so many rows hold it, and else in short."""
        rows = wrap(t(f"table.yield.{key}", **values), width, role=role)
        return rows if len(rows) <= most else [said(key, role, **values)]

    remarks = [said("capped", "warn", n=outcome.lost)] if outcome.lost else []
    if outcome.idle and busy:
        remarks.append(said("idle", "warn", n=outcome.idle))
    most = max(1, height - len(remarks))
    if finished := outcome.finished:
        names = [named(tile, "good", (most - 1) // len(finished)) for tile in finished]
        if all(names):
            return [said("finishes_named", "good bold"), *chain(*names), *remarks]
        return told("finishes", "good bold", most, n=len(finished)) + remarks
    if outcome.started:
        needs = worded(t, "table.yield.missing", width - 1, n=outcome.missing)
        return [[Span(needs, "text" if busy else "dim")], *named(outcome.started, "dim", most - 1)]
    if outcome.actions:
        figures = {"n": outcome.actions, "credits": outcome.credits, "vp": outcome.vp}
        return told(column.spot, "good", most, **figures) + remarks
    return [said(column.hindrance, "warn" if busy else "dim")] if column.hindrance else remarks


def note_rows(t: Translator, column: PoolColumn, width: int, height: int) -> list[Row]:
    if column.outcome:
        return _yield_rows(t, column, column.outcome, width, height)
    if column.state in ("open", "selected"):
        return []
    role = {"now": "accent", "coming": "text"}.get(column.state, "dim")
    names = [Span(f"★ {name} ", f"seat-{seat}") for seat, name in column.selectors]
    if not names and column.state != "skipped":
        names = [Span(worded(t, "table.pool.by_spare_die", width), "dim")]
    rows = wrap(names, width)
    if column.selectors and len(rows) >= height:
        # Whole names in one row, or else their first letters.
        star = Span("★", "accent")
        whole = [star, *(Span(f" {name}", f"seat-{seat}") for seat, name in column.selectors)]
        initials = [span.saying(span.text[:2]) for span in whole]
        rows = [whole if width_of(whole) <= width else initials]
    return [[Span(t(f"table.pool.{column.state}"), role)], *rows]
