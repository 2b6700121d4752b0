"""`rftg odds`: the dice, or the chances of a pool."""

import argparse

from rftg_core.dice import COLORS, PHASES
from rftg_core.odds import at_least, face_chance
from rftg_core.tiles import FACES
from rftg_tui.saves.jsontext import print_json
from rftg_tui.text.catalogue import Translator
from rftg_tui.text.lookup import read_dice
from rftg_tui.text.odds import colors_table, pool_table


def configure(parser: argparse.ArgumentParser, t: Translator) -> None:
    parser.add_argument("dice", nargs="*", metavar="COLOR", help=t("cmd_odds.dice"))
    parser.add_argument("--json", action="store_true", help=t("cmd_odds.json"))


def _colors() -> dict[str, object]:
    return {
        color: {
            "faces": FACES[color],
            "without_wilds": {p: float(face_chance(color, p, wilds=False)) for p in PHASES},
            "with_wilds": {p: float(face_chance(color, p)) for p in PHASES},
        }
        for color in COLORS
    }


def run(args: argparse.Namespace, t: Translator) -> int:
    pool = read_dice(t, " ".join(args.dice)) if args.dice else ()
    if args.json:
        print_json(at_least(pool) if pool else _colors())
    else:
        print("\n".join(pool_table(t, pool) if pool else colors_table(t)))
    return 0
