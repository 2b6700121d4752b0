"""A save as a line of a list, and as a preview."""

import re
import time

from rftg_core.scoring import ranks
from rftg_core.view import WATCHER
from rftg_tui.saves.listing import Summary
from rftg_tui.saves.opening import Opened, warning_lines
from rftg_tui.saves.sheet import heading, standing
from rftg_tui.text.catalogue import Problem, Translator
from rftg_tui.text.names import player_names
from rftg_tui.text.safe import printable
from rftg_tui.ui.render.replay import score_chart
from rftg_tui.ui.render.rows import Row, Span, beside, cells, clip, wrap
from rftg_tui.ui.render.standings import standings_rows

_CHART_NEEDS = 7


def _players(summary: Summary, width: int) -> Row:
    """Names give way, so that every score is seen."""
    names, scores = [printable(name) for name in summary.names], summary.scores
    room = width - sum(len(f" {score} ") for score in scores) + 1
    longest = max(map(cells, names), default=0)
    while longest > 1 and sum(min(cells(name), longest) for name in names) > room:
        longest -= 1
    row: Row = []
    for seat, (name, score) in enumerate(zip(names, scores, strict=True)):
        row += [Span(" " * bool(seat) + clip(name, longest), f"seat-{seat}"), Span(f" {score}")]
    return row


def _columns(cells_of_row: list[Row], width: int) -> Row:
    return beside([[cell] for cell in cells_of_row], _widths(width), gap=1)[0]


def _widths(width: int) -> tuple[int, int, int, int]:
    date, players = (16, (width - 25) * 11 // 20) if width > 100 else (10, 38)
    return width - players - date - 9, players, 6, date


def list_heading(t: Translator, width: int) -> Row:
    names = ("name", "players", "round", "date")
    return _columns([[Span(t(f"saves.column.{name}"), "dim")] for name in names], width)


def summary_row(t: Translator, summary: Summary, width: int) -> Row:
    _, players, _, date_width = _widths(width)
    date = time.localtime(summary.modified)
    today = date[:3] == time.localtime()[:3]
    when = time.strftime(
        "%Y-%m-%d %H:%M" if date_width > 10 else "%H:%M" if today else "%Y-%m-%d", date
    )
    if summary.problem:
        who = [Span(f"✗ {t('saves.damaged' if summary.names else 'saves.unreadable')}", "bad")]
    else:
        who = _players(summary, players)
    progress = Span(t("saves.over"), "good") if summary.over else Span(str(summary.round or ""))
    name = Span(re.sub(r"^\d{4}-\d\d-\d\d-(?=.)", "", printable(summary.path.stem)))
    return _columns([[name], who, [progress], [Span(when, "dim")]], width)


def _indented(text: str, width: int, role: str = "") -> list[Row]:
    return [[Span(" "), *row] for row in wrap(text, width - 2, role=role)]


def preview_rows(t: Translator, opened: Opened | Problem, width: int, height: int) -> list[Row]:
    """Only what is public: whoever is looking may be one of the players."""
    if isinstance(opened, Problem):
        return _indented(opened.describe(t), width, "bad")
    table, view = opened.table, opened.table.view(WATCHER)
    rows = _indented(opened.damage.where.describe(t), width, "bad") if opened.damage else []
    bots = [
        f"{name} ({t(f'names.seat.{player_kind}')})"
        for name, player_kind in zip(player_names(view), table.seats, strict=True)
        if player_kind != "human"
    ]
    rows += _indented(f"{heading(t, view)}. {standing(t, view)}", width, "bold")
    rows += [[Span(" "), *row] for row in standings_rows(t, view, ranks(view), width - 2)]
    notes = [t("saves.bots", names=", ".join(bots))] * bool(bots)
    notes += [t("saves.manual")] * opened.names_manual
    rows += [row for note in notes for row in _indented(note, width, "dim")]
    for line in warning_lines(opened, t, discreet=True):
        rows += _indented(line, width, "warn")
    if (room := height - len(rows) - 1) >= _CHART_NEEDS and table.record.scores_by_round():
        rows += [[], *score_chart(table.record, width, room)]
    return rows
