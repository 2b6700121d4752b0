"""The terms of a new table, and the words in which people ask for them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Final, get_args

from rftg_core.bots import Level
from rftg_core.state import MAX_PLAYERS, MIN_PLAYERS
from rftg_tui.club.timekeeper import DAY, HOUR
from rftg_tui.text.catalogue import Problem
from rftg_tui.text.safe import shown

PACES: Final = {
    **{f"{seconds}s": seconds for seconds in (15, 30, 60, 120, 300)},
    **{"12h": 12 * HOUR, "1d": DAY, "3d": 3 * DAY, "slow": 0},
}
DEFAULT_CLOCK = 120
BOT_WORDS: Final[dict[str, Level]] = {level: level for level in get_args(Level)}
_SWITCHES = ("private", "public", "hints", "rated")


@dataclass(frozen=True)
class TableOptions:
    others: Sequence[Level | None] = (None,)
    """The seats after the maker's own: a bot, or None for a person."""
    clock: int | None = None
    """None is live, or a day for a decision if someone who is challenged is away."""
    private: bool | None = None
    """None makes it private if it is a challenge, or its maker ends up alone with bots."""
    hints: bool = False
    rated: bool = False
    daily: str | None = None

    def check(self) -> None:
        if not MIN_PLAYERS <= len(self.others) + 1 <= MAX_PLAYERS:
            raise Problem("club.refused.seats", least=MIN_PLAYERS, most=MAX_PLAYERS)
        if self.rated and any(self.others):
            raise Problem("club.refused.rated_bots")
        if self.rated and self.hints:
            raise Problem("club.refused.rated_hints")

    def with_room_for(self, people: int) -> "TableOptions":
        missing = people - list(self.others).count(None)
        return replace(self, others=[*(None for _ in range(missing)), *self.others])


def read_levels(words: Sequence[str]) -> list[Level]:
    for word in words:
        if word.lower() not in BOT_WORDS:
            raise Problem(
                "club.refused.level", word=shown(word, 30), levels=Problem("names.levels")
            )
    return [BOT_WORDS[word.lower()] for word in words]


def _is_count(word: str) -> bool:
    return word.isascii() and word.isdigit() and len(word) < 4


def _is_option(word: str) -> bool:
    return _is_count(word) or word.lower() in (*PACES, *BOT_WORDS, *_SWITCHES)


def read_options(typed: Sequence[str], named: int = 0) -> TableOptions:
    """The words come in any order. Each bot takes a seat, and the others are for people."""
    words = [word.lower() for word in typed]
    counts = [int(word) for word in words if _is_count(word)]
    paces = [PACES[word] for word in words if word in PACES]
    access = {word for word in words if word in ("private", "public")}
    bots = read_levels([word for word in words if word in BOT_WORDS])
    seats = counts[0] if counts else 1 + max(1, named) + len(bots)
    if (
        not all(map(_is_option, words))
        or max(len(counts), len(paces), len(access)) > 1
        or MIN_PLAYERS <= seats < 1 + named + len(bots)
    ):
        command = Problem("club.usage.challenge" if named else "club.usage.new")
        raise Problem("club.usage.table", command=command, paces="|".join(PACES))
    if seats < MIN_PLAYERS:
        raise Problem("club.refused.seats", least=MIN_PLAYERS, most=MAX_PLAYERS)
    return TableOptions(
        [*(None for _ in range(seats - 1 - len(bots))), *bots],
        paces[0] if paces else None,
        "private" in access if access else None,
        "hints" in words,
        "rated" in words,
    )


def read_challenge(typed: Sequence[str]) -> tuple[list[str], TableOptions]:
    """Names among the words of `new`. If all are such words, the first is someone's name.

    `@` marks a name that could be taken for one.
    """
    words = " ".join(typed).replace(",", " ").split()
    names = [word.removeprefix("@") for word in words if not _is_option(word)]
    options = [word for word in words if _is_option(word)]
    if not names and options:
        names = [options.pop(0)]
    if not names:
        command = Problem("club.usage.challenge")
        raise Problem("club.usage.table", command=command, paces="|".join(PACES))
    return names, read_options(options, len(names))
