"""The club's lists as lines of text, for SSH commands, line mode and the host."""

from collections.abc import Sequence

from rftg_tui.club.contests.leagues import League, Leagues
from rftg_tui.club.contests.ratings import PROVISIONAL_GAMES, Rating
from rftg_tui.club.games.listing import Listing
from rftg_tui.club.members.keys import LinkedKey
from rftg_tui.club.members.profiles import Profile, ProfileGame
from rftg_tui.club.wording import (
    kind_of,
    league_line,
    progress,
    result_note,
    seated,
    standing,
    still_holds,
    time_left,
)
from rftg_tui.text.catalogue import Translator
from rftg_tui.text.columns import columns
from rftg_tui.text.times import day, when

_LEADERS_SHOWN = 50
_GAMES_SHOWN = 20
_RIVALS_SHOWN = 20
_HISTORY_SHOWN = 10


def _table(t: Translator, name: str, rows: Sequence[Sequence[object]]) -> list[str]:
    heads = t(f"club.heads.{name}").split("|")
    return columns([heads, *([str(cell) for cell in row] for row in rows)]) if rows else []


def tables_report(t: Translator, listings: Sequence[Listing], person: int, now: float) -> list[str]:
    rows = []
    for one in listings:
        notes = [standing(t, one, person)]
        if one.plays(person) and not one.is_live:
            notes.append(time_left(t, one, person, now))
        if still_holds(one, person, "call_off"):
            notes.append(t("club.mine.asked_to_call_off"))
        mine = ", ".join(filter(None, notes))
        kind = "" if one.fault else kind_of(t, one)
        rows.append([one.id, progress(t, one), mine, kind, seated(t, one)])
    return _table(t, "tables", rows)


def keys_report(t: Translator, keys: Sequence[LinkedKey], in_use: str | None) -> list[str]:
    rows = [
        [n, key.fingerprint, t("club.this_key") if key.fingerprint == in_use else when(key.used)]
        for n, key in enumerate(keys, 1)
    ]
    return _table(t, "keys", rows)


def rating_text(rating: Rating) -> str:
    return f"{rating.rating}?" if rating.provisional else str(rating.rating)


def ratings_report(t: Translator, ratings: Sequence[Rating], person: int) -> list[str]:
    """The leaders, and the reader wherever they stand."""
    rows = [
        [place, one.name, rating_text(one), f"{one.change:+}", one.games]
        for place, one in enumerate(ratings, 1)
        if place <= _LEADERS_SHOWN or one.person == person
    ]
    if not rows:
        return [t("club.ratings.none")]
    lines = _table(t, "ratings", rows)
    if any(one.provisional for one in ratings):
        lines.append(t("club.ratings.provisional", n=PROVISIONAL_GAMES))
    return lines


def _results(t: Translator, listing: Listing) -> str:
    if listing.status != "over":
        return seated(t, listing)
    seats = sorted(listing.seats, key=lambda seat: seat.rank)
    return ", ".join(f"{seat.name} {result_note(t, seat) or seat.score}" for seat in seats)


def _game_row(t: Translator, game: ProfileGame, person: int) -> list[object]:
    listing = game.listing
    place = f"{listing.seats[listing.seat_of(person) or 0].rank}/{len(listing.seats)}"
    change = "" if game.change is None else f"{game.change:+}"
    return [day(listing.ended), listing.id, place, change, _results(t, listing)]


def profile_report(t: Translator, profile: Profile) -> list[str]:
    person, rating, record = profile.person, profile.rating, profile.record
    if rating:
        history = " ".join(map(str, rating.history[-_HISTORY_SHOWN:]))
        lines = [
            t(
                "club.profile.rated",
                name=person.nickname,
                rating=rating_text(rating),
                n=rating.games,
            ),
            t("club.profile.history", history=history),
        ]
    else:
        lines = [t("club.profile.unrated", name=person.nickname)]
    lines.append(t("club.profile.record", games=record.games, wins=record.wins, best=record.best))
    games = [_game_row(t, game, person.id) for game in profile.games[:_GAMES_SHOWN]]
    rivals = [rival[1:] for rival in profile.rivals[:_RIVALS_SHOWN]]
    for table in (_table(t, "games", games), _table(t, "rivals", rivals)):
        if table:
            lines += ["", *table]
    return lines


def league_report(t: Translator, leagues: Leagues, league: League | None, now: float) -> list[str]:
    if league is None:
        return [t("club.league.none")]
    standings = leagues.standings(league)
    names = [t("club.league.withdrawn", name=r.name) if r.withdrawn else r.name for r in standings]
    if not league.round:
        entrants = t("club.league.entrants", n=len(names), names=", ".join(names))
        return [league_line(t, league, now), entrants if names else t("club.league.no_entrants")]
    rows = [
        [row.place, name, row.points, row.games, row.wins, row.rivals_points]
        for row, name in zip(standings, names, strict=True)
    ]
    tables = [
        [one.league_round, one.id, progress(t, one), _results(t, one)]
        for one in leagues.tables(league)
    ]
    return [
        league_line(t, league, now),
        "",
        *_table(t, "league", rows),
        "",
        *_table(t, "rounds", tables),
    ]


def league_json(leagues: Leagues, league: League) -> dict[str, object]:
    fields = ("place", "name", "points", "games", "wins", "withdrawn")
    standings = [row._asdict() for row in leagues.standings(league)]
    return {
        "name": league.name,
        "status": league.status,
        "round": league.round,
        "rounds": league.rounds,
        "standings": [{field: row[field] for field in fields} for row in standings],
        "tables": [
            {
                "id": table.id,
                "round": table.league_round,
                "status": table.status,
                "players": [{"name": s.name, "place": s.rank or None} for s in table.seats],
            }
            for table in leagues.tables(league)
        ],
    }
