"""The club's deal of the day."""

from datetime import date

from rftg_tui.club.contests.daily import lead_at
from rftg_tui.game.daily import lead_in, rounds_of
from rftg_tui.session.commands.command import GoTo, Outcome, Request
from rftg_tui.session.daily_views import BoardRow, DayStatus, DayView
from rftg_tui.text.catalogue import Problem
from rftg_tui.text.safe import shown


async def _view(request: Request, day: date) -> DayView:
    """The par is worked out once somebody has finished."""
    dailies = request.club.dailies
    me = request.person
    board = [
        BoardRow(one.seats[0].name, lead, me.id in one.people)
        for one in dailies.attempts(day)
        if (lead := lead_at(one)) is not None
    ]
    own = dailies.attempt_of(me, day)
    lead = lead_at(own) if own else None
    status: DayStatus = "finished" if lead is not None else "given_up" if own else "open"
    if own and own.unfinished:
        status = "playing"
    played = dailies.game_at(own) if own and lead is not None else None
    par = await dailies.par_game(day, me) if board else None
    return DayView(
        day=day,
        status=status,
        streak=dailies.streak(me),
        lead=lead,
        par=None if par is None else lead_in(par),
        rounds=rounds_of(played) if played else [],
        par_rounds=rounds_of(par) if par and played else [],
        board=sorted(board, key=lambda row: -row.lead),
    )


async def daily(request: Request) -> Outcome:
    dailies = request.club.dailies
    own = dailies.attempt_of(request.person, dailies.today())
    if own and not own.unfinished:
        return await _view(request, dailies.today())
    return GoTo((own or dailies.begin(request.person)).id)


async def board(request: Request) -> Outcome:
    try:
        day = date.fromisoformat(request.words[0]) if request.words else None
    except ValueError:
        raise Problem("daily.bad_date", day=shown(request.words[0])) from None
    return await _view(request, day or request.club.dailies.today())
