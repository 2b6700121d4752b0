"""The lessons that follow the rules. A test holds each of their answers to the coach."""

from typing import Final

from rftg_core.moves import Consume, Scout, Trade
from rftg_tui.tutorial.lessons import RULES_LESSONS, Lesson, LessonStep, any_move, layout_that

_RIVAL_TILES: Final = ["space-piracy", "hidden-fortress", "new-sparta"]
_RIVAL: Final = {
    "credits": 2,
    "pool": ["white", "white", "red", "red"],
    "population": ["white", "white"],
    "developments": ["backup-planning"],
    "worlds": ["rebel-warrior-race"],
    "influence": _RIVAL_TILES,
}
_RIVAL_SETTLES: Final = (
    "2: roll white:settle white:explore red:settle red:settle",
    "2: assign settle, explore white, settle white red red",
)
_START: Final = ["consumer-markets", "space-mall", "old-earth"]

STRATEGY_LESSONS: Final = (
    Lesson(
        "riding",
        {
            "pool": ["white"] * 5,
            "credits": 10,
            "developments": ["replicant-robots"],
            "developers": ["white"] * 2,
            "worlds": ["lost-species-ark-world"],
            "settlers": ["white"] * 2,
            "influence": _START,
        },
        (
            LessonStep(
                "read",
                script=("1: roll" + " white:develop" * 2 + " white:settle" * 3,),
                lit="rivals",
            ),
            LessonStep(
                "ride",
                ("assign develop, develop white white, settle white white white",),
                layout_that(
                    lambda one: one.selected == "develop" and len(one.under("settle")) == 3
                ),
                _RIVAL_SETTLES,
            ),
            LessonStep("both", script=("table: extra produce",), lit="pool"),
        ),
        _RIVAL
        | {
            "settlers": ["white"],
            "population": [],
            "credits": 9,
            "worlds": ["jungle-world"],
            "developments": ["galactic-reserves"],
            "influence": [*_RIVAL_TILES, "galactic-renaissance", "terraforming-robots"],
        },
    ),
    Lesson(
        "idle",
        {
            "pool": ["white"] * 4,
            "population": ["white", "white", "blue", "purple"],
            "developments": ["public-works"],
            "worlds": ["jungle-world"],
            "influence": _START,
        },
        (
            LessonStep(
                "read",
                script=("1: roll white:explore white:ship white:ship white:ship", *_RIVAL_SETTLES),
                lit="pool",
            ),
            LessonStep(
                "dictate",
                ("assign explore, explore white white white, dictate white",),
                layout_that(
                    lambda one: one.selected == "explore" and len(one.under("explore")) == 3
                ),
            ),
            LessonStep("free", script=("table: extra produce",), lit="pool"),
        ),
        _RIVAL,
    ),
    Lesson(
        "digging",
        {
            "credits": 5,
            "pool": ["white"],
            "population": ["white", "white", "white", "blue"],
            "developments": ["galactic-reserves"],
            "worlds": ["rebel-miners"],
            "influence": _START,
        },
        (
            LessonStep(
                "read",
                script=(
                    *("1: roll white:explore", *_RIVAL_SETTLES, "1: assign explore, explore white"),
                    *("table: extra explore", "2: stock white"),
                ),
                lit="construction",
            ),
            LessonStep(
                "abandon",
                ("scout white abandon galactic-reserves",),
                lambda moves: (
                    isinstance(moves[0], Scout) and "galactic-reserves" in moves[0].abandon
                ),
            ),
            LessonStep("choice", script=("1: draw 7", "1: draw 42"), lit="construction"),
        ),
        _RIVAL,
    ),
    Lesson(
        "cash",
        {
            "pool": ["white", "purple"],
            "population": ["white", "white", "red", "green"],
            "developments": ["nanotechnology"],
            "worlds": ["jungle-world"],
            "influence": [*_START, "gem-world", "deserted-alien-outpost"],
            "goods": {"gem-world": ["blue"], "deserted-alien-outpost": ["white"]},
            "credits": 3,
        },
        (
            LessonStep(
                "trade",
                ("trade white deserted-alien-outpost white",),
                any_move(Trade),
                (
                    "1: roll white:ship purple:ship",
                    "2: roll white:ship white:ship red:settle red:settle",
                    "2: assign ship, ship white white, settle red red",
                    *("1: assign ship, ship white purple", "table: extra ship"),
                ),
            ),
            LessonStep("consume", ("consume purple gem-world blue",), any_move(Consume)),
            LessonStep("rule", lit="population"),
        ),
        _RIVAL | {"vp": 12},
    ),
    Lesson(
        "timing",
        {
            "credits": 4,
            "pool": ["white"] * 3 + ["blue", "red", "brown"],
            "population": ["white", "white"],
            "developments": ["galactic-federation"],
            "worlds": ["fifth-column"],
            "influence": [
                *(*_START, "gem-world", "public-works", "mining-world", "export-duties"),
                *("rebel-hideout", "jungle-world", "investment-credits", "spice-world"),
            ],
        },
        (
            LessonStep(
                "count",
                script=(
                    "1: roll white:settle white:develop white:develop blue:ship red:develop"
                    " brown:develop",
                    "2: roll white:produce white:produce red:explore red:develop",
                    "2: assign produce, produce white white, explore red, develop red",
                ),
                lit="rivals",
            ),
            LessonStep(
                "end",
                ("assign develop, develop white white white red brown, ship blue",),
                layout_that(
                    lambda one: one.selected == "develop" and len(one.under("develop")) >= 5
                ),
            ),
            LessonStep("ahead", script=("table: extra produce",), lit="influence"),
        ),
        _RIVAL
        | {
            "vp": 18,
            "developments": ["nanotechnology"],
            "worlds": ["alien-sentinels"],
            "influence": [*_RIVAL_TILES, "comet-zone", "galactic-resort"],
        },
    ),
)
LESSONS: Final = (*RULES_LESSONS, *STRATEGY_LESSONS)
