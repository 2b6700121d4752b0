"""A month of deals of the day."""

from calendar import Calendar
from collections.abc import Mapping
from datetime import date

from babel.dates import format_date

from rftg_tui.text.catalogue import Translator
from rftg_tui.ui.render.rows import Row, Span


def month_name(t: Translator, day: date) -> str:
    return format_date(day, "LLLL y", locale=t.language).capitalize()


def _cell(day: date, chosen: date, today: date, leads: Mapping[date, int | None]) -> Row:
    if day.month != chosen.month:
        return [Span(" " * 5)]
    lead = leads.get(day)
    mark = Span("·" if day in leads else " ", "warn")
    if lead is not None:
        mark = Span("+", "good bold") if lead > 0 else Span("−" if lead else "=", "bad")
    role = "lit" if day == chosen else "dim" if day > today else "bold" if day == today else ""
    return [Span(f" {day.day:2} ", role, day), Span(mark.text, mark.role, day)]


def month_rows(
    t: Translator, chosen: date, today: date, leads: Mapping[date, int | None]
) -> list[Row]:
    weeks = Calendar().monthdatescalendar(chosen.year, chosen.month)
    names = [format_date(day, "EEEEEE", locale=t.language) for day in weeks[0]]
    rows: list[Row] = [[Span(f" {name:>2}  ", "dim") for name in names]]
    return rows + [[s for day in week for s in _cell(day, chosen, today, leads)] for week in weeks]
