"""A person's record in words, for the app and for the shell."""

from collections import Counter
from collections.abc import Sequence

from rftg_core.bots import LADDER
from rftg_core.tiles import FACTIONS
from rftg_tui.game.bot_results import bot_results
from rftg_tui.game.seats import PlayerKind
from rftg_tui.record.rating import winning_chance
from rftg_tui.record.sealed import Unfinished
from rftg_tui.record.skill import Skill
from rftg_tui.record.tally import Best, PersonTally, PlayedGame, Wins
from rftg_tui.text.catalogue import Translator
from rftg_tui.text.levels import level_name
from rftg_tui.text.names import tile_name
from rftg_tui.text.odds import percent
from rftg_tui.text.problems import file_name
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
    }


def faction_rows(t: Translator, tally: PersonTally) -> list[list[str]]:
    """A person's wins with each faction, beside those of strong bots among their like."""
    rows = [
        [
            tile_name(t, FACTIONS[number][0].id),
            wins_text(t, tally.by_faction[number]) if number in tally.by_faction else "",
            f"{share:.0%}",
        ]
        for number, share in bot_results().factions.items()
    ]
    return [t("record.faction_heads").split("|"), *rows]


def loss_sections(t: Translator, skill: Skill) -> dict[str, dict[str, float]]:
    kinds = {t(f"record.decision.{kind}"): lost for kind, lost in skill.by_decision.items()}
    themes = {t(f"practice.theme.{theme}"): lost for theme, lost in skill.by_theme.items()}
    return {t("record.by_theme"): themes, t("record.by_decision"): kinds}


def unfinished_text(t: Translator, game: Unfinished) -> str:
    opponents = _opponents(t, game.opponents)
    return t(
        "record.unfinished_line", file=file_name(game.path.name), n=game.round, opponents=opponents
    )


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


def unfinished_cells(t: Translator, game: Unfinished) -> list[str]:
    """In the columns of `game_cells`."""
    progress = t("record.in_round", n=game.round)
    return ["", _opponents(t, game.opponents), progress, "", t("record.not_over")]


def game_cells(t: Translator, game: PlayedGame) -> list[str]:
    """The date, the opponents, the outcome, the score against the best rival's, and the rating."""
    seats = len(game.opponents) + 1
    lost = t("record.place", place=game.place, n=seats) if seats > 2 else t("record.loss")
    outcome = t("record.win") if game.won else t("names.resigned") if game.resigned else lost
    if game.chance is not None:
        outcome = t("record.stood_at", chance=percent(game.chance))
    score = f"{game.score}:{game.best_rival}"
    return [
        shown(game.date, 10),
        _opponents(t, game.opponents),
        outcome,
        score,
        change_text(t, game),
    ]
