"""`rftg load`: carry on a saved game."""

import argparse
import sys
from pathlib import Path

from rftg_tui.cli.launch import play_saved, wants_lines
from rftg_tui.cli.output import print_aside
from rftg_tui.saves.opening import Damage
from rftg_tui.session.home import OpenedSave
from rftg_tui.system.reading import decode_text
from rftg_tui.text.answers import is_yes
from rftg_tui.text.catalogue import Problem, Translator
from rftg_tui.text.problems import file_name


def configure(parser: argparse.ArgumentParser, t: Translator) -> None:
    parser.add_argument("file", metavar="FILE", type=Path, help=t("cmd_load.file"))
    parser.add_argument("--plain", action="store_true", help=t("cmd_load.plain"))
    parser.add_argument("--recover", action="store_true", help=t("cmd_load.recover"))


def _offer(damage: Damage, t: Translator) -> None:
    """Return only if the player wants the game as far as it is intact."""
    print_aside(damage.where, t)
    print(t("cmd_load.offer"), end=" ", flush=True)
    # Unbuffered, so that the lines after the answer are still there for the game.
    stdin = sys.stdin.buffer if sys.stdin else None
    line = getattr(stdin, "raw", stdin).readline(200) if stdin else b""
    if not (sys.stdin and sys.stdin.isatty() and line):
        print()
    if not line or (line.strip() and not is_yes(decode_text(line))):
        raise Problem("cmd_load.declined", file=file_name(damage.source))


def run(args: argparse.Namespace, t: Translator) -> int:
    opened = OpenedSave.open(args.file, salvage=True)
    notices = opened.warnings(t, discreet=opened.is_sealed)
    if opened.damage and args.recover:
        notices.append(opened.damage.where.describe(t))
    elif opened.damage:
        _offer(opened.damage, t)
    sitting = opened.resume()
    if sitting.copied:
        notices.append(t("cmd_load.copied", file=file_name(sitting.path)))
    if not sitting.dice_by_hand or wants_lines(args):
        return play_saved(sitting, args, t, notices)
    if sitting.problem:
        raise sitting.problem
    from rftg_tui.cli.gm import run_gm

    for notice in notices:
        print(f"rftg: {notice}", file=sys.stderr)
    return run_gm(sitting.path, args, t)
