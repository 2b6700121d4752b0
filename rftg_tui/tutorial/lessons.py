"""What each lesson sets up and asks for. Its words are in the `tutorial` catalogue."""

from collections.abc import Callable
from typing import Any, Final, NamedTuple

from rftg_core.moves import Assign, Consume, Move, Stock


class LessonStep(NamedTuple):
    name: str
    solution: tuple[str, ...] = ()
    """Moves that pass the step. With none, it is only read."""
    accepts: Callable[[list[Move]], bool] | None = None
    """Which other answers pass too."""
    script: tuple[str, ...] = ()
    """Chance and the rival's moves, played as the step begins."""
    lit: str = ""
    """The zone that a step lights while it is only read."""


class Lesson(NamedTuple):
    name: str
    learner: dict[str, Any] | None
    """The learner's part of the position. With None, the lesson begins at the deal."""
    steps: tuple[LessonStep, ...]
    rival: dict[str, Any] | None = None
    """What the rival has besides `RIVAL`."""


def any_move(kind: type) -> Callable[[list[Move]], bool]:
    return lambda moves: isinstance(moves[0], kind)


def layout_that(check: Callable[[Assign], bool]) -> Callable[[list[Move]], bool]:
    return lambda moves: isinstance(moves[0], Assign) and check(moves[0])


def _round(roll: str, rival: str) -> tuple[str, ...]:
    return f"1: roll {roll}", "2: roll white:ship", f"2: assign {rival}, {rival} white"


def _into(phase: str, colors: str, rival: str = "produce") -> tuple[str, ...]:
    """A round up to a phase in which all of the learner's dice work."""
    roll = " ".join(f"{color}:{phase}" for color in colors.split())
    return *_round(roll, rival), f"1: assign {phase}, {phase} {colors}", f"table: extra {phase}"


RIVAL: Final = {"pool": ["white"], "influence": ["new-sparta"]}
_HOME: Final = ["old-earth"]
_ELEVEN: Final = [
    *("consumer-markets", "space-mall", "old-earth", "gem-world", "public-works", "mining-world"),
    *("export-duties", "rebel-hideout", "jungle-world", "galactic-bankers", "spice-world"),
]

RULES_LESSONS: Final = (
    Lesson(
        "assign",
        {
            "pool": ["white"] * 3,
            "population": ["white"] * 2,
            "developments": ["export-duties"],
            "worlds": ["fifth-column"],
            "influence": _HOME,
        },
        (
            LessonStep(
                "goal",
                script=_round("white:produce white:produce white:ship", "produce"),
                lit="influence",
            ),
            LessonStep("tiles", lit="construction"),
            LessonStep("dice", lit="pool"),
            LessonStep("phases", lit="pool"),
            LessonStep(
                "activator",
                ("assign settle, settle white, produce white, ship white",),
                layout_that(lambda layout: layout.selected == "settle"),
            ),
            LessonStep("spare", lit="rivals"),
            LessonStep("reveal", script=("table: extra explore",), lit="influence"),
        ),
    ),
    Lesson(
        "dictate",
        {"pool": ["white"] * 3, "worlds": ["gem-world"], "influence": _HOME},
        (
            LessonStep(
                "dictate",
                ("assign settle, settle white white, dictate white",),
                layout_that(lambda layout: len(layout.under("settle")) == 2),
                _round("white:produce white:produce white:ship", "produce"),
            ),
            LessonStep("back", script=("table: extra produce",), lit="pool"),
        ),
    ),
    Lesson(
        "explore",
        {"pool": ["white"] * 2, "developments": ["nanotechnology"], "influence": _HOME},
        (
            LessonStep("stock", ("stock white",), any_move(Stock), _into("explore", "white white")),
            LessonStep("scout", ("scout white",)),
            LessonStep(
                "place",
                ("place gem-world",),
                script=("1: draw 7",),
            ),
            LessonStep("placed", lit="construction"),
        ),
    ),
    Lesson(
        "build",
        {
            "pool": ["white", "white", "red"],
            "developments": ["export-duties"],
            "developers": ["white"],
            "worlds": ["jungle-world"],
            "influence": _HOME,
        },
        (
            LessonStep(
                "waiting",
                script=_round("white:settle white:settle red:wild", "develop"),
                lit="construction",
            ),
            LessonStep("rivals", lit="rivals"),
            LessonStep("guess", ("assign settle, develop red, settle white white",)),
            LessonStep("built", script=("table: extra settle",), lit="construction"),
        ),
        {"developments": ["public-works"]},
    ),
    Lesson(
        "produce",
        {
            "pool": ["brown"],
            # With no die to recruit, the good would have to be recalled at once.
            "population": ["white"],
            "influence": [*_HOME, "gem-world", "mining-world"],
        },
        (
            LessonStep(
                "produce", ("produce brown mining-world",), script=_into("produce", "brown")
            ),
            LessonStep("made", lit="influence"),
        ),
    ),
    Lesson(
        "ship",
        {
            "pool": ["white", "purple"],
            "influence": [*_HOME, "gem-world", "deserted-alien-outpost"],
            "goods": {"gem-world": ["blue"], "deserted-alien-outpost": ["white"]},
        },
        (
            LessonStep(
                "trade",
                ("trade white deserted-alien-outpost white",),
                script=_into("ship", "white purple"),
            ),
            LessonStep("consume", ("consume purple gem-world blue",), any_move(Consume)),
            LessonStep("shipped", lit="population"),
        ),
    ),
    Lesson(
        "manage",
        {
            "credits": 2,
            "pool": ["white"],
            "population": ["white", "white", "red", "green"],
            "developments": ["nanotechnology"],
            "developers": ["blue"],
            "influence": _HOME,
        },
        (
            LessonStep("spent", script=_into("produce", "white"), lit="population"),
            LessonStep(
                "recruit",
                ("recall developers blue", "recruit red green"),
            ),
            LessonStep("ready", lit="pool"),
        ),
    ),
    Lesson(
        "powers",
        {
            "pool": ["white"] * 3,
            "worlds": ["comet-zone"],
            "influence": [*_HOME, "colonial-affinity", "terraforming-robots"],
        },
        (
            LessonStep(
                "read",
                script=_round("white:settle white:produce white:ship", "produce"),
                lit="influence",
            ),
            LessonStep("reassign", ("assign settle, settle white white white",)),
            LessonStep("paid", script=("table: extra settle",), lit="population"),
        ),
    ),
    Lesson(
        "end",
        {"vp": 9, "pool": ["white"] * 2, "worlds": ["outlaw-world"], "influence": _ELEVEN},
        (
            LessonStep(
                "ends", script=_round("white:settle white:produce", "produce"), lit="influence"
            ),
            LessonStep("finish", ("assign settle, settle white white",)),
            LessonStep("score", script=("table: extra settle",), lit="influence"),
        ),
    ),
    Lesson(
        "start",
        None,
        (
            LessonStep(
                "dealt",
                script=("1: deal 4 old-earth 7 42", "2: deal 2 new-sparta 17 52"),
                lit="influence",
            ),
            LessonStep("sides", ("start public-works",)),
            LessonStep("started", lit="construction"),
        ),
    ),
)
