"""The pieces of a replay and a review: the timeline, the score chart, a costly decision."""

from typing import TYPE_CHECKING, NamedTuple

from rftg_core.moves import TABLE, Move
from rftg_core.record import Record
from rftg_core.scoring import score
from rftg_core.view import View, is_secret
from rftg_tui.game.timeline import Timeline
from rftg_tui.text.catalogue import Translator
from rftg_tui.text.moves import describe_move
from rftg_tui.text.names import player_names
from rftg_tui.ui.render.chart import chart
from rftg_tui.ui.render.chips import dice_tokens, with_chips
from rftg_tui.ui.render.rows import Row, Span, cells, wrap

if TYPE_CHECKING:
    from rftg_core.coach.advice import Mistake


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


def move_words(t: Translator, move: Move) -> Row:
    return with_chips(t, describe_move(t, move, dice_tokens), flat=True)


def last_move_row(t: Translator, record: Record, count: int, view: View) -> Row:
    if not count:
        return [Span(t("replay.start"), "dim")]
    move = record.entries[count - 1].move
    if move.seat == TABLE:
        return move_words(t, move)
    name = Span(f"{player_names(view)[move.seat]}: ", f"seat-{move.seat} bold")
    if is_secret(move, view.seat):
        return [name, Span(t(f"replay.secret.{type(move).__name__.lower()}"), "dim")]
    return [name, *move_words(t, move)]


def mistake_rows(t: Translator, mistake: "Mistake", width: int) -> list[Row]:
    """The move that was played above the better one, each with its chance of winning."""
    lines = (
        (t("review.played"), mistake.chance - mistake.loss, mistake.played, "bad"),
        (t("review.better"), mistake.chance, mistake.better, "good"),
    )
    wide = max(cells(label) for label, *_ in lines)
    rows = []
    for label, chance, move, role in lines:
        lead = Span(f" {label:{wide}} {chance:6.1%} ", role)
        rows += wrap([lead, *move_words(t, move)], width, cells(lead.text))
    return rows


def score_chart(record: Record, width: int, height: int, marker: int | None = None) -> list[Row]:
    """Scores at the end of each round, and as they stand in an unfinished one."""
    state, points = record.state, record.scores_by_round()
    if state.step != "over":
        points = [*points, [score(player) for player in state.players]]
    first = state.round - len(points) + 1
    return chart(points, player_names(state), width, height, first=first, marker=marker)
