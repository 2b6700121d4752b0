"""`rftg` with no command: the menu, or a shorter one in line mode where there is no terminal."""

import argparse
from typing import TYPE_CHECKING

from rftg_tui.cli.launch import launch, play_saved, wants_lines
from rftg_tui.text.catalogue import Problem, Translator
from rftg_tui.text.levels import level_name
from rftg_tui.text.safe import printable

if TYPE_CHECKING:
    from rftg_tui.ui.screens.menu import MenuScreen

_LONGEST_ANSWER = 4000


def _plain_menu(args: argparse.Namespace, t: Translator) -> int:
    from rftg_tui.cli import daily, tutorial
    from rftg_tui.saves.listing import latest_unfinished
    from rftg_tui.session.home import OpenedSave, next_game

    latest = latest_unfinished()
    entries = ["new", "tutorial", "quit", "daily"]
    labels = [t(f"menu.{entry}") for entry in entries]
    if latest:
        about = t("menu.latest", n=latest.round, names=", ".join(map(printable, latest.names)))
        entries = ["continue", *entries]
        labels = [f"{t('menu.continue')}: {about}", *labels]
    print(t("menu.plain"), *(f"{n}. {label}" for n, label in enumerate(labels, 1)), sep="\n")
    numbers = {str(number): entry for number, entry in enumerate(entries, 1)} | {"": entries[0]}
    chosen = None
    while chosen is None:
        print(t("menu.plain_prompt"), end=" ", flush=True)
        line = _read_line()
        chosen = numbers.get(line.strip()) if line else "quit"
    args.plain = True
    if chosen == "continue" and latest:
        opened = OpenedSave.open(latest.path)
        return play_saved(opened.resume(), args, t, opened.warnings(t))
    if chosen == "new":
        sitting = next_game(t, args.settings)
        print(t("menu.against", level=level_name(t, sitting.kinds[1])))
        return play_saved(sitting, args, t)
    if chosen == "daily":
        args.date = args.save = args.json = None
        return daily.run(args, t)
    if chosen == "tutorial":
        return tutorial.run(args, t)
    print()
    return 0


def _read_line() -> str:
    """Unbuffered, so that the lines after this one are left for the game."""
    with open(0, "rb", buffering=0, closefd=False) as source:
        line = source.readline(_LONGEST_ANSWER + 1)
    if len(line) > _LONGEST_ANSWER:
        raise Problem("menu.plain_long_line")
    return line.decode(errors="replace")


def _menu() -> "MenuScreen":
    from rftg_tui.ui.screens.menu import MenuScreen

    return MenuScreen()


def run(args: argparse.Namespace, t: Translator) -> int:
    if wants_lines(args):
        return _plain_menu(args, t)
    return launch(_menu, args, t)
