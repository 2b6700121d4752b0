"""`rftg replay`: a saved game on the table, with a timeline."""

import argparse

from rftg_core.view import REFEREE
from rftg_tui.cli.launch import launch
from rftg_tui.cli.moment import add_moment_options, open_moment
from rftg_tui.saves.opening import warning_lines
from rftg_tui.system.terminal import has_terminal
from rftg_tui.text.catalogue import Problem, Translator
from rftg_tui.text.problems import file_name


def configure(parser: argparse.ArgumentParser, t: Translator) -> None:
    add_moment_options(parser, t)


def run(args: argparse.Namespace, t: Translator) -> int:
    opened, seat, count = open_moment(args, t)
    if not has_terminal():
        raise opened.damage or Problem("cmd_replay.needs_terminal", file=file_name(args.file))
    from rftg_tui.session.home import OpenedSave
    from rftg_tui.ui.screens.saves import LocalReplayScreen

    notices = warning_lines(opened, t, discreet=seat != REFEREE)
    if opened.damage:
        notices.append(opened.damage.where.describe(t))
    return launch(
        lambda: LocalReplayScreen(OpenedSave(opened).replay(), seat, count), args, t, notices
    )
