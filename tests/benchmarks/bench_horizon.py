"""Whether a search past the end of the round would produce more often than `expert` does.

Where it weighs selecting Produce against a way to build, both layouts are played on by `hard` with
the same guesses. If goods were underrated, Produce would gain on the other as the rounds go by.
"""

from random import Random
from statistics import fmean

import numpy as np
from measuring import arguments, finished, interval, measured

from rftg_core import chance_due, chance_move, forced_move, play, score, view_for
from rftg_core.bots import make_bot
from rftg_core.bots.search.deliberation import TOP_EFFORT, Deliberation
from rftg_core.bots.search.network import shipped_network
from rftg_core.coach.steps import own_answer, review_steps
from rftg_core.view import imagine

GUESSES = 8
HORIZONS = ("this round's end", "a round later", "two rounds later", "the game's end")


def lead(state):
    network = shipped_network()
    if state.step == "over":
        own, rival = map(score, state.players)
    else:
        rows = [network.encode(state, player) for player in state.players]
        own, rival = network.judge(rows, np.array([[0, 1]])).points[0]
    return float(own - rival)


def leads_after(view, layout, seed):
    """The first seat's lead at each horizon."""
    state, bot, leads = imagine(view, Random(seed)), make_bot("hard"), []
    play(state, layout)
    while state.step != "over":
        if state.round > view.round + len(leads):
            leads.append(lead(state))
        if due := chance_due(state):
            move = chance_move(state, due[0], seed)
        else:
            seat = state.awaiting[0]
            move = forced_move(state, seat) or bot.choose(view_for(state, seat), Random(seed))
        play(state, move)
    leads += [lead(state)] * 3
    return [*leads[:3], leads[-1]]


def gains_of_producing(view, seed):
    ranked = Deliberation(shipped_network(), view, Random(0), TOP_EFFORT).ranked
    pair = [
        next((option.move for option in ranked if option.move.selected in phases), None)
        for phases in (["produce"], ["explore", "develop", "settle"])
    ]
    if None in pair:
        return []
    leads = [[leads_after(view, one, f"{seed} {n}") for n in range(GUESSES)] for one in pair]
    return np.subtract(*leads).mean(0).tolist()


def measure(number):
    steps = review_steps(finished(["hard"] * 2, f"horizon {number}"), 0)
    views = [one.args[0] for one in steps if one.func is own_answer]
    views = [view for view in views if view.step == "assign"]
    found = [gains_of_producing(view, f"{number} {view.round}") for view in views[:7]]
    return [gains for gains in found if gains]


if __name__ == "__main__":
    found = [one for game in measured(measure, arguments(__doc__, games=10)) for one in game]
    print(f"Selecting Produce, against building, in points of lead: {len(found)} positions")
    for horizon, gains in zip(HORIZONS, zip(*found, strict=True), strict=True):
        change = [gain - one[0] for gain, one in zip(gains, found, strict=True)]
        figures = f"{fmean(gains):+6.2f}, a change of {fmean(change):+.2f} ±{interval(change):.2f}"
        print(f"  judged at {horizon:18}{figures}")
