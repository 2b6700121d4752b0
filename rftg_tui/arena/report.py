"""A match's figures, as data and as tables."""

from collections.abc import Sequence
from typing import Any

from rftg_core.tiles import FACTIONS, HOME_WORLDS
from rftg_tui.arena.games import Match
from rftg_tui.arena.tally import Entrant, MatchTally, Results
from rftg_tui.text.catalogue import Translator
from rftg_tui.text.columns import columns
from rftg_tui.text.names import tile_name
from rftg_tui.text.safe import printable


def _spread_factor(match: Match, entrant: Entrant) -> float:
    return entrant.paired_factor() if match.paired else 1.0


def _results(results: Results, spread_factor: float) -> dict[str, Any]:
    return {
        "games": results.games,
        "wins": results.wins,
        "win_rate": results.rate,
        "interval": results.interval(spread_factor),
        "mean_score": results.points / results.games,
    }


def _times(entrant: Entrant) -> dict[str, float]:
    mean = entrant.thinking / entrant.buckets.total()
    return {"mean": mean, "p99": entrant.time_within(0.99), "max": entrant.slowest}


def as_data(match: Match, tally: MatchTally) -> dict[str, Any]:
    """What `--json` prints. Lists are in the order of the `--bot` flags."""
    bots = [_results(entrant.results, _spread_factor(match, entrant)) for entrant in tally.entrants]
    factions = {str(number): squares[0].id for number, squares in FACTIONS.items()}
    homes = [world.id for world in HOME_WORLDS]
    # A faction meets the same deal in each of its games, so these count as one.
    repeats = match.games_a_deal
    return {
        "games": tally.games,
        "bots": match.bots,
        "seed": match.seed,
        "paired": match.paired,
        "wins": [bot["wins"] for bot in bots],
        "win_rates": [bot["win_rate"] for bot in bots],
        "intervals": [bot["interval"] for bot in bots],
        "mean_scores": [bot["mean_score"] for bot in bots],
        "mean_rounds": tally.rounds / tally.games,
        "moves": tally.moves,
        "seconds": tally.seconds,
        "decision_seconds": [_times(entrant) for entrant in tally.entrants],
        "factions": {
            number: _results(tally.factions[square], repeats)
            for number, square in factions.items()
            if square in tally.factions
        },
        "home_worlds": {
            home: _results(tally.homes[home], repeats) for home in homes if home in tally.homes
        },
    }


def _table(rows: Sequence[Sequence[str]]) -> str:
    """The first column to the left, the others to the right."""
    return "\n".join(columns(rows, figures=True))


def _cells(results: Results, spread_factor: float) -> list[str]:
    low, high = results.interval(spread_factor)
    score = results.points / results.games
    return [f"{results.rate:.1%}", f"{100 * low:.1f}-{high:.1%}", f"{score:.1f}"]


def _milliseconds(seconds: float) -> str:
    return f"{1000 * seconds:.{3 if seconds < 1e-4 else 2 if seconds < 0.01 else 0}f}"


def as_text(t: Translator, match: Match, tally: MatchTally) -> str:
    def heads(*columns: str) -> list[str]:
        return [t(f"cmd_simulate.column.{column}") for column in columns]

    bots = [heads("bot", "wins", "rate", "interval", "score", "mean_time", "slow_time")]
    for name, entrant in zip(match.bots, tally.entrants, strict=True):
        times = _times(entrant)
        wins = f"{round(entrant.results.wins, 1):.10g}"
        spent = (_milliseconds(times[key]) for key in ("mean", "p99"))
        cells = _cells(entrant.results, _spread_factor(match, entrant))
        bots.append([printable(name), wins, *cells, *spent])
    rounds = tally.rounds / tally.games
    points = sum(entrant.results.points for entrant in tally.entrants) / len(tally.entrants)
    parts = [
        t(
            "cmd_simulate.paired_heading" if match.paired else "cmd_simulate.heading",
            n=tally.games,
            seed=match.seed,
        ),
        _table(bots),
        t("cmd_simulate.length", rounds=rounds, pace=points / tally.rounds)
        + "\n"
        + t(
            "cmd_simulate.speed",
            n=tally.moves,
            seconds=tally.seconds,
            rate=tally.moves / tally.seconds,
        ),
    ]
    for title, groups in (("faction", tally.factions), ("home", tally.homes)):
        rows = [heads(title, "games", "rate", "interval", "score")]
        for tile, results in sorted(groups.items(), key=lambda item: (-item[1].rate, item[0])):
            rows.append(
                [tile_name(t, tile), str(results.games), *_cells(results, match.games_a_deal)]
            )
        parts.append(_table(rows))
    return "\n\n".join(parts)
