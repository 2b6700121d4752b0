"""The active pool in a narrow window: its columns become rows, each with the rivals' prospects."""

from collections import defaultdict
from enum import IntEnum
from typing import Final

from rftg_core.dice import PHASES, Phase
from rftg_core.layout import DICTATE
from rftg_tui.text.catalogue import Translator
from rftg_tui.text.odds import percent
from rftg_tui.ui.render.chips import chip_rows, rows_needed
from rftg_tui.ui.render.pool import about_rows, heading_row, note_rows, power_name
from rftg_tui.ui.render.pool_columns import PoolColumn, pool_columns
from rftg_tui.ui.render.rival_facts import prospect_row
from rftg_tui.ui.render.rows import Row, Span, fit, over, packed, spread, styled, width_of
from rftg_tui.ui.render.scene import Column, Scene

_HEADING: Final = 12
_SHORT_NOTE: Final = 11


class Detail(IntEnum):
    """Each has all that the ones before it have."""

    BUSY = 0
    """The phases that have dice, or all of them while dice can be moved."""
    ALL = 1
    NOTES = 2
    RIVALS = 3
    SPACED = 4


def _note(t: Translator, column: PoolColumn, width: int) -> Row:
    if column.powers:
        names = [
            Span(f"{power_name(t, power)} ", "dim strike" if spent else "good")
            for power, spent in column.powers
        ]
        free = Span(
            t("table.pool.powers_free", n=sum(not spent for _, spent in column.powers)), "good"
        )
        return names if width_of(names) <= width else [free]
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


def _rivals(t: Translator, scene: Scene, phase: Phase, width: int) -> list[Row]:
    """Rivals with the same prospect share it."""
    alike: defaultdict[tuple[Span, ...], Row] = defaultdict(list)
    for player in scene.view.players:
        if player.seat != scene.seat:
            told = prospect_row(t, player, phase, _SHORT_NOTE, scene.view.step == "over")
            alike[tuple(told)].append(Span(f"{scene.names[player.seat]} ", f"seat-{player.seat}"))
    return packed([[*names, *told] for told, names in alike.items()], width, Span("  "))


def _block(
    t: Translator, scene: Scene, column: PoolColumn, width: int, detail: Detail, most: int
) -> list[Row]:
    """`most` limits the rows of dice."""
    room = width - _HEADING
    heading = heading_row(t, column, _HEADING)
    if column.editable:
        heading = styled(heading, hit=Column(column.spot, True))
    tight = detail < Detail.NOTES
    high = min(most, rows_needed(t, column.chips, room, tight))
    dice = chip_rows(t, column.chips, room, high) or [[]]
    rows = [fit(heading if y == 0 else [], _HEADING) + row for y, row in enumerate(dice)]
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
        phase = PHASES[PHASES.index(column.spot)]
        rows += [[Span(" "), *row] for row in _rivals(t, scene, phase, width - 1)]
    hit = Column(column.spot) if column.editable else None
    surface = "stripe" if detail >= Detail.RIVALS else ""
    if column.state in ("selected", "now"):
        surface = "panel"
    rows = [over(styled(fit(row, width), hit=hit), surface) for row in rows]
    return [*rows, []] if detail is Detail.SPACED else rows


def _rows(t: Translator, scene: Scene, width: int, detail: Detail, most: int = 9) -> list[Row]:
    first, *phases = pool_columns(scene)
    columns = [*phases, first] if first.spot == DICTATE else [first, *phases]
    if detail is Detail.BUSY:
        columns = [one for one in columns if one.editable or one.chips or one.state == "now"]
    return [row for one in columns for row in _block(t, scene, one, width, detail, most)]


def narrow_pool_height(t: Translator, scene: Scene, width: int, detail: Detail) -> int:
    return len(_rows(t, scene, width, detail))


def narrow_pool_rows(t: Translator, scene: Scene, width: int, height: int) -> list[Row]:
    """In as much detail as fits. In the least room, the phase that is being played is kept."""
    for detail in reversed(Detail):
        if len(rows := _rows(t, scene, width, detail)) <= height:
            return rows
    if scene.arrangement:
        return _rows(t, scene, width, Detail.BUSY, most=1)
    columns = [one for one in pool_columns(scene) if one.chips or one.state == "now"]
    columns.sort(key=lambda one: (not any(die.cursor for die in one.chips), one.state != "now"))
    return [row for one in columns for row in _block(t, scene, one, width, Detail.BUSY, 1)]
