"""`rftg simulate`: play bots against each other and report how they did."""

import argparse
import secrets
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from math import ceil
from pathlib import Path
from typing import TYPE_CHECKING

from rftg_core.state import MAX_PLAYERS, MIN_PLAYERS
from rftg_tui.text.catalogue import Problem, Translator
from rftg_tui.text.safe import printable

if TYPE_CHECKING:
    from rftg_tui.arena.games import Match


def configure(parser: argparse.ArgumentParser, t: Translator) -> None:
    def count(text: str) -> int:
        if not (text.isdecimal() and len(text) < 10 and int(text)):
            raise argparse.ArgumentTypeError(t("cmd_simulate.not_a_count", text=printable(text)))
        return int(text)

    bot = t("cmd_simulate.bot", levels=t("names.levels"))
    parser.add_argument("--bot", metavar="LEVEL", action="extend", nargs="+", default=[], help=bot)
    parser.add_argument(
        "--games", metavar="N", type=count, default=100, help=t("cmd_simulate.games")
    )
    parser.add_argument("--paired", action="store_true", help=t("cmd_simulate.paired"))
    parser.add_argument("--seed", metavar="N", help=t("cmd_simulate.seed"))
    parser.add_argument("--jobs", metavar="N", type=count, help=t("cmd_simulate.jobs"))
    parser.add_argument(
        "--draw", choices=("d55", "bag"), default="d55", type=str.lower, help=t("cmd_play.draw")
    )
    parser.add_argument("--save-dir", metavar="DIR", type=Path, help=t("cmd_simulate.save_dir"))
    parser.add_argument("--json", action="store_true", help=t("cmd_simulate.json"))


@contextmanager
def _progress_bar(games: int, t: Translator) -> Iterator[Callable[[int], None]]:
    if not sys.stderr.isatty():
        yield lambda done: None
        return
    from rich import progress
    from rich.console import Console

    # No refreshing thread: a process with threads cannot safely fork its workers.
    with progress.Progress(
        t("cmd_simulate.playing"),
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        progress.TimeRemainingColumn(),
        console=Console(file=sys.stderr),
        auto_refresh=False,
        transient=True,
        redirect_stdout=False,
        redirect_stderr=False,
    ) as bar:
        task = bar.add_task("", total=games)
        yield lambda done: bar.update(task, completed=done, refresh=True)


def _prepare_folder(match: "Match", folder: Path) -> None:
    """Before any game is played, so that an hour's match cannot fail at its last save."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        present = set(folder.iterdir())
    except OSError as error:
        name = printable(str(folder))
        raise Problem("cmd_simulate.bad_folder", folder=name, why=error.strerror) from error
    for path in map(match.save_path, range(match.games) if present else ()):
        if path in present:
            raise Problem("cmd_simulate.save_exists", file=printable(str(path)))


def run(args: argparse.Namespace, t: Translator) -> int:
    from rftg_tui.arena import report
    from rftg_tui.arena.entrants import bot_maker, level_of
    from rftg_tui.arena.games import Match
    from rftg_tui.arena.running import cores, run_match
    from rftg_tui.saves.jsontext import print_json

    if not MIN_PLAYERS <= len(args.bot) <= MAX_PLAYERS:
        raise Problem("cmd_simulate.bot_count", n=len(args.bot))
    with redirect_stdout(sys.stderr):
        for name in args.bot:
            bot_maker(name)
    bots = tuple(level_of(name) or name for name in args.bot)
    seed = str(secrets.randbelow(10**9)) if args.seed is None else printable(args.seed)
    games = ceil(args.games / len(bots)) * len(bots) if args.paired else args.games
    match = Match(bots, games, seed, args.draw, args.save_dir, t.language, args.paired)
    if args.save_dir:
        _prepare_folder(match, args.save_dir)
    with _progress_bar(games, t) as on_progress:
        tally = run_match(match, args.jobs or cores(), on_progress)
    if args.json:
        print_json(report.as_data(match, tally))
    else:
        print(report.as_text(t, match, tally))
    return 0
