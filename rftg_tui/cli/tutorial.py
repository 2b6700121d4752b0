"""`rftg tutorial`: the lessons, and then a first game."""

import argparse

from rftg_tui.cli.launch import launch
from rftg_tui.text.catalogue import Words


def configure(parser: argparse.ArgumentParser, t: Words) -> None:
    """It has no options of its own."""


def run(args: argparse.Namespace, t: Words) -> int:
    from rftg_tui.screens.tutorial import TutorialScreen

    return launch(TutorialScreen, args, t)
