"""An entry of the record: how one game ended."""

from typing import Annotated, Final, Literal

import msgspec
from msgspec import Meta, Struct

from rftg_core.state import MAX_PLAYERS
from rftg_tui.game.seats import ONE_A_SEAT, PlayerKind
from rftg_tui.game.table import PracticeReason

FORMAT_VERSION: Final = 3


class _UnplacedStanding(Struct):
    name: str
    player_kind: PlayerKind = msgspec.field(name="sitter")
    faction: int | None
    score: int
    won: bool


class Standing(_UnplacedStanding):
    place: Annotated[int, Meta(ge=1, le=MAX_PLAYERS)]
    resigned: bool = False


class Result(Struct):
    format: Literal[2, 3]
    date: str
    rounds: int
    players: Annotated[list[Standing], ONE_A_SEAT]
    finished: float
    """In seconds since 1970. It orders the games of one day."""
    practice: PracticeReason | Literal["old"] | None
    """Why the game is not rated. Of an `old` one, nobody knows whether hints were used."""
    deal: str
    """A digest of the seed, by which a second ending of the same game is known."""
    chances: list[Annotated[float, Meta(ge=0, le=1)]] | None = None
    """By seat, for a rated game that became practice before its end. It was rated by these."""

    @property
    def is_counted(self) -> bool:
        """In wins and best scores."""
        return self.practice != "replay" and self.chances is None

    def __post_init__(self) -> None:
        if self.chances is not None and len(self.chances) != len(self.players):
            raise ValueError("every player needs a chance")


class _Format1(Struct):
    format: Literal[1]
    date: str
    rounds: int
    players: Annotated[list[_UnplacedStanding], ONE_A_SEAT]


class _Version(Struct):
    format: int


class NewerEntry(ValueError):
    """An entry that a later version wrote, and so one that must be left as it is."""


def _migrated(old: _Format1) -> Result:
    players = []
    for own in old.players:
        ahead = sum((rival.score, rival.won) > (own.score, own.won) for rival in old.players)
        players.append(Standing(**msgspec.structs.asdict(own), place=ahead + 1))
    return Result(
        FORMAT_VERSION, old.date, old.rounds, players, finished=0, practice="old", deal=""
    )


def decode_entry(text: str) -> Result:
    """Raises `ValueError` for a damaged one."""
    version = msgspec.json.decode(text, type=_Version).format
    if version > FORMAT_VERSION:
        raise NewerEntry
    if version == 1:
        return _migrated(msgspec.json.decode(text, type=_Format1))
    return msgspec.json.decode(text, type=Result)
