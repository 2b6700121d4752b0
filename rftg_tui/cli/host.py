"""`rftg host`: look after a server from the shell, whether or not it is running."""

import argparse
import re
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from rftg_tui.cli.serve import whole_number
from rftg_tui.club.games.options import PACES
from rftg_tui.text.catalogue import Translator

if TYPE_CHECKING:
    from rftg_tui.cli.admin import Admin

_LISTS = ("sessions", "tables", "players", "bans", "invitations")
_ACTS = ("annul", "correct", "chat", "delete", "log")
_MAX_NUMBER = 10**7
_MAX_ROUNDS = 20


def _actions(
    parser: argparse.ArgumentParser, t: Translator, dest: str, prefix: str = ""
) -> Callable[[str], argparse.ArgumentParser]:
    """Gives a function that adds one action to the parser."""
    actions = parser.add_subparsers(dest=dest, metavar="ACTION", required=not prefix)

    def add(name: str) -> argparse.ArgumentParser:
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


def _configure_league(parser: argparse.ArgumentParser, t: Translator) -> None:
    action = _actions(parser, t, "step", "league_")
    add = action("open").add_argument
    add("name", metavar="NAME", help=t("cmd_host.help.title"))
    rounds = whole_number(t, 1, _MAX_ROUNDS)
    add("--rounds", type=rounds, default=4, metavar="N", help=t("cmd_host.help.rounds"))
    add("--pace", choices=tuple(PACES), default="1d", help=t("cmd_host.help.pace"))
    add(
        "--seats", type=whole_number(t, 2, 4), default=0, metavar="N", help=t("cmd_host.help.seats")
    )
    add("--start", type=_moment(t), default=0, metavar="TIME", help=t("cmd_host.help.start"))
    days = whole_number(t, 1, 365)
    add("--repeat", type=days, default=0, metavar="DAYS", help=t("cmd_host.help.repeat"))
    for name in ("start", "end", "list"):
        action(name)
    number = whole_number(t, 1, _MAX_NUMBER)
    about = t("cmd_host.help.league_number")
    action("show").add_argument("number", type=number, nargs="?", metavar="N", help=about)


def _configure_acts(action: Callable[[str], argparse.ArgumentParser], t: Translator) -> None:
    number = whole_number(t, 1, _MAX_NUMBER)
    for name in ("annul", "correct", "delete"):
        add = action(name).add_argument
        about = t("cmd_host.help.message" if name == "delete" else "cmd_host.help.finished")
        add("number", type=number, metavar="ID", help=about)
        if name == "correct":
            add("order", nargs="+", metavar="NAME", help=t("cmd_host.help.order"))
        add("--reason", default="", metavar="TEXT", help=t("cmd_host.help.reason"))
    about = t("cmd_host.help.chat_table")
    action("chat").add_argument("number", type=number, nargs="?", metavar="ID", help=about)
    action("log")


def configure(parser: argparse.ArgumentParser, t: Translator) -> None:
    parser.add_argument("--data", type=Path, metavar="DIR", help=t("cmd_host.help.data"))
    action = _actions(parser, t, "action")

    def on_player(name: str) -> argparse.ArgumentParser:
        made = action(name)
        made.add_argument("who", metavar="PLAYER", help=t("cmd_host.help.player"))
        return made

    action("list").add_argument("what", nargs="?", choices=_LISTS, help=t("cmd_host.help.what"))
    action("announce").add_argument("text", nargs="*", metavar="TEXT", help=t("cmd_host.help.text"))
    _configure_league(action("league"), t)
    on_player("mute")
    on_player("unmute")
    on_player("rename").add_argument("name", metavar="NAME", help=t("cmd_host.help.name"))
    for name in ("attach", "detach"):
        on_player(name).add_argument("key", metavar="KEY", help=t("cmd_host.help.key"))
    on_player("link")
    on_player("recover")
    add = action("invite").add_argument
    add("name", nargs="?", default="", metavar="NAME", help=t("cmd_host.help.newcomer"))
    add(
        "--days", type=whole_number(t, 1, 365), default=7, metavar="N", help=t("cmd_host.help.days")
    )
    about = t("cmd_host.help.invitation")
    action("revoke").add_argument("number", type=int, metavar="N", help=about)
    action("pause")
    action("resume")
    _configure_acts(action, t)
    on_player("merge").add_argument("into", metavar="INTO", help=t("cmd_host.help.into"))
    for name in ("ban", "unban"):
        action(name).add_argument("who", metavar="WHO", help=t("cmd_host.help.who"))
    removed = action("remove").add_mutually_exclusive_group(required=True)
    removed.add_argument("who", nargs="?", metavar="PLAYER", help=t("cmd_host.help.player"))
    removed.add_argument("--table", type=int, metavar="ID", help=t("cmd_host.help.table"))
    for name in ("backup", "restore"):
        about = t(f"cmd_host.help.{name}_folder")
        action(name).add_argument("folder", type=Path, metavar="DIR", help=about)


def _lists(admin: "Admin", wanted: str | None) -> str:
    lists = (admin.sessions, admin.tables, admin.players, admin.bans, admin.invitations)
    named = zip(_LISTS, lists, strict=True)
    return "\n\n".join(make() for name, make in named if wanted in (name, None))


def _league(admin: "Admin", args: argparse.Namespace) -> str:
    if args.step == "open":
        return admin.open_league(
            args.name, args.rounds, PACES[args.pace], args.seats, args.start, args.repeat
        )
    if args.step == "start":
        return admin.start_league()
    if args.step == "end":
        return admin.end_league()
    return admin.leagues() if args.step == "list" else admin.show_league(vars(args).get("number"))


def _put_right(admin: "Admin", args: argparse.Namespace) -> str:
    from rftg_tui.cli.admin_acts import AdminActs

    acts = AdminActs(admin, vars(args).get("reason", ""))
    actions: dict[str, Callable[[], str]] = {
        "annul": lambda: acts.annul(args.number),
        "correct": lambda: acts.correct(args.number, args.order),
        "chat": lambda: acts.chat(args.number),
        "delete": lambda: acts.delete(args.number),
        "log": acts.log,
    }
    return actions[args.action]()


def _remove(admin: "Admin", args: argparse.Namespace) -> str:
    return admin.remove(args.who) if args.table is None else admin.remove_table(args.table)


def _carry_out(admin: "Admin", args: argparse.Namespace) -> str:
    from rftg_tui.cli.admin_access import AdminAccess

    access = AdminAccess(admin)
    actions: dict[str, Callable[[], str]] = {
        "list": lambda: _lists(admin, args.what),
        "announce": lambda: admin.announce(" ".join(args.text)),
        "league": lambda: _league(admin, args),
        "mute": lambda: admin.mute(args.who, True),
        "unmute": lambda: admin.mute(args.who, False),
        "rename": lambda: admin.rename(args.who, args.name),
        "attach": lambda: access.attach(args.who, args.key),
        "detach": lambda: access.detach(args.who, args.key),
        "link": lambda: access.link(args.who),
        "recover": lambda: access.recover(args.who),
        "invite": lambda: access.invite(args.name, args.days),
        "revoke": lambda: access.revoke(args.number),
        "pause": lambda: admin.pause(True),
        "resume": lambda: admin.pause(False),
        **dict.fromkeys(_ACTS, lambda: _put_right(admin, args)),
        "merge": lambda: access.merge(args.who, args.into),
        "ban": lambda: admin.ban(args.who),
        "unban": lambda: admin.unban(args.who),
        "remove": lambda: _remove(admin, args),
    }
    return actions[args.action]()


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
            print(_carry_out(admin, args))
    return 0
