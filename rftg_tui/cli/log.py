"""`rftg log`: a game in words, with the move numbers that `inspect --move` takes."""

import argparse
from collections.abc import Iterator
from pathlib import Path

from rftg_core.events import Assigned, Event, Revealed, RoundBegan
from rftg_core.moves import Done
from rftg_core.record import Record
from rftg_core.view import REFEREE, redact
from rftg_tui.cli.moment import open_moment
from rftg_tui.cli.sealed import add_practice_option
from rftg_tui.saves.opening import print_warnings
from rftg_tui.text.catalogue import Translator
from rftg_tui.text.events import narrate
from rftg_tui.text.moves import describe_move
from rftg_tui.text.names import phase_name, player_names


def configure(parser: argparse.ArgumentParser, t: Translator) -> None:
    parser.add_argument("file", metavar="FILE", type=Path, help=t("cmd_inspect.file"))
    parser.add_argument("--seat", metavar="N|NAME", help=t("cmd_inspect.seat"))
    parser.add_argument("--round", metavar="N", type=int, help=t("cmd_log.round"))
    add_practice_option(parser, t)
    parser.set_defaults(move=None)


def _told(events: list[Event], seat: int) -> Iterator[Event]:
    """A layout is told once: as it is handed in if the seat may see it, or at the reveal."""
    for event in redact(events, seat):
        if isinstance(event, Assigned) and event.layout:
            yield Revealed(event.seat, (), event.layout)
        elif isinstance(event, Revealed) and seat in (event.seat, REFEREE):
            continue
        elif not isinstance(event, RoundBegan):
            yield event


def _move_lines(t: Translator, record: Record, index: int, seat: int) -> Iterator[str]:
    """The move's own line has its number. What follows from it by itself has none."""
    names = player_names(record.state)
    wide = len(str(len(record)))
    lines = narrate(t, _told(record.entries[index].events, seat), names)
    texts = [(line.text, line.kind) for line in lines]
    if isinstance(move := record.entries[index].move, Done):
        texts.insert(0, (f"{names[move.seat]}: {describe_move(t, move)}", "action"))
    for place, (text, kind) in enumerate(texts):
        label = "" if place else str(index + 1)
        yield f"{label:>{wide}}  — {text} —" if kind == "step" else f"{label:>{wide}}  {text}"
    for line in narrate(t, record.events_after(index + 1), names):
        yield f"{'':{wide}}  {line.text}"


def _lines(t: Translator, record: Record, seat: int, only: int | None) -> Iterator[str]:
    told = ""
    for index, entry in enumerate(record.entries):
        setup = entry.step == "setup"
        if only is not None and (setup or entry.round != only):
            continue
        heading = phase_name(t, "setup") if setup else t("events.round", n=entry.round)
        if heading != told:
            yield f"\n{heading}" if told else heading
            told = heading
        yield from _move_lines(t, record, index, seat)
    if not told:
        yield t("cmd_log.no_moves")


def run(args: argparse.Namespace, t: Translator) -> int:
    opened, seat, _ = open_moment(args, t)
    print_warnings(opened, t, discreet=seat != REFEREE)
    print("\n".join(_lines(t, opened.table.record, seat, args.round)), flush=True)
    if opened.damage:
        raise opened.damage
    return 0
