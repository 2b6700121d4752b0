"""`rftg hint`: the best few moves for a seat, or one bot's move."""

import argparse
import sys
from contextlib import suppress
from typing import Any, Final

from rftg_core import View, bots, coach, format_move
from rftg_core.chance import derive
from rftg_core.coach.findings import Advice, PastRound
from rftg_core.coach.steps import past_rounds
from rftg_tui.cli.output import print_aside
from rftg_tui.cli.sealed import add_practice_option, open_for_coach
from rftg_tui.game.table import Table
from rftg_tui.saves.documents import MAX_BYTES
from rftg_tui.saves.jsontext import print_json
from rftg_tui.saves.opening import decode, print_warnings
from rftg_tui.system.reading import EndlessLine, read_line
from rftg_tui.text.catalogue import Problem, Translator
from rftg_tui.text.coaching import answer_words, phase_chances_text, standing, why
from rftg_tui.text.levels import level_name
from rftg_tui.text.moves import describe_move
from rftg_tui.text.names import phase_name, player_names

_COACHED: Final = ("expert", "level10")
"""The levels whose move is the coach's."""


def configure(parser: argparse.ArgumentParser, t: Translator) -> None:
    parser.add_argument("file", metavar="FILE", help=t("cmd_hint.file"))
    parser.add_argument("--seat", metavar="N|NAME", help=t("cmd_hint.seat"))
    parser.add_argument(
        "--bot",
        metavar="LEVEL",
        choices=bots.LEVELS,
        default="expert",
        type=str.lower,
        help=t("cmd_hint.bot", levels=t("names.levels")),
    )
    parser.add_argument("--seed", metavar="N", default="0", help=t("cmd_hint.seed"))
    parser.add_argument("--json", action="store_true", help=t("cmd_hint.json"))
    add_practice_option(parser, t)


def _deciding_view(table: Table, seat: int | None) -> View:
    """The view of a seat, if that seat has something to decide."""
    count = len(table.seats)
    if seat is None:
        raise Problem("cmd_hint.which_seat")
    if not 0 <= seat < count:
        raise Problem("cmd_hint.no_such_seat", seat=seat + 1, n=count)
    view = table.view(seat)
    if view.step == "over":
        raise Problem("cmd_hint.over")
    if view.me.resigned:
        raise Problem("cmd_hint.resigned", name=player_names(view)[seat])
    if view.step == "assign" and view.me.layout:
        # A layout may be replaced until the last one is in.
        view.me.task = "assign"
        view.me.layout = None
    if seat in view.deciding:
        return view
    names = player_names(view)
    if view.step == "extra" or view.awaiting[0] not in view.deciding or view.me.task:
        raise Problem("cmd_hint.chance_first", name=names[seat])
    waited = ", ".join(f"{names[other]} (--seat {other + 1})" for other in view.awaiting)
    raise Problem("cmd_hint.not_asked", name=names[seat], others=waited)


def _advice_data(t: Translator, advice: Advice, names: list[str]) -> dict[str, Any]:
    return {
        "move": format_move(advice.move),
        "moves": list(map(format_move, advice.moves)),
        "chance": advice.chance,
        "error": advice.error,
        "lead": advice.lead,
        "why": why(t, advice.reason, names),
    }


def _data(
    view: View, earlier: list[PastRound], level: bots.Level, seed: int, t: Translator
) -> dict[str, Any]:
    answer: dict[str, Any] = {"seat": view.seat + 1, "bot": level}
    if level not in _COACHED:
        return {"move": format_move(bots.decide(level, view, seed)), **answer}
    hint = coach.hint(view, earlier=earlier)
    best = [_advice_data(t, advice, player_names(view)) for advice in hint.best]
    if view.step == "assign":
        answer["phases"] = coach.phase_chances(view, earlier)
    return {**best[0], **answer, "best": best}


def _text(view: View, earlier: list[PastRound], level: bots.Level, seed: int, t: Translator) -> str:
    names = player_names(view)
    step = phase_name(t, view.step)
    lines = [t("cmd_hint.heading", name=names[view.seat], round=view.round, step=step)]
    if level not in _COACHED:
        move = bots.decide(level, view, seed)
        lines += [t("cmd_hint.would_play", level=level_name(t, level))]
        lines += [f"{'':6}{describe_move(t, move)}", f"{'':6}{format_move(move)}"]
    lines.append(t("cmd_hint.best"))
    for advice in coach.hint(view, earlier=earlier).best:
        lines.append(f"{standing(t, advice):>4}  {answer_words(t, advice.moves)}")
        lines += [f"{'':6}{format_move(move)}" for move in advice.moves]
        lines.append(f"{'':6}{why(t, advice.reason, names)}")
    if view.step == "assign":
        lines.append(phase_chances_text(t, coach.phase_chances(view, earlier)))
    return "\n".join(lines)


def _seat_given(label: str, names: list[str]) -> int:
    from rftg_tui.orders.addressing import seat_named

    with suppress(ValueError):
        if label not in names:
            return int(label) - 1
    return seat_named(label, names)


def _answer(table: Table, seat: int | None, args: argparse.Namespace, t: Translator) -> None:
    """Without a `seat`, it is for the one that `--seat` gives."""
    if seat is None and args.seat is not None:
        seat = _seat_given(args.seat, table.record.names)
    view = _deciding_view(table, seat)
    seed = derive(args.seed, "hint", view.round, view.step, view.seat)
    earlier = past_rounds(table.record) if view.step == "assign" else []
    if args.json:
        print_json(_data(view, earlier, args.bot, seed, t))
    else:
        print(_text(view, earlier, args.bot, seed, t), flush=True)


def _report(problem: Problem, args: argparse.Namespace, t: Translator) -> None:
    print_aside(problem, t)
    # The other program waits for a line, and must get one even now.
    if args.json:
        print_json({"error": problem.describe(t)})


def _stream(args: argparse.Namespace, t: Translator) -> int:
    failed = False
    lines = iter(lambda: read_line(sys.stdin.buffer, MAX_BYTES), b"") if sys.stdin else ()
    try:
        for number, line in enumerate(lines, 1):
            try:
                if line.strip() or len(line) > MAX_BYTES:
                    opened = decode(line, f"stdin:{number}")
                    opened.check_not_sealed()
                    print_warnings(opened, t, discreet=True)
                    _answer(opened.table, opened.seat, args, t)
            except Problem as problem:
                failed = True
                _report(problem, args, t)
    except EndlessLine:
        failed = True
        _report(Problem("files.endless_line"), args, t)
    return int(failed)


def run(args: argparse.Namespace, t: Translator) -> int:
    if args.file == "-":
        return _stream(args, t)
    opened = open_for_coach(args, t)
    _answer(opened.table, opened.seat if args.seat is None else None, args, t)
    return 0
