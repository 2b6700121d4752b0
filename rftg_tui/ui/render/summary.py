"""Rounds in short: a line or two for each player."""

from collections.abc import Sequence
from itertools import chain

from rftg_core.dice import PHASES
from rftg_tui.game.chronicle import Deed, RoundSummary
from rftg_tui.text.catalogue import Translator
from rftg_tui.text.names import phase_name, tile_name
from rftg_tui.text.signs import FACES
from rftg_tui.ui.render.chips import kind_of
from rftg_tui.ui.render.rows import Row, Span, beside, cells, clip, fit, packed, spread
from rftg_tui.ui.render.scene import Tile

_NAME_WIDTH = 10
_TILE_WIDTH = 22
_MOST_ROWS = 3


def _deed_spans(t: Translator, deed: Deed, named: bool) -> list[Span]:
    spans = []
    if named:
        spans += [Span(tile_name(t, b), f"world-{kind_of(b)} bold", Tile(b)) for b in deed.built]
    elif deed.built:
        spans.append(Span(t("table.summary.built", n=len(deed.built)), "bold"))
    if deed.progress:
        spans.append(Span(t("table.summary.progress", n=deed.progress[0], all=deed.progress[1])))
    if deed.drawn:
        spans.append(Span(t("table.summary.drew", n=deed.drawn)))
    if deed.goods:
        spans.append(Span(t("table.summary.goods", n=deed.goods)))
    if deed.credits > 0:
        spans.append(Span(f"+{t('names.credits', n=deed.credits)}", "credits"))
    if deed.vp:
        spans.append(Span(f"+{t('names.vp', n=deed.vp)}", "vp"))
    return spans


def deed_cell(t: Translator, deed: Deed, width: int) -> Row:
    """A deed in one narrow cell: as much of it as fits, beginning with what matters most."""
    for named in (True, False):
        spans = _deed_spans(t, deed, named)
        if len(rows := packed([[span] for span in spans], width, Span(" "))) <= 1:
            return rows[0] if rows else []
    brief = [Span(t("table.summary.built_short", n=len(deed.built)), "bold")] if deed.built else []
    if deed.progress and not deed.built:
        brief = [Span("{}/{}".format(*deed.progress))]
    if deed.goods:
        brief = [Span(t("table.summary.goods_short", n=deed.goods))]
    brief += _deed_spans(t, Deed(deed.credits, deed.vp, deed.drawn), False)
    return packed([[span] for span in brief], width, Span(" "))[0]


def _deeds(t: Translator, summary: RoundSummary, seat: int) -> list[Row]:
    """Each thing that a seat got. The first of a phase has the phase's sign."""
    deeds: list[Row] = []
    for phase in PHASES:
        spans = _deed_spans(t, summary.deeds.get((seat, phase), Deed()), True)
        selected = summary.selected[seat] == phase
        sign = Span(f"★{FACES[phase]}", "accent") if selected else Span(FACES[phase], "dim")
        if spans:
            deeds.append([sign.saying(f"{sign.text} "), spans[0]])
        elif selected:
            deeds.append([sign.saying(f"★ {phase_name(t, phase)}")])
        for span in spans[1:]:
            if span.hit:
                deeds.append([Span(f"{FACES[phase]} ", "dim"), span])
            else:
                deeds[-1] += [Span(" " if span.text[0] == "+" else ", ", "dim"), span]
    return deeds


def _totals(t: Translator, summary: RoundSummary, seat: int, named: bool) -> list[Row]:
    """The selection, the tiles built, and all that the round paid."""
    deeds = [deed for (doer, _), deed in summary.deeds.items() if doer == seat]
    total = Deed(
        credits=sum(deed.credits for deed in deeds),
        vp=sum(deed.vp for deed in deeds),
        built=summary.built(seat),
    )
    star = Span(f"★{FACES[summary.selected[seat]]}", "accent")
    return [[span] for span in (star, *_deed_spans(t, total, named))]


def deed_rows(
    t: Translator,
    summary: RoundSummary,
    seat: int,
    width: int,
    height: int,
    lead: Sequence[Row] = (),
) -> list[Row]:
    """What a seat did, after `lead`. It is summed up before anything is cut."""
    deeds = _deeds(t, summary, seat)
    briefly = ((_totals(t, summary, seat, named), " ") for named in (True, False))
    for told, between in chain(((deeds, "  "), (deeds, " ")), briefly):
        rows = packed([*lead, *told], width, Span(between))
        if len(rows) <= height:
            return rows
    rest = [span for row in rows[height - 1 :] for span in (*row, Span(" "))]
    return [*rows[: height - 1], fit(rest, width)]


def round_rows(
    t: Translator, summary: RoundSummary, names: Sequence[str], width: int, height: int
) -> list[Row]:
    """A heading, and each seat in as many lines as `height` leaves it."""
    active = Span(" ".join(FACES[phase] for phase in summary.active), "dim")
    heading = spread([Span(t("table.round", n=summary.number), "bold")], [active], width)
    wide = min(_NAME_WIDTH, max(map(cells, names)))

    def seat_rows(seat: int, most: int) -> list[Row]:
        """The names stand in a column of their own, where that leaves room for a tile's name."""
        name = [Span(clip(names[seat], _NAME_WIDTH), f"seat-{seat} bold")]
        if width - wide <= _TILE_WIDTH:
            first, *rest = deed_rows(t, summary, seat, width - 1, most, [name])
            return [first, *([Span(" "), *row] for row in rest)]
        told = deed_rows(t, summary, seat, width - wide - 1, most)
        return beside([[name], told], (wide, width - wide - 1), 1)

    seats = [seat_rows(seat, _MOST_ROWS) for seat in range(len(names))]
    while sum(map(len, seats)) >= height and (most := max(map(len, seats))) > 1:
        tallest = list(map(len, seats)).index(most)
        seats[tallest] = seat_rows(tallest, most - 1)
    return [heading, *(row for rows in seats for row in rows)]
