"""The bots that `--bot` can name: a level, or anyone's own as `package.module:Name`."""

import sys
from collections.abc import Callable
from functools import partial
from importlib import import_module
from pathlib import Path

from rftg_core.bots import LEVELS, Bot, Level, make_bot
from rftg_tui.text.catalogue import Problem
from rftg_tui.text.safe import printable


def level_of(name: str) -> Level | None:
    return next((level for level in LEVELS if level == name.lower()), None)


def described(error: BaseException) -> str:
    return printable(f"{type(error).__name__}: {error}")


def bot_maker(name: str) -> Callable[[], Bot]:
    """What makes a new bot of that name. A module is also looked for in the current folder."""
    if level := level_of(name):
        return partial(make_bot, level)
    module, _, attribute = name.partition(":")
    if not module or not attribute:
        raise Problem(
            "cmd_simulate.unknown_bot", bot=printable(name), levels=Problem("names.levels")
        )
    if str(Path.cwd()) not in sys.path:
        sys.path.append(str(Path.cwd()))
    try:
        maker: Callable[[], Bot] = getattr(import_module(module), attribute)
        bot = maker()
    except (Exception, SystemExit) as error:
        raise Problem(
            "cmd_simulate.unloadable", bot=printable(name), why=described(error)
        ) from error
    if not callable(getattr(bot, "choose", None)):
        raise Problem("cmd_simulate.no_choose", bot=printable(name))
    return maker
