"""`rftg host`: look after a server from the shell, whether or not it is running."""

import argparse
import re
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from rftg_tui.cli.serve import whole_number
from rftg_tui.club.games.options import PACES
from rftg_tui.text.catalogue import Translator

if TYPE_CHECKING:
    from rftg_tui.cli.admin import Admin

_LISTS = ("sessions", "tables", "players", "bans", "invitations")
_MAX_NUMBER = 10**7
_MAX_ROUNDS = 20
_Effect: TypeAlias = Callable[["Admin", argparse.Namespace], str]
"""Does an action with its arguments, and returns what to print."""
_AddAction: TypeAlias = Callable[[str, _Effect | None], argparse.ArgumentParser]


def _actions(
    parser: argparse.ArgumentParser, t: Translator, dest: str, prefix: str = ""
) -> _AddAction:
    """Gives a function that adds one action to the parser."""
    actions = parser.add_subparsers(dest=dest, metavar="ACTION", required=not prefix)

    def add(name: str, effect: _Effect | None) -> argparse.ArgumentParser:
        summary = t(f"cmd_host.help.{prefix}{name}")
        made = actions.add_parser(
            name,
            help=summary,
            description=summary,
            epilog=t("cli.epilog", examples=t(f"cmd_host.example.{prefix}{name}")),
            formatter_class=argparse.RawDescriptionHelpFormatter,
            add_help=False,
        )
        made.add_argument("-h", "--help", action="help", help=t("cli.help"))
        data = t("cmd_host.help.data")
        made.add_argument("--data", type=Path, metavar="DIR", default=argparse.SUPPRESS, help=data)
        made.set_defaults(effect=effect)
        return made

    return add


def _read_time(text: str) -> datetime:
    """ISO 8601, then perhaps `UTC+3` or a zone's name. With no zone, it is this shell's time."""
    text = text.strip()
    if shown := re.fullmatch(r"(.*\d)\s+UTC([+-])(\d\d?)(:\d\d)?", text):
        return datetime.fromisoformat(f"{shown[1]}{shown[2]}{shown[3]:0>2}{shown[4] or ''}")
    if named := re.fullmatch(r"(.*\d)\s+([A-Za-z][\w/+-]*)", text):
        return datetime.fromisoformat(named[1]).replace(tzinfo=ZoneInfo(named[2]))
    return datetime.fromisoformat(text)


def _moment(t: Translator) -> Callable[[str], float]:
    def read(text: str) -> float:
        with suppress(ValueError, OSError, ZoneInfoNotFoundError):
            moment = _read_time(text)
            if 2000 < moment.year < 3000:
                return moment.timestamp()
        raise argparse.ArgumentTypeError(t("cmd_host.bad_time"))

    return read


def _open_league(admin: "Admin", args: argparse.Namespace) -> str:
    clock = PACES[args.pace]
    return admin.open_league(args.name, args.rounds, clock, args.seats, args.start, args.repeat)


def _configure_league(parser: argparse.ArgumentParser, t: Translator) -> None:
    action = _actions(parser, t, "step", "league_")
    add = action("open", _open_league).add_argument
    add("name", metavar="NAME", help=t("cmd_host.help.title"))
    rounds = whole_number(t, 1, _MAX_ROUNDS)
    add("--rounds", type=rounds, default=4, metavar="N", help=t("cmd_host.help.rounds"))
    add("--pace", choices=tuple(PACES), default="1d", help=t("cmd_host.help.pace"))
    seats = whole_number(t, 2, 4)
    add("--seats", type=seats, default=0, metavar="N", help=t("cmd_host.help.seats"))
    add("--start", type=_moment(t), default=0, metavar="TIME", help=t("cmd_host.help.start"))
    days = whole_number(t, 1, 365)
    add("--repeat", type=days, default=0, metavar="DAYS", help=t("cmd_host.help.repeat"))
    action("start", lambda admin, args: admin.start_league())
    action("end", lambda admin, args: admin.end_league())
    action("list", lambda admin, args: admin.list_leagues())
    add = action("show", lambda admin, args: admin.show_league(args.number)).add_argument
    number = whole_number(t, 1, _MAX_NUMBER)
    add("number", type=number, nargs="?", metavar="N", help=t("cmd_host.help.league_number"))


def _configure_acts(action: _AddAction, t: Translator) -> None:
    number = whole_number(t, 1, _MAX_NUMBER)

    def act(name: str, about: str, effect: _Effect) -> argparse.ArgumentParser:
        made = action(name, effect)
        made.add_argument("number", type=number, metavar="ID", help=t(f"cmd_host.help.{about}"))
        made.add_argument("--reason", default="", metavar="TEXT", help=t("cmd_host.help.reason"))
        return made

    act("annul", "finished", lambda admin, args: admin.annul(args.number, args.reason))
    correct = act(
        "correct",
        "finished",
        lambda admin, args: admin.correct(args.number, args.order, args.reason),
    )
    correct.add_argument("order", nargs="+", metavar="NAME", help=t("cmd_host.help.order"))
    act("delete", "message", lambda admin, args: admin.delete(args.number, args.reason))
    add = action("chat", lambda admin, args: admin.chat(args.number)).add_argument
    add("number", type=number, nargs="?", metavar="ID", help=t("cmd_host.help.chat_table"))
    action("log", lambda admin, args: admin.log())


def configure(parser: argparse.ArgumentParser, t: Translator) -> None:
    parser.add_argument("--data", type=Path, metavar="DIR", help=t("cmd_host.help.data"))
    action = _actions(parser, t, "action")

    def on_player(name: str, effect: _Effect) -> argparse.ArgumentParser:
        made = action(name, effect)
        made.add_argument("who", metavar="PLAYER", help=t("cmd_host.help.player"))
        return made

    add = action("list", lambda admin, args: admin.lists(args.what)).add_argument
    add("what", nargs="?", choices=_LISTS, help=t("cmd_host.help.what"))
    add = action("announce", lambda admin, args: admin.announce(" ".join(args.text))).add_argument
    add("text", nargs="*", metavar="TEXT", help=t("cmd_host.help.text"))
    _configure_league(action("league", lambda admin, args: admin.show_league(None)), t)
    on_player("mute", lambda admin, args: admin.mute(args.who, True))
    on_player("unmute", lambda admin, args: admin.mute(args.who, False))
    add = on_player("rename", lambda admin, args: admin.rename(args.who, args.name)).add_argument
    add("name", metavar="NAME", help=t("cmd_host.help.name"))
    add = on_player("attach", lambda admin, args: admin.attach(args.who, args.key)).add_argument
    add("key", metavar="KEY", help=t("cmd_host.help.key"))
    add = on_player("detach", lambda admin, args: admin.detach(args.who, args.key)).add_argument
    add("key", metavar="KEY", help=t("cmd_host.help.key"))
    on_player("link", lambda admin, args: admin.link(args.who))
    on_player("recover", lambda admin, args: admin.recover(args.who))
    add = action("invite", lambda admin, args: admin.invite(args.name, args.days)).add_argument
    add("name", nargs="?", default="", metavar="NAME", help=t("cmd_host.help.newcomer"))
    days = whole_number(t, 1, 365)
    add("--days", type=days, default=7, metavar="N", help=t("cmd_host.help.days"))
    add = action("revoke", lambda admin, args: admin.revoke(args.number)).add_argument
    add("number", type=int, metavar="N", help=t("cmd_host.help.invitation"))
    action("pause", lambda admin, args: admin.pause(True))
    action("resume", lambda admin, args: admin.pause(False))
    _configure_acts(action, t)
    add = on_player("merge", lambda admin, args: admin.merge(args.who, args.into)).add_argument
    add("into", metavar="INTO", help=t("cmd_host.help.into"))
    add = action("ban", lambda admin, args: admin.ban(args.who)).add_argument
    add("who", metavar="WHO", help=t("cmd_host.help.who"))
    add = action("unban", lambda admin, args: admin.unban(args.who)).add_argument
    add("who", metavar="WHO", help=t("cmd_host.help.who"))
    remove = action("remove", lambda admin, args: admin.remove(args.who, args.table))
    add = remove.add_mutually_exclusive_group(required=True).add_argument
    add("who", nargs="?", metavar="PLAYER", help=t("cmd_host.help.player"))
    add("--table", type=int, metavar="ID", help=t("cmd_host.help.table"))
    # These leave the database as it is, whereas an `Admin` would upgrade an older one.
    for name in ("backup", "restore"):
        add = action(name, None).add_argument
        add("folder", type=Path, metavar="DIR", help=t(f"cmd_host.help.{name}_folder"))


def run(args: argparse.Namespace, t: Translator) -> int:
    import logging

    from rftg_tui.cli.admin import check_folder, opened_admin
    from rftg_tui.club.host.backup import back_up, restore
    from rftg_tui.club.storage.folder import DataFolder

    # What the club would put in the server's log is said here in the host's language.
    logging.getLogger("rftg_tui").addHandler(logging.NullHandler())
    folder = DataFolder(args.data)
    if args.action == "backup":
        check_folder(folder)
        print(t("cmd_host.backed_up", n=back_up(folder, args.folder), folder=args.folder))
    elif args.action == "restore":
        restored = restore(folder, args.folder)
        print(t("cmd_host.restored", n=restored.games, folder=folder.path))
        if restored.taken_back:
            print(t("cmd_host.taken_back.heading"))
        for loss in restored.taken_back:
            print(f"  {loss.describe(t)}")
        if restored.still_removed:
            print(t("cmd_host.still_removed", tables=", ".join(map(str, restored.still_removed))))
    else:
        with opened_admin(folder, t) as admin:
            print(args.effect(admin, args))
    return 0
