"""The pieces of a replay: the timeline and the last move."""

from collections.abc import Sequence
from typing import NamedTuple

from rftg_core.moves import TABLE
from rftg_tui.game.timeline import Timeline
from rftg_tui.session.replay import LastMove
from rftg_tui.text.catalogue import Translator
from rftg_tui.text.events import narrate
from rftg_tui.ui.render.review import answer_row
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
        x = column(place)
        label = str(number)
        if free <= x <= width - len(label):
            free = x + len(label) + 1
            marks[x : free - 1] = label
            places[x : free - 1] = [place] * len(label)
    row = [Span(m, "accent" if x < here else "dim", Seek(places[x])) for x, m in enumerate(marks)]
    cursor = (marks[here], "lit") if marks[here].isdigit() else ("█", "title")
    row[here] = Span(*cursor, Seek(timeline.at))
    return row


def last_move_row(t: Translator, last: LastMove | None, names: Sequence[str]) -> Row:
    """The move, and any resignation that followed it."""
    if last is None:
        return [Span(t("replay.start"), "dim")]
    who = [] if last.seat == TABLE else [Span(f"{names[last.seat]}: ", f"seat-{last.seat} bold")]
    what = (
        answer_row(t, [last.move]) if last.move else [Span(t(f"replay.secret.{last.kind}"), "dim")]
    )
    notes = [Span(f" · {line.text}", "warn") for line in narrate(t, last.departures, names)]
    return [*who, *what, *notes]
