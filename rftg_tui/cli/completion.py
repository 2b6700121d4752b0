"""`rftg completion`: a script that completes the command line."""

import argparse

from rftg_tui.text.catalogue import Translator


def configure(parser: argparse.ArgumentParser, t: Translator) -> None:
    parser.add_argument(
        "shell", choices=("bash", "zsh", "tcsh", "fish"), help=t("cmd_completion.shell")
    )


def run(args: argparse.Namespace, t: Translator) -> int:
    import shtab

    from rftg_tui.cli import build_parser, subparsers

    parser = build_parser(t)
    for command in subparsers(parser).values():
        for action in command._actions:
            if action.metavar in ("FILE", "DIR"):
                vars(action)["complete"] = (
                    shtab.FILE if action.metavar == "FILE" else shtab.DIRECTORY
                )
    print(shtab.complete(parser, args.shell))
    return 0
