"""`rftg daily`: the deal of the day."""

import argparse
from datetime import date
from pathlib import Path

from rftg_tui.cli.launch import launch, play_saved, wants_lines
from rftg_tui.text.catalogue import Problem, Translator
from rftg_tui.text.problems import file_name
from rftg_tui.text.safe import shown


def configure(parser: argparse.ArgumentParser, t: Translator) -> None:
    parser.add_argument("--date", metavar="YYYY-MM-DD", help=t("cmd_daily.date"))
    parser.add_argument("--plain", action="store_true", help=t("cmd_play.plain"))
    parser.add_argument("--save", metavar="FILE", type=Path, help=t("cmd_play.save"))
    parser.add_argument("--json", action="store_true", help=t("cmd_daily.json"))


def _day(given: str | None) -> date:
    try:
        return date.today() if given is None else date.fromisoformat(given.strip())
    except ValueError:
        raise Problem("daily.bad_date", day=shown(given)) from None


def _print_json(day: date) -> None:
    import asyncio

    from rftg_tui.saves.jsontext import print_json
    from rftg_tui.session.daily import day_view

    view = asyncio.run(day_view(day, with_par=True))
    facts = {"par": view.par, "lead": view.lead, "status": view.status, "streak": view.streak}
    print_json({"date": day.isoformat(), **facts})


def run(args: argparse.Namespace, t: Translator) -> int:
    from rftg_tui.session.daily import play_day

    day = _day(args.date)
    if args.json:
        _print_json(day)
        return 0
    if day > date.today():
        raise Problem("daily.future", day=day)
    if not wants_lines(args):
        from rftg_tui.ui.screens.local import daily_screen

        return launch(lambda: daily_screen(day, args.save), args, t)
    sitting = play_day(t, args.settings, day, args.save)
    notices = [t("daily.practice")] if sitting.hints else []
    if args.save and sitting.path != args.save:
        notices.append(t("daily.resumed", file=file_name(sitting.path)))
    return play_saved(sitting, args, t, notices)
