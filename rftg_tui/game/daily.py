"""The deal of the day, at home and at a club: its seed, its par, and a streak."""

import re
from collections.abc import Collection
from contextlib import suppress
from datetime import date, timedelta
from typing import Final, NamedTuple

from rftg_core.bots import Level
from rftg_core.dice import Phase
from rftg_core.events import Revealed
from rftg_core.record import Record
from rftg_core.scoring import own_score
from rftg_tui.game.table import Table

OPPONENT: Final[Level] = "level6"
_SEED: Final = re.compile(r"daily (\d{4}-\d\d-\d\d)( [0-9a-f]{32})?")


class RoundPlayed(NamedTuple):
    """By the first seat, against the second."""

    selected: Phase
    score: int
    rivals_score: int


def seed_of(day: date, secret: str = "") -> str:
    """A club adds a secret, so that its deal cannot be tried at home."""
    return f"daily {day} {secret}".strip()


def day_of(table: Table) -> date | None:
    found = _SEED.fullmatch(table.seed or "")
    with suppress(ValueError):
        return date.fromisoformat(found[1]) if found else None
    return None


def par_game(seed: str) -> Record:
    """`expert` in the first seat, with the same dice. It takes some seconds."""
    table = Table(Record(["expert", OPPONENT]), ["expert", OPPONENT], seed)
    table.run_bots()
    return table.record


def lead_in(record: Record) -> int:
    own, rival = map(own_score, record.state.players)
    return own - rival


def rounds_of(record: Record) -> list[RoundPlayed]:
    events = (event for entry in record.entries for event in entry.events)
    selected = [e.layout.selected for e in events if isinstance(e, Revealed) and e.seat == 0]
    scores = record.scores_by_round()
    return [RoundPlayed(phase, *pair) for phase, pair in zip(selected, scores, strict=False)]


def streak(days: Collection[date], today: date) -> int:
    """Days in a row, up to today; or up to yesterday, while today can still be played."""
    day = today if today in days else today - timedelta(1)
    length = 0
    while day - timedelta(length) in days:
        length += 1
    return length
