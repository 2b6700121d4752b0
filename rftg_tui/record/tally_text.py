"""A person's record in words, for the app and for the shell."""

from collections import Counter
from collections.abc import Sequence

from rftg_core.bots import LADDER
from rftg_core.tiles import FACTIONS
from rftg_tui.game.seats import PlayerKind
from rftg_tui.record.rating import winning_chance
from rftg_tui.record.tally import Best, PersonTally, PlayedGame, Wins
from rftg_tui.text.catalogue import Translator
from rftg_tui.text.levels import level_name
from rftg_tui.text.names import tile_name
from rftg_tui.text.safe import shown


def total_text(t: Translator, tally: PersonTally) -> str:
    return t("record.total", name=shown(tally.name), wins=tally.wins, games=tally.games)


def rating_text(t: Translator, tally: PersonTally) -> str:
    if tally.rating is None:
        return t("record.no_rating")
    return t("record.provisional" if tally.provisional else "record.rating", n=tally.rating)


def next_text(t: Translator, tally: PersonTally) -> str:
    level = t(f"names.seat.{tally.next_opponent}")
    if tally.rating is None:
        return t("record.first_opponent", level=level)
    return t("record.next", level=level, chance=winning_chance(tally.rating, tally.next_opponent))


def sections(t: Translator, tally: PersonTally) -> dict[str, dict[str, Wins]]:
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
    line = t("record.best_line", players=best.players, rounds=best.rounds, date=shown(best.date))
    return line + won


def change_text(t: Translator, game: PlayedGame) -> str:
    """What a game did to the rating, or why it did nothing."""
    return t(f"record.unrated.{game.unrated}") if game.unrated else f"{game.rating} {game.change:+}"


def _opponents(t: Translator, kinds: Sequence[PlayerKind]) -> str:
    if len(kinds) > 1 and all(kind in LADDER for kind in kinds):
        numbers = (str(n) for n, level in enumerate(LADDER, 1) for kind in kinds if kind == level)
        return t("record.levels", numbers=", ".join(numbers))
    counts = Counter(level_name(t, kind) for kind in kinds)
    return ", ".join(name if n == 1 else f"{name} ({n})" for name, n in counts.items())


def game_cells(t: Translator, game: PlayedGame) -> list[str]:
    """The date, the opponents, the outcome, the score against the best rival's, and the rating."""
    seats = len(game.opponents) + 1
    lost = t("record.place", place=game.place, n=seats) if seats > 2 else t("record.loss")
    outcome = t("record.win") if game.won else lost
    score = f"{game.score}:{game.best_rival}"
    return [
        shown(game.date, 10),
        _opponents(t, game.opponents),
        outcome,
        score,
        change_text(t, game),
    ]
