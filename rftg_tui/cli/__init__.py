"""The `rftg` command.

Each subcommand is a module here with `configure(parser, t)` and `run(args, t) -> int`, and a
catalogue `cmd_NAME` with its `summary` and `examples`. Only the one that is called is imported.
`args.settings` holds the user's settings. A `Problem` ends it with status 1.
"""

import argparse
import sys
from collections.abc import Sequence
from importlib import import_module

from rftg_tui import __version__
from rftg_tui.cli.output import (
    OUTPUT_FAILED,
    GoOnInLines,
    OutputFailed,
    prepare_output,
    print_aside,
)
from rftg_tui.settings.preferences import Settings, language_of, load_settings
from rftg_tui.text.catalogue import LANGUAGES, Problem, Translator, messages, words
from rftg_tui.text.problems import cause_of

COMMANDS = (
    *("play", "daily", "load", "tutorial", "inspect", "log", "replay", "review", "practice"),
    *("run", "tiles", "odds", "record"),
    *("new", "move", "undo", "entries", "amend", "seat", "post", "gm"),
    *("hint", "simulate", "serve", "host", "completion"),
)


def _common(parser: argparse.ArgumentParser, t: Translator) -> None:
    parser.add_argument("-h", "--help", action="help", help=t("cli.help"))
    parser.add_argument("--lang", choices=LANGUAGES, type=str.lower, help=t("cli.lang"))


def build_parser(t: Translator, commands: Sequence[str] = COMMANDS) -> argparse.ArgumentParser:
    layout = argparse.RawDescriptionHelpFormatter
    parser = argparse.ArgumentParser(
        "rftg",
        description=t("cli.summary"),
        epilog=t("cli.epilog", examples=t("cli.examples")),
        formatter_class=layout,
        add_help=False,
    )
    _common(parser, t)
    version = f"rftg {__version__}"
    parser.add_argument("--version", action="version", version=version, help=t("cli.version"))
    subparsers = parser.add_subparsers(dest="command", metavar="COMMAND", title=t("cli.commands"))
    for name in commands:
        summary = t(f"cmd_{name}.summary")
        command = subparsers.add_parser(
            name,
            help=summary,
            description=summary,
            epilog=t("cli.epilog", examples=t(f"cmd_{name}.examples")),
            formatter_class=layout,
            add_help=False,
        )
        _common(command, t)
        import_module(f"rftg_tui.cli.{name}").configure(command, t)
    return parser


def subparsers(parser: argparse.ArgumentParser) -> dict[str, argparse.ArgumentParser]:
    found = (a.choices for a in parser._actions if isinstance(a, argparse._SubParsersAction))
    return next(found, {})


def _translate_argparse(t: Translator) -> None:
    """argparse looks its messages up in the process's gettext domain; point it at our catalogue."""
    english = messages("en", "argparse")
    translated = {message: t(key) for key, message in english.items()}
    vars(argparse)["_"] = lambda message: translated.get(message, message)


def _parse(argv: list[str], t: Translator) -> argparse.Namespace:
    if not argv:
        return argparse.Namespace(command=None)
    if t.language != "en":
        _translate_argparse(t)
    name = argv[0]
    parser = build_parser(t, [name] if name in COMMANDS else COMMANDS)
    command = subparsers(parser).get(name)
    if command is None or subparsers(command):
        return parser.parse_args(argv)
    # Options may stand between a command's other arguments.
    return command.parse_intermixed_args(argv[1:], argparse.Namespace(command=name))


def _run(argv: Sequence[str]) -> int:
    early = argparse.ArgumentParser("rftg", add_help=False, allow_abbrev=False)
    early.add_argument("--lang", choices=LANGUAGES, type=str.lower)
    chosen, rest = early.parse_known_args(argv)
    settings, problems = load_settings()
    t = words(chosen.lang or language_of(settings))
    prepare_output(t)
    try:
        try:
            return _dispatch(rest, t, settings, problems)
        finally:
            sys.stdout.flush()
    except OutputFailed as failure:
        if failure.reader_left:
            return 141
        key = "cli.saved_unreported" if failure.after_saving else "cli.output_failed"
        print_aside(Problem(key, cause=cause_of(failure.cause)), t)
        return OUTPUT_FAILED


def _dispatch(
    rest: list[str], t: Translator, settings: Settings, problems: list[Problem], plain: bool = False
) -> int:
    args = _parse(rest, t)
    args.plain = plain or getattr(args, "plain", False)
    args.settings = settings
    args.settings_problems = problems
    for problem in problems:
        print_aside(problem, t)
    try:
        status: int = import_module(f"rftg_tui.cli.{args.command or 'menu'}").run(args, t)
    except Problem as problem:
        print_aside(problem, t)
        return 1
    except GoOnInLines as wish:
        return _dispatch(wish.command, wish.t, settings, [], plain=True)
    return status


def main(argv: Sequence[str] | None = None) -> int:
    try:
        return _run(sys.argv[1:] if argv is None else argv)
    except KeyboardInterrupt:
        return 130
