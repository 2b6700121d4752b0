"""Ratings, profiles and the league."""

import json

from rftg_tui.session.club_views import LeagueView
from rftg_tui.session.commands.command import Confirmation, Outcome, Request, Verbatim, usage
from rftg_tui.text.catalogue import Message


def _fields(record: object, *names: str) -> dict[str, object]:
    return {name: getattr(record, name) for name in names}


def _as_json(data: object) -> Verbatim:
    return Verbatim(json.dumps(data, ensure_ascii=False, indent=2))


async def ratings(request: Request) -> Outcome:
    if not request.words:
        return request.view.ratings()
    if request.lowered != ["--json"]:
        raise usage("ratings")
    figures = ("name", "rating", "games", "provisional", "standing")
    return _as_json([_fields(one, *figures) for one in request.view.ratings().ratings])


async def profile(request: Request) -> Outcome:
    return request.view.profile("".join(request.words))


async def league(request: Request) -> Outcome:
    club = request.club
    match request.lowered:
        case []:
            return request.view.league()
        case ["--json"]:
            return _as_json(_league_data(request.view.league()))
        case ["join"]:
            done = Message("commands.league_join", name=club.leagues.join(request.person).name)
        case ["leave"] if request.may_be_slip:
            return Confirmation(
                Message("visit.league.withdraw_question"),
                yes=Message("visit.league.withdraw_title"),
                no=Message("visit.league.stay"),
            )
        case ["leave"]:
            done = Message("commands.league_leave", name=club.leagues.leave(request.person).name)
        case [number] if number.removeprefix("#").isdigit():
            return request.view.league(club.leagues.numbered(number).id)
        case _:
            raise usage("league")
    club.presence.changed()
    return done


async def leagues(request: Request) -> Outcome:
    return request.view.leagues()


def _league_data(view: LeagueView) -> object:
    if view.league is None:
        return None
    figures = ("place", "name", "points", "games", "wins", "withdrawn")
    return {
        **_fields(view.league, "name", "status", "round", "rounds"),
        "standings": [_fields(row, *figures) for row in view.standings],
        "tables": [
            {
                "id": table.id,
                "round": table.league_round,
                "status": table.status,
                "players": [{"name": s.name, "place": s.rank or None} for s in table.seats],
            }
            for table in view.tables
        ],
    }
