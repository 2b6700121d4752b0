"""`rftg review`: one seat's decisions graded, with its skill and its luck."""

import argparse
import asyncio
import sys
from pathlib import Path
from typing import Any

from rftg_core.coach.findings import Decision, Swing
from rftg_core.coach.review import Review
from rftg_core.notation import format_move
from rftg_tui.cli.sealed import add_practice_option, open_for_coach
from rftg_tui.game.table import Table
from rftg_tui.orders.addressing import seat_named
from rftg_tui.saves.jsontext import print_json
from rftg_tui.saves.listing import in_saves_folder
from rftg_tui.saves.study import home_study
from rftg_tui.text.catalogue import Problem, Translator
from rftg_tui.text.coaching import why
from rftg_tui.text.names import player_names
from rftg_tui.text.problems import at
from rftg_tui.text.reviews import decision_lines, summary_lines


def configure(parser: argparse.ArgumentParser, t: Translator) -> None:
    parser.add_argument("file", metavar="FILE", type=Path, help=t("cmd_inspect.file"))
    parser.add_argument("--seat", metavar="N|NAME", help=t("cmd_review.seat"))
    parser.add_argument("--all", action="store_true", help=t("cmd_review.all"))
    parser.add_argument("--json", action="store_true", help=t("cmd_inspect.json"))
    add_practice_option(parser, t)


def _decision_data(t: Translator, decision: Decision, names: list[str]) -> dict[str, Any]:
    grade = decision.grade
    return {
        "move": decision.count + 1,
        "round": decision.round,
        "step": decision.step,
        "played": format_move(grade.played.move),
        "best": format_move(grade.best.move),
        "played_moves": list(map(format_move, grade.played.moves)),
        "best_moves": list(map(format_move, grade.best.moves)),
        "loss": grade.loss,
        "chance_lost": grade.chance_lost,
        "chance": grade.played.chance,
        "error": grade.played.error,
        "lead": grade.played.lead,
        "grade": grade.mark,
        "suggested": decision.suggested,
        "why": why(t, grade.reason, names),
    }


def _swing_data(swing: Swing) -> dict[str, Any]:
    return {
        "move": swing.count + 1,
        "round": swing.round,
        "cause": swing.cause,
        "seat": None if swing.seat is None else swing.seat + 1,
        "chance": swing.chance,
    }


def _data(t: Translator, review: Review, names: list[str]) -> dict[str, Any]:
    return {
        "seat": review.seat + 1,
        "points_lost": review.points_lost,
        "level": review.level,
        "level_range": review.level_range,
        "account": review.account,
        "turning_points": list(map(_swing_data, review.turning_points)),
        "luck": review.luck,
        "luck_by_source": review.luck_by_source,
        "rounds": [{"round": start.round, "chances": start.chances} for start in review.rounds],
        "decisions": [_decision_data(t, decision, names) for decision in review.decisions],
    }


def _text(t: Translator, review: Review, names: list[str], everything: bool) -> str:
    shown = [one for one in review.decisions if everything or not one.grade.sound]
    lines = [t("review.of", name=names[review.seat]), *summary_lines(t, review, names)]
    for decision in shown:
        lines += ["", *decision_lines(t, decision, names)]
    if left := len(review.decisions) - len(shown):
        lines += ["", t("cmd_review.others", n=left)]
    return "\n".join(lines)


def _seat(table: Table, given: str | None) -> int:
    if given is not None:
        return seat_named(given, table.record.names)
    if len(table.people) != 1:
        raise Problem("cmd_review.which_seat")
    return table.people[0]


def _reviewed(t: Translator, table: Table, seat: int, path: Path) -> Review:
    def show(_: Review, share: float) -> None:
        line = t("review.working", done=f"{share:.0%}")
        print(line if share < 1 else " " * len(line), end="\r", file=sys.stderr, flush=True)

    study = home_study()
    review = asyncio.run(study.review(table, seat, show if sys.stderr.isatty() else None))
    # A file from elsewhere may well be someone else's game.
    if seat in table.people and in_saves_folder(path):
        study.collect(table, review)
    return review


def run(args: argparse.Namespace, t: Translator) -> int:
    opened = open_for_coach(args, t)
    try:
        review = _reviewed(t, opened.table, _seat(opened.table, args.seat), args.file)
    except Problem as problem:
        raise at(opened.source, problem) from problem
    names = player_names(opened.table.state)
    if args.json:
        print_json(_data(t, review, names))
    else:
        print(_text(t, review, names, args.all), flush=True)
    return 0
