"""The active pool: a column for each phase, and one for Dictate or for the dice not at work."""

from rftg_core.dice import PHASES, Phase
from rftg_core.forecast import Yield
from rftg_core.odds import at_least
from rftg_tui.render.chips import Chip, chip_rows, drawn_dice, rows_needed
from rftg_tui.render.rows import Row, Span, cells, fit, sized, styled, wrap
from rftg_tui.render.scene import Arrangement, Column, Scene
from rftg_tui.text.catalogue import Words
from rftg_tui.text.names import phase_name, tile_name
from rftg_tui.text.odds import percent

_SPOTS = (*PHASES, "dictate")
_DRAWN_FROM = 7
_DRAWN_WIDTH = 17


def _widths(t: Words, width: int) -> list[int]:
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


def _heading(t: Words, scene: Scene, spot: str, selected: Phase | None) -> Row:
    view = scene.view
    name = t("table.pool.rest") if spot == "pool" else phase_name(t, spot)
    if scene.arrangement:
        number = Span(str(_SPOTS.index(spot) + 1), "key")
        if spot == selected:
            return [Span(" "), number, Span(f"★{name}", "lit")]
        return [Span(" "), number, Span(f" {name}", "bold")]
    if spot in (selected, view.step):
        return [Span(" "), Span(f"{'★' if selected else '▸'}{name} ", "lit")]
    if spot in view.active:
        return [Span(f" ✓{name}", "good")]
    return [Span(f" {name}", "dim")]


def _yield_rows(t: Words, phase: Phase, outcome: Yield, width: int, busy: bool) -> list[Row]:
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


def _foot(t: Words, scene: Scene, spot: str, width: int) -> list[Row]:
    """What a column is for, and after the reveal, who selected it."""
    rows = wrap(t(f"table.pool.about.{spot}"), width - 2, role="dim")
    if scene.view.step in PHASES:
        chosen = [p.seat for p in scene.view.players if p.layout and p.layout.selected == spot]
        names = [Span(f"★{scene.names[seat]} ", f"seat-{seat}") for seat in chosen]
        rows = [*wrap(names, width - 1)[:2], *rows]
    return [[Span(" "), *row] for row in rows]


def _column(
    t: Words, scene: Scene, laid: Arrangement, spot: str, width: int, height: int
) -> list[Row]:
    chips = laid.columns[spot]
    notes: list[Row] = []
    if spot in PHASES and spot in laid.yields:
        notes = _yield_rows(t, spot, laid.yields[spot], width - 1, bool(chips))
    elif spot in PHASES and scene.view.step in PHASES and spot not in scene.view.active:
        notes = [[Span(t("table.pool.inactive"), "dim")]]
    room = height - 1
    roomy = height >= _DRAWN_FROM and width >= _DRAWN_WIDTH
    dice = drawn_dice(t, chips, width) if roomy else []
    if not dice or len(dice) > room - min(2, len(notes)):
        dice = chip_rows(t, chips, width + 1, max(1, room - min(1, len(notes))))
    rows = [*dice, *([Span(" "), *note] for note in notes)]
    if roomy and len(rows) + len(foot := _foot(t, scene, spot, width)) <= room:
        rows = sized(rows, room - len(foot)) + foot
    heading = styled(fit(_heading(t, scene, spot, laid.selected), width), hit=Column(spot, True))
    hit = Column(spot)
    return [heading, *(styled(_exactly(row, width), hit=hit) for row in sized(rows, room))]


def _exactly(row: Row, width: int) -> Row:
    # A full row has no cell left for the cursor's closing mark.
    if row and row[-1].text in ("◂", " ") and sum(cells(span.text) for span in row) > width:
        row = row[:-1]
    return fit(row, width)


def _heap(t: Words, scene: Scene, width: int, height: int) -> list[Row]:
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


def pool_height(t: Words, scene: Scene, width: int) -> int:
    """The rows that the pool needs on a small screen."""
    laid = _arrangement(scene)
    if laid is None:
        return 4
    columns = zip(laid.columns.values(), _widths(t, width), strict=True)
    dice = max(rows_needed(t, chips, wide + 1) for chips, wide in columns)
    return 1 + max(1, dice) + 2 * bool(laid.yields)


def pool_rows(t: Words, scene: Scene, width: int, height: int) -> list[Row]:
    laid = _arrangement(scene)
    if laid is None:
        return _heap(t, scene, width, height)
    spots = zip(laid.columns, _widths(t, width), strict=True)
    columns = [_column(t, scene, laid, spot, wide, height) for spot, wide in spots]
    return [[span for row in rows for span in row] for rows in zip(*columns, strict=True)]
