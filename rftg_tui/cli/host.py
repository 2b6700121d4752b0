"""`rftg host`: look after a server from the shell, whether or not it is running."""

import argparse
from pathlib import Path

from rftg_tui.text.catalogue import Translator

_LISTS = ("sessions", "tables", "players", "bans")


def configure(parser: argparse.ArgumentParser, t: Translator) -> None:
    parser.add_argument("--data", type=Path, metavar="DIR", help=t("cmd_host.help.data"))
    actions = parser.add_subparsers(dest="action", metavar="ACTION", required=True)

    def action(name: str) -> argparse.ArgumentParser:
        summary = t(f"cmd_host.help.{name}")
        made = actions.add_parser(
            name,
            help=summary,
            description=summary,
            epilog=t("cli.epilog", examples=t(f"cmd_host.example.{name}")),
            formatter_class=argparse.RawDescriptionHelpFormatter,
            add_help=False,
        )
        made.add_argument("-h", "--help", action="help", help=t("cli.help"))
        data = t("cmd_host.help.data")
        made.add_argument("--data", type=Path, metavar="DIR", default=argparse.SUPPRESS, help=data)
        return made

    action("list").add_argument("what", nargs="?", choices=_LISTS, help=t("cmd_host.help.what"))
    for name in ("ban", "unban"):
        action(name).add_argument("who", metavar="WHO", help=t("cmd_host.help.who"))
    removed = action("remove").add_mutually_exclusive_group(required=True)
    removed.add_argument("who", nargs="?", metavar="PLAYER", help=t("cmd_host.help.player"))
    removed.add_argument("--table", type=int, metavar="ID", help=t("cmd_host.help.table"))


def run(args: argparse.Namespace, t: Translator) -> int:
    from rftg_tui.club.admin import opened_admin
    from rftg_tui.club.control import data_folder

    with opened_admin(data_folder(args.data), t) as admin:
        if args.action == "list":
            print(
                "\n\n".join(getattr(admin, what)() for what in _LISTS if args.what in (what, None))
            )
        elif args.action == "remove" and args.table is not None:
            print(admin.remove_table(args.table))
        else:
            print(getattr(admin, args.action)(args.who))
    return 0
