"""`rftg inspect`: one moment of a game, as text or JSON."""

import argparse
import sys
from typing import Any

from msgspec import structs

from rftg_core.notation import format_move
from rftg_core.scoring import own_breakdown, ranks
from rftg_core.state import Player
from rftg_core.view import REFEREE, View, is_secret, view_for
from rftg_tui.cli.moment import add_moment_options, open_moment
from rftg_tui.game.table import Table
from rftg_tui.saves.jsontext import print_json
from rftg_tui.saves.opening import print_warnings
from rftg_tui.saves.sheet import sheet
from rftg_tui.saves.snapshot import snapshot
from rftg_tui.text.catalogue import Translator
from rftg_tui.text.names import player_names
from rftg_tui.text.safe import shown


def configure(parser: argparse.ArgumentParser, t: Translator) -> None:
    add_moment_options(parser, t)
    parser.add_argument("--json", action="store_true", help=t("cmd_inspect.json"))


def _last_move(table: Table, count: int, seat: int) -> str | None:
    move = table.record.entries[count - 1].move if count else None
    return None if move is None or is_secret(move, seat) else format_move(move)


def _score(player: Player) -> dict[str, Any]:
    parts = own_breakdown(player)
    return {**structs.asdict(parts), "bonuses": dict(parts.bonuses), "total": parts.total}


def _as_json(table: Table, view: View, count: int) -> dict[str, Any]:
    return {
        **structs.asdict(snapshot(view)),
        "breakdown": [_score(player) for player in view.players],
        "places": ranks(view),
        "resigned": [player.seat + 1 for player in view.players if player.resigned],
        "move": count,
        "move_count": len(table.record),
        "last_move": _last_move(table, count, view.seat),
        "seats": table.seats,
        "options": table.options,
        **({"seed": table.seed} if view.seat == REFEREE else {"seat": view.seat + 1}),
    }


def _as_text(t: Translator, table: Table, view: View, count: int) -> str:
    moment = t("cmd_inspect.after", n=count, last=len(table.record))
    last = _last_move(table, count, view.seat)
    notes = [f"{moment}: {last}" if last else f"{moment}."]
    if view.seat != REFEREE:
        notes.append(t("cmd_inspect.seen_by", name=player_names(view)[view.seat]))
    elif table.seed is not None:
        notes.append(t("cmd_inspect.seed", seed=shown(table.seed, 100)))
    return sheet(t, view, table.seats, notes)


def run(args: argparse.Namespace, t: Translator) -> int:
    opened, seat, asked = open_moment(args, t)
    table = opened.table
    damage = opened.damage
    count = len(table.record) if asked is None else asked
    view = view_for(table.record.state_at(count), seat)
    print_warnings(opened, t, discreet=seat != REFEREE)
    if args.json:
        refusal = damage.as_refusal(t) if damage and asked is None else {}
        print_json(refusal | _as_json(table, view, count))
    else:
        print(_as_text(t, table, view, count), flush=True)
    if damage and asked is None:
        raise damage
    if damage:
        print(t("files.warning", text=damage.where.describe(t)), file=sys.stderr)
    return 0
