"""What follows a game, and learning to play."""

from rftg_tui.club.games.listing import ENDED_EARLY, Listing
from rftg_tui.saves.format import encode
from rftg_tui.session.commands.command import Export, GoTo, Open, Outcome, Request
from rftg_tui.text.catalogue import Problem


def _check_has_result(listing: Listing | None) -> None:
    if listing and listing.status in ENDED_EARLY:
        raise Problem(f"club.table.{listing.status}", table=listing.id)


def _own_finished(request: Request) -> int:
    """The table that was named, or else that of the person's latest game."""
    _check_has_result(request.table)
    me = request.person.id
    games = [request.table] if request.table else request.club.tables.finished_of(me, 1)
    if not games or games[0].status != "over" or me not in games[0].people:
        raise Problem("commands.not_finished")
    return games[0].id


async def rematch(request: Request) -> Outcome:
    lobby = request.club.lobby
    return GoTo(lobby.rematch(request.person, lobby.room(_own_finished(request))).listing.id)


async def review(request: Request) -> Outcome:
    return Open("review", _own_finished(request))


async def export(request: Request) -> Outcome:
    _check_has_result(request.listing)
    if request.listing.status != "over":
        raise Problem("commands.unfinished", table=request.listing.id)
    if request.listing.daily == request.club.dailies.today().isoformat():
        raise Problem("daily.no_export")
    live = request.room.live
    assert live
    return Export(request.listing.id, encode(live.table).decode())


async def practice(request: Request) -> Outcome:
    return Open("practice")


async def learn(request: Request) -> Outcome:
    return Open("lessons")
