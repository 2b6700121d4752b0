"""A save as a line of a list, and as a preview."""

import re
import time
from collections.abc import Sequence

from rftg_core.state import Board
from rftg_tui.saves.listing import SaveSummary
from rftg_tui.saves.sheet import heading, standing
from rftg_tui.session.home import OpenedSave
from rftg_tui.text.catalogue import Problem, Translator
from rftg_tui.text.names import player_names
from rftg_tui.text.safe import printable
from rftg_tui.ui.render.chips import tile_label
from rftg_tui.ui.render.rows import Row, Span, beside, cells, clip, packed, wrap
from rftg_tui.ui.render.standings import score_chart, seat_tags, standings_rows

_CHART_NEEDS = 7
_CHART_ROUNDS = 4


def players_row(names: Sequence[str], scores: Sequence[int], width: int) -> Row:
    """Names give way, so that every score is seen."""
    names = [printable(name) for name in names]
    room = width - sum(len(f" {score} ") for score in scores) + 1
    longest = max(map(cells, names), default=0)
    while longest > 1 and sum(min(cells(name), longest) for name in names) > room:
        longest -= 1
    row: Row = []
    for seat, (name, score) in enumerate(zip(names, scores, strict=True)):
        row += [Span(" "), Span(clip(name, longest), f"seat-{seat}"), Span(f" {score}")]
    return row[1:]


def summary_cells(t: Translator, summary: SaveSummary, width: int) -> list[Row]:
    """A save's name, players, round and date, for a list of this width."""
    date = time.localtime(summary.modified)
    roomy = width > 100
    today = date[:3] == time.localtime()[:3]
    when = time.strftime("%Y-%m-%d %H:%M" if roomy else "%H:%M" if today else "%Y-%m-%d", date)
    if summary.problem:
        who = [Span(f"✗ {t('saves.damaged' if summary.names else 'saves.unreadable')}", "bad")]
    else:
        who = players_row(summary.names, summary.scores, width * 3 // 5 - 2)
    progress = Span(t("saves.over"), "good") if summary.over else Span(str(summary.round or ""))
    name = Span(re.sub(r"^\d{4}-\d\d-\d\d-(?=.)", "", printable(summary.path.stem)))
    return [[name], who, [progress], [Span(when, "dim")]]


def preview_rows(t: Translator, opened: OpenedSave | Problem, width: int, height: int) -> list[Row]:
    """Only what is public: whoever is looking may be one of the players."""
    if isinstance(opened, Problem):
        return wrap(opened.describe(t), width, role="bad")
    standings = opened.standings
    view = standings.view
    rows = wrap(opened.damage.where.describe(t), width, role="bad") if opened.damage else []
    rows += wrap(f"{heading(t, view)}. {standing(t, view)}", width, role="bold")
    rows += standings_rows(t, view, width, seat_tags(t, standings))
    if opened.dice_by_hand:
        rows += wrap(t("saves.manual"), width, role="dim")
    for line in opened.warnings(t):
        rows += wrap(line, width, role="warn")
    empires = _empire_rows(t, view, width)
    room = height - len(rows) - 1
    charted = room >= _CHART_NEEDS and len(standings.scores) >= _CHART_ROUNDS
    if len(empires) < room - (_CHART_NEEDS if charted else 0):
        rows = [*rows, [], *empires]
        room = room - len(empires) - 1
    return [*rows, [], *score_chart(standings, width, room)] if charted else rows


def _empire_rows(t: Translator, board: Board, width: int) -> list[Row]:
    """What each player has built."""
    names = player_names(board)
    left = min(width // 4, max(map(cells, names))) + 2
    rows: list[Row] = []
    for player, name in zip(board.players, names, strict=True):
        tiles = packed([tile_label(t, tile) for tile in player.influence], width - left, Span("  "))
        owner = [Span(clip(name, left - 2), f"seat-{player.seat} bold")]
        rows += beside([[owner], tiles], [left, width - left])
    return rows
