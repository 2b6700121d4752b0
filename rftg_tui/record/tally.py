"""Finished games added up, and rated, for each person who played them."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Literal, NamedTuple, TypeAlias

from msgspec import Struct, structs

from rftg_core.bots import LADDER, PLAIN_LEVELS, Level
from rftg_core.tiles import FACTIONS
from rftg_tui.game.seats import PlayerKind, without_style
from rftg_tui.game.table import PracticeReason, Table
from rftg_tui.record.entries import Result, Standing
from rftg_tui.record.rating import LadderRating, suggested_level
from rftg_tui.record.results import game_copy, game_id, results

_BEST_KEPT = 5
_OPPONENTS: tuple[PlayerKind, ...] = (*PLAIN_LEVELS, "human")
Unrated: TypeAlias = PracticeReason | Literal["no_bots", "old"]


class Wins(Struct):
    games: int = 0
    wins: int = 0


class Best(Struct):
    score: int
    won: bool
    players: int
    rounds: int
    date: str


class PlayedGame(Struct):
    id: str
    date: str
    seat: int
    """Counted from 1."""
    opponents: list[PlayerKind]
    score: int
    best_rival: int
    place: int
    won: bool
    practice: bool
    unrated: Unrated | None
    """Why the game did not change the rating."""
    rating: int | None
    change: int | None
    file: str | None
    resigned: bool
    chance: float | None
    """Of winning, for a game that was rated as it stood when it became practice."""


class PersonTally(Struct):
    """A game with opponents of several levels counts under each, whatever their styles.

    One that was played on from a replay, or rated before its end, is in `played`,
    and is counted nowhere.
    """

    name: str
    games: int
    wins: int
    by_opponent: dict[str, Wins]
    by_player_count: dict[int, Wins]
    by_faction: dict[int, Wins]
    best_scores: list[Best]
    rating: int | None
    provisional: bool
    rating_history: list[int]
    """The rating before the first rated game, and after each."""
    next_opponent: Level
    played: list[PlayedGame]


class _Seated(NamedTuple):
    """One person's part in one game."""

    id: str
    result: Result
    seat: int

    @property
    def own(self) -> Standing:
        return self.result.players[self.seat]

    @property
    def rivals(self) -> list[Standing]:
        return [other for seat, other in enumerate(self.result.players) if seat != self.seat]


def _wins(standings: Iterable[Standing]) -> Wins:
    won = [standing.won for standing in standings]
    return Wins(len(won), sum(won))


def _rate(game: _Seated, before: LadderRating) -> tuple[PlayedGame, LadderRating]:
    result = game.result
    own = game.own
    rivals = game.rivals
    bots = [(one.player_kind, one.place) for one in rivals if one.player_kind != "human"]
    unrated: Unrated | None = result.practice or (None if bots else "no_bots")
    copy = game_copy(game.id)
    if unrated:
        after = before
    elif result.chances:
        kinds = zip((one.player_kind for one in result.players), result.chances, strict=True)
        rivals_chances = [(kind, chance) for kind, chance in kinds if kind != "human"]
        after = before.as_it_stood(result.chances[game.seat], rivals_chances)
    else:
        after = before.after(own.place, bots)
    played = PlayedGame(
        id=game.id,
        date=result.date,
        seat=game.seat + 1,
        opponents=[rival.player_kind for rival in rivals],
        score=own.score,
        best_rival=max((rival.score for rival in rivals), default=0),
        place=own.place,
        won=own.won,
        practice=result.practice not in (None, "old"),
        unrated=unrated,
        rating=None if unrated else round(after.mu),
        change=None if unrated else round(after.mu) - round(before.mu),
        file=str(copy) if copy.exists() else None,
        resigned=own.resigned,
        chance=result.chances[game.seat] if result.chances else None,
    )
    return played, after


def _tally(games: list[_Seated]) -> PersonTally:
    rating = LadderRating()
    played = []
    for game in games:
        entry, rating = _rate(game, rating)
        played.append(entry)
    history = [entry.rating for entry in played if entry.rating is not None]
    counted = [game for game in games if game.result.is_counted]
    opponents = defaultdict(list)
    sizes = defaultdict(list)
    factions = defaultdict(list)
    for game in counted:
        for player_kind in {without_style(rival.player_kind) for rival in game.rivals}:
            opponents[player_kind].append(game.own)
        sizes[len(game.result.players)].append(game.own)
        factions[game.own.faction].append(game.own)
    scores = [
        Best(g.own.score, g.own.won, len(g.result.players), g.result.rounds, g.result.date)
        for g in counted
    ]
    return PersonTally(
        name=games[-1].own.name,
        games=len(counted),
        wins=sum(game.own.won for game in counted),
        by_opponent={kind: _wins(opponents[kind]) for kind in _OPPONENTS if kind in opponents},
        by_player_count={size: _wins(sizes[size]) for size in sorted(sizes)},
        by_faction={number: _wins(factions[number]) for number in FACTIONS if number in factions},
        best_scores=sorted(scores, key=lambda best: -best.score)[:_BEST_KEPT],
        rating=history[-1] if history else None,
        provisional=rating.provisional,
        rating_history=[round(LadderRating().mu), *history] if history else [],
        next_opponent=suggested_level(rating.mu),
        played=played,
    )


def tallies(finished: Mapping[str, Result]) -> list[PersonTally]:
    """One for each name that a person has played under; the most games first."""
    games = defaultdict(list)
    for game, result in finished.items():
        for seat, standing in enumerate(result.players):
            if standing.player_kind == "human":
                games[standing.name.casefold()].append(_Seated(game, result, seat))
    return sorted(map(_tally, games.values()), key=lambda tally: (-tally.games, tally.name))


def tally_of(name: str, people: Iterable[PersonTally]) -> PersonTally | None:
    return next((tally for tally in people if tally.name.casefold() == name.casefold()), None)


def next_opponent(name: str) -> Level:
    tally = tally_of(name, tallies(results()))
    return tally.next_opponent if tally else LADDER[0]


def recorded(table: Table, finished: Mapping[str, Result]) -> list[tuple[PersonTally, PlayedGame]]:
    """A finished game, in the record of each person who played it."""
    game = game_id(table)
    people = tallies(finished)
    found = [(tally, one) for tally in people for one in tally.played if one.id == game]
    if table.practice != "replay":
        return found
    # Played on from a replay with the same moves, it has the id of the game that was rated.
    again = {"practice": True, "unrated": "replay", "rating": None, "change": None}
    return [(tally, structs.replace(one, **again)) for tally, one in found]
