"""The pieces of a replay: the timeline, the last move and the score chart."""

from typing import NamedTuple

from rftg_core.moves import TABLE
from rftg_core.record import Record
from rftg_core.scoring import own_score
from rftg_core.view import View, is_secret
from rftg_tui.game.timeline import Timeline
from rftg_tui.text.catalogue import Translator
from rftg_tui.text.events import narrate
from rftg_tui.text.names import player_names
from rftg_tui.ui.render.chart import chart
from rftg_tui.ui.render.review import move_words
from rftg_tui.ui.render.rows import Row, Span


class Seek(NamedTuple):
    """A click on the timeline."""

    place: int


def timeline_row(timeline: Timeline, width: int) -> Row:
    """The game as a line, with the rounds' numbers where they start."""
    length = max(1, timeline.length)

    def column(place: int) -> int:
        return round(place * (width - 1) / length)

    here = column(timeline.at)
    marks = ["━" if x < here else "─" for x in range(width)]
    places = [round(x * timeline.length / (width - 1)) for x in range(width)]
    free = 0
    for number, place in timeline.rounds.items():
        if free <= (x := column(place)) <= width - len(label := str(number)):
            free = x + len(label) + 1
            marks[x : free - 1] = label
            places[x : free - 1] = [place] * len(label)
    row = [Span(m, "accent" if x < here else "dim", Seek(places[x])) for x, m in enumerate(marks)]
    cursor = (marks[here], "lit") if marks[here].isdigit() else ("█", "title")
    row[here] = Span(*cursor, Seek(timeline.at))
    return row


def last_move_row(t: Translator, record: Record, count: int, view: View) -> Row:
    """The move, and any resignation that followed it."""
    after = narrate(t, record.events_after(count), player_names(view))
    notes = [Span(f" · {line.text}", "warn") for line in after]
    return [*_move_row(t, record, count, view), *notes]


def _move_row(t: Translator, record: Record, count: int, view: View) -> Row:
    if not count:
        return [Span(t("replay.start"), "dim")]
    move = record.entries[count - 1].move
    if move.seat == TABLE:
        return move_words(t, move)
    name = Span(f"{player_names(view)[move.seat]}: ", f"seat-{move.seat} bold")
    if is_secret(move, view.seat):
        return [name, Span(t(f"replay.secret.{type(move).__name__.lower()}"), "dim")]
    return [name, *move_words(t, move)]


def score_chart(record: Record, width: int, height: int, marker: int | None = None) -> list[Row]:
    """Scores at the end of each round, and as they stand in an unfinished one."""
    state, points = record.state, record.scores_by_round()
    if state.step != "over":
        points = [*points, [own_score(player) for player in state.players]]
    first = state.round - len(points) + 1
    return chart(points, player_names(state), width, height, first=first, marker=marker)
