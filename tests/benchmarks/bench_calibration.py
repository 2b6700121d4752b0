"""Whether what the coach calls 70% happens 70% of the time, on games that training never saw.

Half of the games are played by `hard`, and half by one level of the ladder, at two to five seats.
Each gives the chances of the chart and of the phases for every round, and some of the coach's moves
with their chances; those moves are then played.

--fit plays other games. It fits a move's chance to the chart's as the next round begins, which is
far less noisy than the result. The tables compare with results.
"""

import json
from collections import defaultdict
from functools import partial
from random import Random
from statistics import fmean

import msgspec
import numpy as np
from measuring import CALIBRATION_FILE, arguments, measured, store

from rftg_core import chance_due, chance_move, events, new_game, play, score, view_for
from rftg_core.bots import LADDER, make_bot
from rftg_core.bots.heuristics.appraisal import phase_odds
from rftg_core.bots.search.evaluator import softmax
from rftg_core.coach.calibration import Calibration, Correction, edge
from rftg_core.coach.chances import raw_win_chances, selection_signs, tempered, win_chances
from rftg_core.coach.findings import PastRound
from rftg_core.coach.options import EFFORT, Options
from rftg_core.dice import PHASES
from rftg_core.engine import forced_move
from rftg_core.scoring import ending
from rftg_core.view import WATCHER

TABLES = (2, 2, 3, 2, 4, 2, 3, 5, 2)
LAYOUTS_A_GAME, MOVES_A_GAME = 2, 6
"""About how many of each are advised. A layout takes far longer."""
QUICK = EFFORT._replace(least_batches=2, most_work=0)
"""More batches would steady each figure, but hardly move the mean of a band."""


def wanted(view, rng):
    seats, near_end = len(view.players), max(len(p.influence) for p in view.players) >= 10
    if view.step == "assign":
        return rng.random() < LAYOUTS_A_GAME / 13 / seats * (1.5 if near_end else 1)
    return rng.random() < MOVES_A_GAME / 40 / seats * (3 if ending(view) else 1)


def measure(name, number):
    seed, seats, ladder = f"{name} {number}", TABLES[number % len(TABLES)], number % 2 == 1
    state, rng = new_game([""] * seats), Random(seed)
    bot = make_bot(rng.choice(LADDER[:-2]) if ladder else "hard")
    chart, advice, rounds, earlier = {}, [], [], []
    while state.step != "over":
        if state.step == "assign" and state.round not in chart:
            start, selected, spare = view_for(state, WATCHER), [], None
            chart[state.round] = raw_win_chances(start)
            signs = selection_signs(view_for(state, 0), earlier)[1:, :, :3].round(3).tolist()
        if due := chance_due(state):
            move = chance_move(state, due[0], seed)
        elif not (move := forced_move(state, state.awaiting[0])):
            view = view_for(state, state.awaiting[0])
            if wanted(view, rng):
                options = Options(view, effort=QUICK)
                move, best = options.ranked[0].move, options.ranked[0]
                raw = best.chance if best.is_certain else best.weighed.chance
                moment = "certain" if best.is_certain else options.moment
                advice.append((moment, view.seat, view.round, raw, best.weighed.lead))
            else:
                move = bot.choose(view, rng)
        for event in play(state, move):
            if isinstance(event, events.Revealed):
                selected.append(event.layout.selected)
            elif isinstance(event, events.ExtraRolled):
                spare = event.phase
            elif isinstance(event, events.Activated):
                earlier.append(PastRound(start, tuple(selected)))
                rounds.append((signs, selected[1:], spare))
    return {
        "ladder": ladder,
        "won": win_chances(view_for(state, WATCHER)),
        "scores": [score(player) for player in state.players],
        "chart": list(chart.values()),
        "advice": advice,
        "rounds": rounds,
    }


def with_constants(signs):
    return np.concatenate([signs, np.broadcast_to(np.eye(5), (len(signs), 5, 5))], -1)


def fitted_selection(games):
    """A conditional logit, by Newton's method."""
    rounds = [one for game in games for one in game["rounds"]]
    signs = with_constants([rival for one in rounds for rival in one[0]])
    chosen = np.array([[phase == p for p in PHASES] for one in rounds for phase in one[1]])
    weights = np.zeros(signs.shape[-1])
    for _ in range(25):
        wishes = softmax(signs @ weights)
        centered = signs - np.einsum("rp,rps->rs", wishes, signs)[:, None]
        curvature = np.einsum("rp,rps,rpt->st", wishes, centered, centered) + np.eye(len(weights))
        weights += np.linalg.solve(curvature, centered[chosen].sum(0))
    return weights.round(3).tolist()


def final_lead(game, seat):
    scores = game["scores"]
    return scores[seat] - max(scores[:seat] + scores[seat + 1 :])


def next_round(game, seat, number, power):
    """The chart's chance as the round after this one begins, or else the result."""
    later = game["chart"][number:]
    return tempered(later[0], power)[seat] if later else game["won"][seat]


def fitted_line(calls):
    """Logistic regression, by Newton's method, on a chance, its seats and what came of it."""
    inputs = np.array([(edge(chance, seats), 1.0) for chance, seats, _ in calls])
    even = np.array([-np.log(seats - 1) for _, seats, _ in calls])
    outcomes, line = np.array([outcome for *_, outcome in calls]), np.array([0.5, 0.0])
    for _ in range(25):
        chances = 1 / (1 + np.exp(-(inputs @ line + even)))
        curvature = inputs.T * (chances * (1 - chances)) @ inputs + np.eye(2)
        line += np.linalg.solve(curvature, inputs.T @ (outcomes - chances))
    return {"slope": round(line[0], 3), "shift": round(line[1], 3)}


def layout_edge(games, power, line):
    """What the searched layout gains on the chart, on average, in an even game."""
    gains, doubts = [], []
    for game in games:
        for moment, seat, number, chance, _ in game["advice"]:
            if moment == "layout":
                before = tempered(game["chart"][number - 1], power)[seat]
                gains.append(line.of(chance, len(game["won"])) - before)
                doubts.append(4 * before * (1 - before))
    return round(sum(gains) / sum(doubts), 3)


def fit(games):
    def surprise(power):
        calls = ((tempered(raw, power), game["won"]) for game in games for raw in game["chart"])
        return -sum(np.dot(won, np.log(np.maximum(called, 1e-9))) for called, won in calls)

    power = min((step / 100 for step in range(60, 141, 2)), key=surprise)
    chances, leads = defaultdict(list), defaultdict(list)
    for game in games:
        for moment, seat, number, chance, lead in game["advice"]:
            if moment != "certain":
                came = next_round(game, seat, number, power)
                chances[moment].append((chance, len(game["won"]), came))
                leads[moment].append(final_lead(game, seat) - lead)
    lines = {moment: fitted_line(calls) for moment, calls in sorted(chances.items())}
    store(
        chart_power=power,
        chances=lines,
        layout_edge=layout_edge(games, power, Correction(**lines["layout"])),
        leads={moment: round(fmean(errors), 1) for moment, errors in sorted(leads.items())},
        selection=fitted_selection(games),
    )


def table(title, calls, band, form=".1%"):
    bands = defaultdict(list)
    for called, came in calls:
        bands[band(called)].append((called, came))
    print(f"  {title:34}called    came   calls")
    for _, found in sorted(bands.items()):
        called, came = map(fmean, zip(*found, strict=True))
        print(f"  {called:40{form}}{came:8{form}}{len(found):8}")


def report(games):
    fitted = msgspec.convert(json.loads(CALIBRATION_FILE.read_text()), Calibration)
    calls = defaultdict(list)
    for game in games:
        rivals = "the ladder" if game["ladder"] else "hard"
        for signs, selected, spare in game["rounds"]:
            called = phase_odds(softmax(with_constants(signs) @ fitted.selection).tolist())
            came = [phase in (*selected, spare) for phase in PHASES]
            calls[f"a phase, against {rivals}"] += zip(called, came, strict=True)
        for raw in game["chart"]:
            calls["the chart"] += zip(tempered(raw, fitted.chart_power), game["won"], strict=True)
        for moment, seat, _, called, lead in game["advice"]:
            if moment != "certain":
                called = fitted.chances[moment].of(called, len(game["won"]))
                calls["lead"].append((lead + fitted.leads[moment], final_lead(game, seat)))
            calls[f"a hinted move, against {rivals}"].append((called, game["won"][seat]))
    print(f"Calibration: {len(games)} games")
    leads = calls.pop("lead")
    for title, found in sorted(calls.items()):
        steps = 4 if "hinted" in title else 10
        table(title, found, lambda called, steps=steps: round(called * steps))
    table("a hint's lead, in points", leads, lambda lead: np.clip(round(lead / 6), -2, 2), ".1f")


if __name__ == "__main__":
    args = arguments(__doc__, games=200)
    if args.fit:
        fit(measured(partial(measure, "fitted game"), args))
    else:
        report(measured(partial(measure, "unseen game"), args))
