"""Whether positions called 70% are won 70% of the time, on games that training never saw.

Usage: bench_calibration.py [GAMES [LEVEL]]. Every seat is played by LEVEL. Each round gives the
chances that a watcher sees before the rolls, and each game one piece of advice on a layout.
"""

import sys
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from random import Random

from rftg_core import chance_due, chance_move, new_game, play, view_for
from rftg_core.bots import make_bot
from rftg_core.coach.advice import advise, win_chances
from rftg_core.view import WATCHER

TABLES = (2, 2, 3, 2, 4, 2, 3, 5)


def calls_of(number, level):
    """For each source of estimates, the chances called in one game with what became of them."""
    seed, bot = f"unseen game {number}", make_bot(level)
    state, rng = new_game([""] * TABLES[number % len(TABLES)]), Random(seed)
    calls, charted, advised_in = [], 0, rng.randint(1, 13)
    while state.step != "over":
        if state.step == "assign" and charted < state.round:
            charted = state.round
            calls += [("chart", *call) for call in enumerate(win_chances(view_for(state, WATCHER)))]
        if due := chance_due(state):
            play(state, chance_move(state, due[0], seed))
            continue
        view = view_for(state, state.awaiting[0])
        if (view.step, view.round, view.seat) == ("assign", advised_in, 0):
            calls.append(("advice", 0, advise(view, 1)[0].chance))
        play(state, bot.choose(view, rng))
    won = win_chances(state)
    return [(source, chance, won[seat]) for source, seat, chance in calls]


def main(games="2000", level="hard"):
    bins = {"chart": defaultdict(list), "advice": defaultdict(list)}
    with ProcessPoolExecutor() as pool:
        played = list(pool.map(partial(calls_of, level=level), range(int(games)), chunksize=10))
    for calls in played:
        for source, chance, won in calls:
            bins[source][round(chance * (10 if source == "chart" else 4))].append((chance, won))
    print(f"Calibration: {games} games of {level} bots, two to five seats")
    for source, groups in bins.items():
        print(f"  {source:8}called     won   calls")
        for _, calls in sorted(groups.items()):
            called, won = (sum(column) / len(calls) for column in zip(*calls, strict=True))
            print(f"  {called:14.1%}{won:8.1%}{len(calls):8}")


if __name__ == "__main__":
    main(*sys.argv[1:])
