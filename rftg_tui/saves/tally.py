"""Finished games added up for each person who played them."""

from collections import defaultdict
from collections.abc import Iterable

from msgspec import Struct

from rftg_core.bots import LEVELS
from rftg_core.tiles import FACTIONS
from rftg_tui.game.table import PlayerKind
from rftg_tui.saves.results import Result, Standing
from rftg_tui.text.catalogue import Translator
from rftg_tui.text.names import tile_name

_BEST_KEPT = 5
_OPPONENTS: tuple[PlayerKind, ...] = (*LEVELS, "human")


class Wins(Struct):
    games: int = 0
    wins: int = 0


class Best(Struct):
    score: int
    won: bool
    players: int
    rounds: int
    date: str


class Tally(Struct):
    """A game with opponents of several levels counts under each of them."""

    name: str
    games: int
    wins: int
    by_opponent: dict[str, Wins]
    by_player_count: dict[int, Wins]
    by_faction: dict[int, Wins]
    best_scores: list[Best]


def _wins(standings: Iterable[Standing]) -> Wins:
    won = [standing.won for standing in standings]
    return Wins(len(won), sum(won))


def _tally(games: list[tuple[Result, Standing]]) -> Tally:
    opponents, sizes, factions = defaultdict(list), defaultdict(list), defaultdict(list)
    for result, own in games:
        for player_kind in {rival.player_kind for rival in result.players if rival is not own}:
            opponents[player_kind].append(own)
        sizes[len(result.players)].append(own)
        factions[own.faction].append(own)
    scores = [Best(own.score, own.won, len(r.players), r.rounds, r.date) for r, own in games]
    return Tally(
        games[-1][1].name,
        len(games),
        sum(own.won for _, own in games),
        {
            player_kind: _wins(opponents[player_kind])
            for player_kind in _OPPONENTS
            if player_kind in opponents
        },
        {size: _wins(sizes[size]) for size in sorted(sizes)},
        {number: _wins(factions[number]) for number in FACTIONS if number in factions},
        sorted(scores, key=lambda best: -best.score)[:_BEST_KEPT],
    )


def tallies(results: Iterable[Result]) -> list[Tally]:
    """One for each name that a person has played under; the most games first."""
    games = defaultdict(list)
    for result in results:
        for standing in result.players:
            if standing.player_kind == "human":
                games[standing.name.casefold()].append((result, standing))
    return sorted(map(_tally, games.values()), key=lambda tally: (-tally.games, tally.name))


def sections(t: Translator, tally: Tally) -> dict[str, dict[str, Wins]]:
    """A tally's wins under headings and labels."""
    return {
        t("record.by_opponent"): {t(f"names.seat.{k}"): v for k, v in tally.by_opponent.items()},
        t("record.by_count"): {
            t("record.players", n=size): wins for size, wins in tally.by_player_count.items()
        },
        t("record.by_faction"): {
            tile_name(t, FACTIONS[number][0].id): wins for number, wins in tally.by_faction.items()
        },
    }


def wins_text(t: Translator, wins: Wins) -> str:
    return t("record.wins", wins=wins.wins, games=wins.games, share=wins.wins / wins.games)


def best_text(t: Translator, best: Best) -> str:
    won = t("record.won") if best.won else ""
    return t("record.best_line", players=best.players, rounds=best.rounds, date=best.date) + won
