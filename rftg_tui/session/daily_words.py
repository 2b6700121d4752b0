"""The deal of a day in words, for every front end."""

from collections.abc import Iterator
from itertools import zip_longest

from rftg_tui.game.daily import OPPONENT, RoundPlayed
from rftg_tui.session.daily_views import DayView
from rftg_tui.text.catalogue import Translator
from rftg_tui.text.coaching import signed
from rftg_tui.text.columns import columns
from rftg_tui.text.levels import level_name
from rftg_tui.text.names import phase_name


def heading(t: Translator, view: DayView) -> str:
    return t("daily.heading", day=view.day, level=level_name(t, OPPONENT))


def standing_lines(t: Translator, view: DayView) -> Iterator[str]:
    if view.lead is None:
        yield t(f"daily.status.{view.status}")
    else:
        yield t("daily.lead", lead=signed(t, view.lead, 0))
    if view.par is not None:
        par = t("daily.par", par=signed(t, view.par, 0))
        if view.lead is not None:
            way = "even" if view.lead == view.par else "over" if view.lead > view.par else "under"
            par += " " + t(f"daily.{way}", n=abs(view.lead - view.par))
        yield par
    if view.streak:
        yield t("daily.streak", n=view.streak)


def share_line(t: Translator, view: DayView) -> str:
    """It tells nothing of the deal or the moves."""
    if view.lead is None or view.par is None:
        return ""
    line = t("daily.share", day=view.day, lead=signed(t, view.lead, 0), par=signed(t, view.par, 0))
    return line + (t("daily.share_streak", n=view.streak) if view.streak > 1 else "")


def round_words(t: Translator, played: RoundPlayed | None, short: bool = False) -> list[str]:
    """The selected phase, and the score after the round."""
    if played is None:
        return ["", ""]
    phase = t(f"table.pool.short.{played.selected}") if short else phase_name(t, played.selected)
    return [phase, f"{played.score}:{played.rivals_score}"]


def round_rows(t: Translator, view: DayView, short: bool = False) -> list[list[str]]:
    pairs = zip_longest(view.rounds, view.par_rounds) if view.par_rounds else ()
    rows = [
        [str(number), *round_words(t, own, short), *round_words(t, its, short)]
        for number, (own, its) in enumerate(pairs, 1)
    ]
    return [t("daily.rounds_heads").split("|"), *rows] if rows else []


def board_rows(t: Translator, view: DayView) -> list[list[str]]:
    board = view.board or []
    rows = [
        [str(1 + sum(other.lead > row.lead for other in board)), row.name, signed(t, row.lead, 0)]
        for row in board
    ]
    return [t("daily.board_heads").split("|"), *rows] if rows else []


def day_lines(t: Translator, view: DayView) -> Iterator[str]:
    yield heading(t, view)
    yield from standing_lines(t, view)
    if view.board == []:
        yield t("daily.empty_board")
    for rows in filter(None, (board_rows(t, view), round_rows(t, view))):
        yield from ("", *columns(rows))
    if line := share_line(t, view):
        yield from ("", t("daily.to_share"), line)
