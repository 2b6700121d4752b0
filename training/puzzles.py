"""Mines puzzles from bots' games: python -m training.puzzles FILE.

A position is kept if one idea is clearly best, both to the coach and to a far longer search with
other guesses. Its difficulty follows from how often the ladder's levels find a move that solves it.
"""

import argparse
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from hashlib import sha256
from itertools import count
from math import log10
from pathlib import Path
from random import Random
from statistics import fmean
from typing import Final

import msgspec

from rftg_core import bots, moves
from rftg_core.bots.heuristics.layouts import LayoutSearch
from rftg_core.bots.search.judge import Judge
from rftg_core.bots.search.network import shipped_network
from rftg_core.coach.advice import Adviser, loss_of
from rftg_core.coach.options import EFFORT, Option, Options
from rftg_core.coach.themes import Theme, theme_of
from rftg_core.notation import format_move
from rftg_core.position import to_position
from rftg_core.record import Record
from rftg_core.view import View
from rftg_tui.game.collection import Mined
from training.games import decisions

_WANTED: Final[dict[Theme, int]] = {
    "riding": 50,
    "dictate": 35,
    "selection": 40,
    "abandon": 45,
    "scouting": 25,
    "sides": 30,
    "shipping": 45,
    "ending": 40,
}
_GLANCE: Final = EFFORT._replace(least_batches=1, most_work=0)
_LONG: Final = EFFORT._replace(least_batches=24, most_work=80_000, precision=0.003)
_CLEARLY: Final = 0.05
"""The chance that the next idea must surely lose."""
_TABLES: Final = (2, 2, 3, 2, 2, 4)
_PLAYERS: Final[tuple[bots.Level, ...]] = ("level7", "level8", "level7-shipper", "level6")
_SOLVERS: Final = (*bots.LADDER[:8], "hard")
_TRIES: Final = 3
_GAMES_A_ROUND: Final = 8
_NAMES: Final = ("Vega", "Rigel", "Sirius", "Altair")


def _idea(move: moves.Move) -> object:
    match move:
        case moves.Assign():
            return move.selected, bool(move.dictators)
        case moves.Scout():
            return "scout", bool(move.abandon)
        case moves.Place():
            return move.tile
    return type(move)


def _next_idea(options: Options, view: View) -> Option | None:
    """The best move that has another idea than the best of all."""
    best = options.ranked[0]
    others = [option for option in options.ranked if _idea(option.move) != _idea(best.move)]
    if isinstance(best.move, moves.Assign) and best.move.dictators:
        # The search keeps only the best few layouts, which may all use Dictate.
        others.append(options.of([_without_dictate(view, best.move)]))
    return max(others, key=lambda option: option.rank, default=None)


def _without_dictate(view: View, layout: moves.Assign) -> moves.Assign:
    """The best layout for the same phase that uses no Dictate or power."""
    judge = Judge(shipped_network(), view, view.me)
    search = LayoutSearch(view, view.me, judge.gains(judge.unwanted()), judge.odds())
    return search.best(layout.selected, 2, False)[0][1]


def _clear_best(options: Options, view: View) -> tuple[Option, Option] | None:
    best = options.ranked[0]
    other = _next_idea(options, view)
    return (best, other) if other and other.sure_loss(best)[0] >= _CLEARLY else None


def _difficulty(options: Options, view: View) -> int:
    answers = [bots.decide(level, view, seed) for level in _SOLVERS for seed in range(_TRIES)]
    marks = {move: loss_of(options.of([move]), options.ranked[0]).mark for move in set(answers)}
    solved = 0.5 + sum(marks[move] in ("best", "good") for move in answers)
    missed = len(answers) + 1 - solved
    middle = fmean(bots.RATINGS[level] for level in _SOLVERS)
    return round((middle + 300 * log10(missed / solved)) / 10) * 10


def _may_have(view: View, wanted: set[Theme]) -> bool:
    themes: dict[str | None, set[Theme]] = {
        "assign": {"riding", "dictate", "selection"},
        "explore": {"abandon", "scouting"},
        "place": {"sides"} if len(view.me.hand) == 1 else set(),
        "ship": {"shipping"},
    }
    is_late = max(len(p.influence) for p in view.players) >= 10 or view.vp_pool <= 6
    may_end = "ending" in wanted and is_late and view.me.task in ("assign", "ship")
    return view.round > 1 and (may_end or bool(themes.get(view.me.task, set()) & wanted))


def _mined(record: Record, view: View, wanted: set[Theme]) -> Mined | None:
    if not (_may_have(view, wanted) and (pair := _clear_best(Options(view, 1, _GLANCE), view))):
        return None
    best, other = pair
    if best.chance < 0.1 or other.chance > 0.9:
        return None
    grade = Adviser(view, ()).grade([other.move])
    theme = theme_of(grade)
    if grade.sound or theme not in wanted or _idea(grade.best.move) != _idea(best.move):
        return None
    longer = Options(view, 2, _LONG)
    if not ((pair := _clear_best(longer, view)) and _idea(pair[0].move) == _idea(best.move)):
        return None
    first = record.round_start(view.round) or 0
    start = to_position(record.state_at(first))
    played = [format_move(move) for move in record.moves[first:]]
    key = sha256(msgspec.json.encode([start, played])).hexdigest()[:10]
    answer = list(map(format_move, grade.best.moves))
    return Mined(key, theme, _difficulty(longer, view), view.seat, start, played, answer)


def mine_game(wanted: set[Theme], number: int) -> list[Mined]:
    """At most one on each theme."""
    seats = _TABLES[number % len(_TABLES)]
    rng = Random(number)
    record = Record(_NAMES[:seats])
    players = [bots.make_bot(rng.choice(_PLAYERS)) for _ in range(seats)]
    found: list[Mined] = []
    for view in decisions(record, players, f"puzzles|{number}"):
        left = wanted - {one.theme for one in found}
        if view.seat < 2 and (mined := _mined(record, view, left)):
            found.append(mined)
    return found


def main() -> None:
    parser = argparse.ArgumentParser("python -m training.puzzles", description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--jobs", type=int)
    args = parser.parse_args()
    had: Counter[Theme] = Counter()
    with ProcessPoolExecutor(args.jobs) as pool, args.file.open("wb") as file:
        for first in count(0, _GAMES_A_ROUND):
            if not (wanted := {theme for theme in _WANTED if had[theme] < _WANTED[theme]}):
                break
            for game in pool.map(partial(mine_game, wanted), range(first, first + _GAMES_A_ROUND)):
                file.write(msgspec.json.Encoder().encode_lines(game))
                had.update(one.theme for one in game)
            file.flush()
            print(f"{first + _GAMES_A_ROUND} games: {dict(had)}", flush=True)


if __name__ == "__main__":
    main()
