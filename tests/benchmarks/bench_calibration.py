"""Whether what the coach calls 70% happens 70% of the time, on games that training never saw.

Three games in four are played by `hard`, at two to five seats. Each gives the chart's chances for
every round, and some of the coach's moves with their chances; those moves are then played. The
fourth game is played by the ladder. All of them give the chances of the phases.

With --fit, a move's chance is fitted to the chart's chance as the next round begins, which is far
less noisy than the result. The tables compare with results, unless they say "next round".
"""

import json
from collections import defaultdict
from random import Random
from statistics import fmean

import msgspec
import numpy as np
from measuring import CALIBRATION_FILE, arguments, measured, store

from rftg_core import chance_due, chance_move, events, new_game, play, score, view_for
from rftg_core.bots import LADDER, make_bot
from rftg_core.coach.calibration import Calibration, edge
from rftg_core.coach.chances import raw_phase_chances, raw_win_chances, tempered, win_chances
from rftg_core.coach.options import moment_of, search
from rftg_core.dice import PHASES
from rftg_core.engine import forced_move
from rftg_core.scoring import ending
from rftg_core.view import WATCHER

TABLES = (2, 2, 3, 2, 4, 2, 3, 5, 2)
LAYOUTS_A_GAME, MOVES_A_GAME = 2, 8
"""About how many of each are advised. A layout takes far longer."""


def wanted(view, rng):
    seats, near_end = len(view.players), max(len(p.influence) for p in view.players) >= 10
    if view.step == "assign":
        return rng.random() < LAYOUTS_A_GAME / 13 / seats * (1.5 if near_end else 1)
    return rng.random() < MOVES_A_GAME / 40 / seats * (3 if ending(view) else 1)


def measure(number):
    seed, seats, ladder = f"unseen game {number}", TABLES[number % len(TABLES)], number % 4 == 3
    state, rng = new_game([""] * seats), Random(seed)
    bots = [make_bot(rng.choice(LADDER[:-1]) if ladder else "hard") for _ in range(seats)]
    chart, advice, phases, others = {}, [], [], set()
    while state.step != "over":
        if state.step == "assign" and state.round not in chart:
            chart[state.round] = raw_win_chances(view_for(state, WATCHER))
            called, others = raw_phase_chances(view_for(state, 0)), set()
        if due := chance_due(state):
            move = chance_move(state, due[0], seed)
        elif not (move := forced_move(state, state.awaiting[0])):
            view = view_for(state, state.awaiting[0])
            if not ladder and wanted(view, rng) and not view.me.powers.rearrange:
                move, chance, lead, *_ = best = search(view)[0]
                advice.append((moment_of(view, best), view.seat, view.round, chance, lead))
            else:
                move = bots[view.seat].choose(view, rng)
        for event in play(state, move):
            if isinstance(event, events.Revealed) and event.seat:
                others.add(event.layout.selected)
            elif isinstance(event, events.ExtraRolled):
                others.add(event.phase)
            elif isinstance(event, events.Activated):
                phases += [(p, phase in others) for p, phase in zip(called, PHASES, strict=True)]
    return {
        "ladder": ladder,
        "won": win_chances(view_for(state, WATCHER)),
        "scores": [score(player) for player in state.players],
        "chart": list(chart.values()),
        "advice": advice,
        "phases": phases,
    }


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


def fit(games):
    strong = [game for game in games if not game["ladder"]]

    def surprise(power):
        calls = ((tempered(raw, power), game["won"]) for game in strong for raw in game["chart"])
        return -sum(np.dot(won, np.log(np.maximum(called, 1e-9))) for called, won in calls)

    power = min((step / 100 for step in range(60, 141, 2)), key=surprise)
    chances, leads = defaultdict(list), defaultdict(list)
    for game in strong:
        for moment, seat, number, chance, lead in game["advice"]:
            came = next_round(game, seat, number, power)
            chances[moment].append((chance, len(game["won"]), came))
            leads[moment].append(final_lead(game, seat) - lead)
    # The ladder is harder to foresee than `hard`, and counts as much though it has fewer games.
    evenly = strong + 3 * [game for game in games if game["ladder"]]
    store(
        chart_power=power,
        chances={moment: fitted_line(calls) for moment, calls in sorted(chances.items())},
        leads={moment: round(fmean(errors), 1) for moment, errors in sorted(leads.items())},
        phase=fitted_line([(p, 2, came) for game in evenly for p, came in game["phases"]]),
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
        calls[f"a phase, against {rivals}"] += [
            (fitted.phase.of(p, 2), c) for p, c in game["phases"]
        ]
        for raw in () if game["ladder"] else game["chart"]:
            calls["the chart"] += zip(tempered(raw, fitted.chart_power), game["won"], strict=True)
        for moment, seat, number, chance, lead in game["advice"]:
            title = "a hinted layout" if "layout" in moment else "another hinted move"
            called = fitted.chances[moment].of(chance, len(game["won"]))
            calls[title].append((called, game["won"][seat]))
            soon = next_round(game, seat, number, fitted.chart_power)
            calls[f"{title}, next round"].append((called, soon))
            calls["lead"].append((lead + fitted.leads[moment], final_lead(game, seat)))
    print(f"Calibration: {len(games)} games")
    leads = calls.pop("lead")
    for title, found in sorted(calls.items()):
        steps = 4 if "hinted" in title else 10
        table(title, found, lambda called, steps=steps: round(called * steps))
    table("a hint's lead, in points", leads, lambda lead: np.clip(round(lead / 6), -2, 2), ".1f")


if __name__ == "__main__":
    args = arguments(__doc__, games=200)
    played = measured(measure, args)
    if args.fit:
        fit(played)
    report(played)
