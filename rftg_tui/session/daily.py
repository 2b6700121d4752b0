"""The deal of the day on this machine."""

import asyncio
from datetime import date
from pathlib import Path

from rftg_core.record import Record
from rftg_tui.game import daily, seating
from rftg_tui.game.seats import PlayerKind
from rftg_tui.game.table import Table
from rftg_tui.record import attempts
from rftg_tui.record.entries import Result
from rftg_tui.record.results import game_copy, name_on_record, results
from rftg_tui.record.saving import RecordedSave
from rftg_tui.saves.opening import open_if_whole
from rftg_tui.session.daily_views import DayStatus, DayView
from rftg_tui.session.home import HomeReplay, HomeSitting
from rftg_tui.settings.preferences import Settings
from rftg_tui.text.catalogue import Problem, Translator
from rftg_tui.text.problems import file_name


def _lead(result: Result) -> int | None:
    own, rival = result.players[:2]
    return None if own.resigned else own.score - rival.score


def leads() -> dict[date, int | None]:
    """Of every day that has been tried. None for one that is not finished, or was given up."""
    record = results()
    found = {day: attempts.result_of(day, record) for day in attempts.attempts()}
    return {day: entry and _lead(entry[1]) for day, entry in found.items()}


def _streak(tried: dict[date, int | None]) -> int:
    """A day counts if its game was begun on it, and played to the end."""
    begun = attempts.attempts()
    days = [day for day, lead in tried.items() if lead is not None and begun.get(day) == day]
    return daily.streak(days, date.today())


async def _par_table(day: date) -> Table:
    table = attempts.kept_par_game(day)
    if table is None:
        seed = daily.seed_of(day)
        record = await asyncio.to_thread(daily.par_game, seed)
        table = Table(record, ["expert", daily.OPPONENT], seed)
        attempts.keep_par_game(day, table)
    return table


def _own_table(day: date) -> Table | None:
    """The first attempt, once it has ended."""
    entry = attempts.result_of(day, results())
    opened = open_if_whole(game_copy(entry[0])) if entry else None
    return opened.table if opened else None


async def day_view(day: date, with_par: bool = False) -> DayView:
    """Working out the par takes some seconds the first time."""
    par = await _par_table(day) if with_par else attempts.kept_par_game(day)
    tried = leads()
    status: DayStatus = "open" if day not in tried else "given_up"
    if tried.get(day) is not None:
        status = "finished"
    elif day in tried and attempts.unfinished_attempt(day):
        status = "playing"
    own = _own_table(day)
    return DayView(
        day=day,
        status=status,
        streak=_streak(tried),
        lead=tried.get(day),
        par=daily.lead_in(par.record) if par else None,
        rounds=daily.rounds_of(own.record) if own else [],
        par_rounds=daily.rounds_of(par.record) if par and own else [],
    )


async def both_games(t: Translator, day: date) -> tuple[HomeReplay, HomeReplay]:
    """The person's, and `expert`'s."""
    own = _own_table(day)
    if own is None:
        raise Problem("daily.not_finished")
    par = await _par_table(day)
    names = [t("daily.experts"), own.record.names[1]]
    return HomeReplay(own), HomeReplay(Table(Record(names, par.record.moves), par.seats, par.seed))


def play_day(t: Translator, settings: Settings, day: date, path: Path | None = None) -> HomeSitting:
    """Go on with the first attempt, or begin it. Any later one is practice."""
    today = date.today()
    if day > today:
        raise Problem("daily.future", day=day)
    if opened := attempts.unfinished_attempt(day):
        return HomeSitting(RecordedSave.resume(opened))
    if path is not None and path.exists():
        raise Problem("files.exists", file=file_name(path))
    seats: list[tuple[PlayerKind, str]] = [
        ("human", name_on_record(t, settings)),
        (daily.OPPONENT, ""),
    ]
    table = seating.new_table(t, seats, daily.seed_of(day))
    table.practice = "daily" if attempts.begin_attempt(day, today) else "replay"
    return HomeSitting(RecordedSave.create(table, path))
