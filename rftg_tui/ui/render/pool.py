"""The active pool: a column for each phase, and one for Dictate or for the dice not at work."""

from functools import lru_cache
from typing import Literal, NamedTuple

from rftg_core.dice import PHASES
from rftg_core.forecast import Yield
from rftg_core.odds import at_least
from rftg_tui.text.catalogue import Translator
from rftg_tui.text.names import phase_name, tile_name
from rftg_tui.text.odds import percent
from rftg_tui.ui.render.chips import Chip, chip_rows, drawn_dice, rows_needed
from rftg_tui.ui.render.rows import Row, Span, cells, fit, sized, styled, wrap
from rftg_tui.ui.render.scene import Arrangement, Column, Scene

_SPOTS = (*PHASES, "dictate")
_DRAWN_FROM = 7
_DRAWN_WIDTH = 17


@lru_cache(maxsize=64)
def _widths(t: Translator, width: int) -> list[int]:
    """Equal columns, as far as the headings allow."""
    widths = [cells(phase_name(t, spot)) + 3 for spot in _SPOTS]
    for _ in range(width - sum(widths)):
        narrowest = min(range(6), key=lambda index: widths[index] + 3 * (index == 5))
        widths[narrowest] += 1
    return widths


def _arrangement(scene: Scene) -> Arrangement | None:
    """What lies in the columns; None between rounds, when the pool is one heap."""
    player, step = scene.player, scene.view.step
    if scene.arrangement:
        return scene.arrangement
    if step in PHASES:
        columns: dict[str, list[Chip]] = {phase: scene.chips(phase) for phase in PHASES}
        dice = scene.chips(step, player.dice_in(step) + player.extras)
        real = len(player.dice_in(step))
        columns[step] = dice[:real] + [die._replace(mark="+") for die in dice[real:]]
        return Arrangement(columns | {"pool": scene.chips("pool")})
    if step in ("assign", "extra") and (layout := player.layout):
        laid = zip(_SPOTS, (*layout.phases, layout.dictators), strict=True)
        return Arrangement({spot: [Chip(c) for c in dice] for spot, dice in laid}, layout.selected)
    if step == "assign" and player.rolled:
        faces = (*PHASES, "wild")
        return Arrangement(
            {f: [Chip(c, face=f) for c, on in player.rolled if on == f] for f in faces}
        )
    return None


class _Column(NamedTuple):
    """All that a column shows. Moving a die changes two columns, and the others are remembered."""

    spot: str
    chips: tuple[Chip, ...]
    state: Literal["open", "draft", "selected", "selected draft", "current", "active", "inactive"]
    outcome: Yield | None
    selectors: tuple[tuple[int, str], ...]


def _described(scene: Scene, laid: Arrangement, spot: str) -> _Column:
    view, chips = scene.view, tuple(laid.columns[spot])
    if scene.arrangement:
        outcome = laid.yields[spot] if spot in PHASES else None
        return _Column(
            spot, chips, "selected draft" if spot == laid.selected else "draft", outcome, ()
        )
    if view.step not in PHASES or spot not in PHASES:
        return _Column(spot, chips, "selected" if spot == laid.selected else "open", None, ())
    seats = [p.seat for p in view.players if p.layout and p.layout.selected == spot]
    selectors = tuple((seat, scene.names[seat]) for seat in seats)
    if spot == view.step:
        return _Column(spot, chips, "current", None, selectors)
    return _Column(spot, chips, "active" if spot in view.active else "inactive", None, selectors)


def _heading(t: Translator, column: _Column) -> Row:
    name = t("table.pool.rest") if column.spot == "pool" else phase_name(t, column.spot)
    match column.state:
        case "draft" | "selected draft":
            label = Span(f" {name}", "bold") if column.state == "draft" else Span(f"★{name}", "lit")
            return [Span(f" {_SPOTS.index(column.spot) + 1}", "key"), label]
        case "selected" | "current":
            return [Span(" "), Span(f"{'★' if column.state == 'selected' else '▸'}{name} ", "lit")]
        case "active":
            return [Span(f" ✓{name}", "good")]
        case _:
            return [Span(f" {name}", "dim")]


def _yield_rows(t: Translator, phase: str, outcome: Yield, width: int, busy: bool) -> list[Row]:
    rows: list[Row] = []
    if outcome.finished:
        key = "table.yield.finishes_many" if outcome.finished[1:] else "table.yield.finishes"
        rows.append([Span(t(key, n=len(outcome.finished)), "good")])
        rows += [[Span(tile_name(t, tile), "good")] for tile in outcome.finished]
    elif outcome.started and busy:
        rows.append([Span(t("table.yield.missing", n=outcome.missing), "dim")])
        rows.append([Span(tile_name(t, outcome.started), "dim")])
    elif outcome.actions:
        text = t(f"table.yield.{phase}", n=outcome.actions, credits=outcome.credits, vp=outcome.vp)
        rows += wrap(text, width, role="good")
    if outcome.idle and busy:
        rows.insert(1, [Span(t("table.yield.idle", n=outcome.idle), "warn")])
    return rows


def _foot(t: Translator, column: _Column, width: int) -> list[Row]:
    """What a column is for, and after the reveal, who selected it."""
    names = [Span(f"★{name} ", f"seat-{seat}") for seat, name in column.selectors]
    about = wrap(t(f"table.pool.about.{column.spot}"), width - 2, role="dim")
    return [[Span(" "), *row] for row in (*wrap(names, width - 1)[:2], *about) if row]


@lru_cache(maxsize=256)
def _column_rows(t: Translator, column: _Column, width: int, height: int) -> list[Row]:
    spot, chips = column.spot, column.chips
    notes: list[Row] = []
    if column.outcome:
        notes = _yield_rows(t, spot, column.outcome, width - 1, bool(chips))
    elif column.state == "inactive":
        notes = [[Span(t("table.pool.inactive"), "dim")]]
    room = height - 1
    roomy = height >= _DRAWN_FROM and width >= _DRAWN_WIDTH
    dice = drawn_dice(t, chips, width) if roomy else []
    if not dice or len(dice) > room - min(2, len(notes)):
        dice = chip_rows(t, chips, width + 1, max(1, room - min(1, len(notes))))
    rows = [*dice, *([Span(" "), *note] for note in notes)]
    if roomy and len(rows) + len(foot := _foot(t, column, width)) <= room:
        rows = sized(rows, room - len(foot)) + foot
    heading = styled(fit(_heading(t, column), width), hit=Column(spot, True))
    return [heading, *(styled(_exactly(row, width), hit=Column(spot)) for row in sized(rows, room))]


def _exactly(row: Row, width: int) -> Row:
    # A full row has no cell left for the cursor's closing mark.
    if row and row[-1].text in ("◂", " ") and sum(cells(span.text) for span in row) > width:
        row = row[:-1]
    return fit(row, width)


def _heap(t: Translator, scene: Scene, width: int, height: int) -> list[Row]:
    """The pool before it is rolled, and its chance of each phase."""
    pool = scene.player.pool if scene.next_pool is None else scene.next_pool
    chips = scene.chips("pool", pool)
    drawn = drawn_dice(t, [die._replace(face="") for die in chips], width)
    rows = drawn if height >= _DRAWN_FROM and len(drawn) <= height - 5 else []
    rows = rows or chip_rows(t, chips, width, max(1, height - 3))
    if not pool or scene.view.step == "over":
        return rows
    odds = at_least(pool)
    widths = _widths(t, width)
    counts = range(1, min(len(pool), height - len(rows) - 1 - (height >= _DRAWN_FROM), 4) + 1)
    table = [[Span(f" {phase_name(t, phase)}", "bold") for phase in PHASES]]
    table[0].append(Span(t("table.pool.odds"), "dim"))
    for count in counts:
        table.append([Span(f" {percent(odds[phase][count - 1]):>4}") for phase in PHASES])
        table[-1].append(Span(t("table.pool.at_least", n=count), "dim"))
    lines = [[s for cell, w in zip(r, widths, strict=True) for s in fit([cell], w)] for r in table]
    return sized(rows, height - len(lines)) + lines if height < _DRAWN_FROM else [*rows, [], *lines]


def pool_height(t: Translator, scene: Scene, width: int) -> int:
    """The rows that the pool needs on a small screen."""
    laid = _arrangement(scene)
    if laid is None:
        return 4
    columns = zip(laid.columns.values(), _widths(t, width), strict=True)
    dice = max(rows_needed(t, chips, wide + 1) for chips, wide in columns)
    return 1 + max(1, dice) + 2 * bool(laid.yields)


def pool_rows(t: Translator, scene: Scene, width: int, height: int) -> list[Row]:
    laid = _arrangement(scene)
    if laid is None:
        return _heap(t, scene, width, height)
    spots = zip(laid.columns, _widths(t, width), strict=True)
    columns = [_column_rows(t, _described(scene, laid, spot), wide, height) for spot, wide in spots]
    return [[span for row in rows for span in row] for rows in zip(*columns, strict=True)]
