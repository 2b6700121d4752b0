"""How far the coach's figures move with the seed of its search, and how long a hint takes.

Each game of `level6` gives ten positions, a third of them layouts, and each is searched twice.
"""

import time
from random import Random
from statistics import quantiles

from measuring import arguments, finished, measured

from rftg_core import coach
from rftg_core.coach.advice import loss_of
from rftg_core.coach.options import Options
from rftg_core.coach.steps import own_answer, review_steps

TABLES = (2, 2, 3, 2, 4, 2, 2, 3, 2, 5)


def compared(step):
    view, _, moves, earlier = step.args
    started = time.process_time()
    coach.hint(view, moves, earlier)
    seconds = time.process_time() - started
    searches = [Options(view, seed) for seed in (1, 2)]
    tops = [option for search in searches for option in search.ranked[:3]]
    whole = view.step == "manage"
    answers = {moves, *(option.weighed.line[: None if whole else 1] for option in tops)}
    found = {answer: [search.of(answer) for search in searches] for answer in answers}
    marks = [
        {loss_of(one, search.ranked[0]).mark for one, search in zip(pair, searches, strict=True)}
        for pair in found.values()
    ]
    return {
        "seconds": seconds,
        "best": abs(searches[0].ranked[0].chance - searches[1].ranked[0].chance),
        "any": max(abs(first.chance - second.chance) for first, second in found.values()),
        "flipped": any("best" in pair and pair & {"mistake", "blunder"} for pair in marks),
    }


def measure(number):
    record = finished(["level6"] * TABLES[number % len(TABLES)], f"steady game {number}")
    steps = [step for step in review_steps(record, 0) if step.func is own_answer]
    layouts = [step for step in steps if step.args[0].step == "assign"]
    others = [step for step in steps if step.args[0].step != "assign"]
    rng = Random(number)
    return [compared(step) for step in rng.sample(layouts, 3) + rng.sample(others, 7)]


if __name__ == "__main__":
    found = [one for game in measured(measure, arguments(__doc__, games=20)) for one in game]
    print(f"The coach at two seeds: {len(found)} positions")
    for key, what in (("best", "the best move's chance"), ("any", "the least steady of a few")):
        moved = [one[key] for one in found]
        share = sum(change < 0.03 for change in moved) / len(moved)
        top = quantiles(moved, n=20)[-1]
        print(f"  {what}: under 3 points in {share:.1%}; 95% under {top:.1%}, all {max(moved):.1%}")
    print(f"  best at one seed and a mistake at the other: {sum(one['flipped'] for one in found)}")
    seconds = sorted(one["seconds"] for one in found)
    print(f"  a hint: median {seconds[len(seconds) // 2]:.2f} s, slowest {seconds[-1]:.2f} s")
