"""What the coach's long measurements share: games kept in a file, and the calibration's file."""

import argparse
import json
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from statistics import stdev

from rftg_core import coach
from rftg_core.coach.review import review_of
from rftg_core.coach.steps import review_steps
from rftg_core.record import Record
from rftg_tui.game.table import Table

CALIBRATION_FILE = Path(coach.__file__).with_name("calibration.json")


def arguments(about, games):
    parser = argparse.ArgumentParser(description=about)
    parser.add_argument("games", nargs="?", type=int, default=games)
    parser.add_argument("--jobs", type=int)
    parser.add_argument("--keep", type=Path, help="a file of games played, to go on from")
    parser.add_argument("--fit", action="store_true", help=f"write {CALIBRATION_FILE.name}")
    return parser.parse_args()


def measured(measure, args):
    """`measure(number)` for each game. Those that are in the kept file are not played again."""
    kept = args.keep.read_text().splitlines() if args.keep and args.keep.exists() else []
    found = [json.loads(line) for line in kept[: args.games]]
    with ProcessPoolExecutor(args.jobs) as pool:
        for game in pool.map(measure, range(len(found), args.games)):
            found.append(game)
            if args.keep:
                with args.keep.open("a") as file:
                    print(json.dumps(game), file=file)
    return found


def finished(levels, seed):
    table = Table(Record([""] * len(levels)), levels, seed)
    table.run_bots()
    return table.record


def reviewed(record, seat, wanted=None):
    """A review of only the steps that are `wanted`."""
    return review_of(seat, (step() for step in review_steps(record, seat) if wanted(step)))


def interval(values):
    """Half of the 95% interval of their mean."""
    return 1.96 * stdev(values) / len(values) ** 0.5


def store(**fitted):
    data = json.loads(CALIBRATION_FILE.read_text()) | fitted
    CALIBRATION_FILE.write_text(json.dumps(data, indent=2) + "\n")
