"""Model-written posts, each with its meaning: it is read so, or refused if it may be."""

import json
import re
from pathlib import Path
from random import Random

import pytest

from tests.forum.posting import check, outcome

FIXTURES = Path(__file__).parent / "fixtures"
RIVALS = [
    {"name": "Ригель", "pool": ["white"], "influence": ["new-sparta"]},
    {"name": "Сириус", "pool": ["white"], "influence": ["old-earth"]},
]
VEGA = {
    "name": "Вега",
    "developments": ["conscription"],
    "worlds": ["mining-world"],
    "influence": ["comet-zone", "galactic-resort"],
    "goods": {"comet-zone": ["brown"], "galactic-resort": ["blue"]},
}
MANAGER = {
    "credits": 3,
    "population": ["white", "white", "white", "red", "red", "blue"],
    "settlers": ["white", "white"],
}


def rivals_select(phase):
    return [
        m
        for n in (2, 3)
        for m in (f"{n}: roll white:explore", f"{n}: assign {phase}, {phase} white")
    ]


def situation(dice="", selects=None, rivals=None, wait=False, rolled=True, **changes):
    """Vega's dice stay on their faces. With `wait`, the rivals select only after her posts."""
    roll = [die.split(":") for die in dice.split()]
    vega = {**VEGA, "pool": [color for color, _ in roll], **changes}
    moves = [f"1: roll {dice}"] if rolled else []
    if selects:
        moves.append(f"1: assign {selects}, " + ", ".join(f"{f} {color}" for color, f in roll))
    later = rivals_select(rivals) if rivals else []
    if rivals == "explore":
        # Until they have explored, an order for a later phase would only be kept.
        later += ["2: stock white", "3: stock white"]
    position = {"round": 4, "players": [vega, *RIVALS]}
    before = {"position": position, "moves": moves if wait else moves + later}
    return {"before": before, "after": later if wait else []}


POOL = "white:explore white:develop white:settle brown:develop"
BOTH = "purple:ship red:explore"
DEALT = ["1: deal 4 old-earth 7 55", "2: deal 5 new-sparta 17 52"]
SITUATIONS = {
    "deal": {"before": {"players": ["Вега", "Ригель"], "moves": []}},
    "start": {"before": {"players": ["Вега", "Ригель"], "moves": DEALT}},
    "roll": situation(POOL, rolled=False),
    "roll last": situation(POOL, rivals="produce", rolled=False),
    "whites": situation("white:explore white:develop white:settle", rolled=False),
    "rolled": situation(POOL),
    "wild": situation("white:explore red:wild blue:ship"),
    "explorer": situation("white:explore", "explore", "produce"),
    "explorers": situation("white:explore red:explore", "explore", "produce"),
    "two whites": situation("white:explore white:explore", "explore", "produce"),
    "explorers wait": situation("white:explore red:explore", "explore", "produce", wait=True),
    "yellow": situation(
        "white:explore yellow:wild", influence=["alien-research-team"], goods={}, rivals="produce"
    ),
    "archaeology": situation(
        "white:explore yellow:wild", influence=["alien-archaeology"], goods={}, rivals="produce"
    ),
    "docks": situation(
        "purple:ship", "ship", "produce", wait=True, influence=[*VEGA["influence"], "space-docks"]
    ),
    "producer": situation("blue:produce", "produce", "ship", goods={}),
    "shipper": situation("purple:ship", "ship", "produce"),
    "shippers": situation("white:ship purple:ship", "ship", "produce"),
    "shippers wait": situation("white:ship white:ship", "ship", "produce", wait=True),
    "no develop": situation(BOTH, "ship", "explore", wait=True),
    "develop": situation(BOTH, "ship", "develop", wait=True),
    "manage": situation("white:produce", "produce", "produce", **MANAGER),
    "manage wait": situation("white:produce", "produce", "produce", wait=True, **MANAGER),
}
SHORT = {
    "ROLL": f"roll {POOL}",
    "AS_ROLLED": "assign develop, explore white, develop white brown, settle white",
    "ZONE": "purple comet-zone brown",
    "RESORT": "purple galactic-resort blue",
    "RECRUIT": "recruit red red blue",
}


def written_cases():
    """`fixtures/more-posts.txt` explains its own form."""
    text = (FIXTURES / "more-posts.txt").read_text(encoding="utf-8")
    for name, body in re.findall(r"^## (.*)\n((?:(?!## ).*\n)*)", text, re.M):
        for posts, flags, means in re.findall(r"((?:(?!=>).*\n)+)=>(\??) (.*)\n", body):
            moves = re.sub("|".join(SHORT), lambda word: SHORT[word[0]], means).split("; ")
            yield {
                **SITUATIONS[name],
                "title": f"{name}: {posts.strip()}",
                "posts": posts.strip("\n").split("\n===\n"),
                "means": {"refused": None, "nothing": []}.get(means, moves),
                "may_refuse": "?" in flags,
            }


CASES = [
    *map(json.loads, (FIXTURES / "posts.jsonl").read_text(encoding="utf-8").splitlines()),
    *written_cases(),
]


@pytest.mark.parametrize("case", CASES, ids=range(len(CASES)))
def test_a_post_is_read_as_it_is_meant(case):
    print(case["title"])
    check(case)


def test_mutated_posts_are_taken_whole_or_refused_whole():
    posts = [text for case in CASES for text in case["posts"]]
    odd = [*'\x00\x1b\n:;-*[]"²٣ßİ?#$+=(\ud800', " 0 ", "9" * 30, " 0d6 ", " 99d55 ", "~~", "[s]"]
    pieces, rng, taken = re.findall(r"\w+ ?|\W", " ".join(posts)) + odd * 40, Random(1), 0
    for case in rng.choices(CASES, k=400):
        parts = re.findall(r"\w+|\W", "\n".join(case["posts"]))
        for _ in range(rng.randint(0, 3)):
            at = rng.randrange(len(parts))
            parts[at : at + rng.randint(0, 3)] = rng.choices(pieces, k=rng.randint(1, 2))
        # `outcome` checks that a refusal changes nothing, and that the save opens again.
        taken += not isinstance(outcome(case["before"], ["".join(parts)]), str)
    assert taken > 10
