"""A club's table: waiting for players, and then the game."""

import asyncio
from contextlib import suppress
from typing import Final

from aiohttp import web

from rftg_tui.session.planning import PlanView
from rftg_tui.session.question import Question
from rftg_tui.session.sitting import Sitting
from rftg_tui.text.catalogue import Message, Problem
from rftg_tui.web.browsers import Coaching, Flash
from rftg_tui.web.pages.call import Call, Route, see
from rftg_tui.web.pages.choices import answer_in, token_of
from rftg_tui.web.pages.game import check_is_current, game_values

_WAIT_WITH_SCRIPT: Final = 0.03
_WAIT_WITHOUT_SCRIPT: Final = 3
"""Seconds for the bots to move, so that the next page can hold the next question."""


def _question(call: Call, sitting: Sitting) -> Question | None:
    thinks_again = call.field("token") == token_of(sitting) and sitting.can_replace_layout
    is_asked = sitting.is_asked and not sitting.bots_go_first
    return sitting.question() if is_asked or thinks_again else None


async def _coach_by_settings(sitting: Sitting, coaching: Coaching) -> None:
    with suppress(Problem):
        coaching.layout = coaching.layout or await sitting.coach_layout()
        coaching.chances = coaching.chances or await sitting.phase_chances()


async def _table(call: Call) -> web.Response:
    if sitting := call.stay.sitting():
        if sitting.seats and sitting.bots_thinking and not call.is_refresh:
            seconds = _WAIT_WITH_SCRIPT if call.has_script else _WAIT_WITHOUT_SCRIPT
            with suppress(TimeoutError):
                await asyncio.wait_for(sitting.settled(), seconds)
        await _coach_by_settings(sitting, call.stay.coaching(token_of(sitting)))
    table = call.visit.table
    if table is None or table.why_closed:
        call.browser.flash = Flash(table.why_closed) if table and table.why_closed else None
        call.browser.close_stays(lambda one: one is call.stay)
        return see("/")
    t = call.visit.settings.t
    around = {"table": table.view, "clock": table.clock(), "url": f"/table/{table.id}"}
    told = [news.describe(t) for news in table.take_news()]
    sitting = call.stay.sitting()
    if sitting is None:
        return call.show("waiting.html", chat=table.chat(), **around)
    if not (call.is_refresh or table.view.is_out_of_time):
        told += table.take_missed(t)
    coaching = call.stay.coaching(token_of(sitting))
    question = _question(call, sitting)
    call.stay.asked = question.turn if question else None
    values = game_values(call, t, sitting, coaching, question)
    rating = table.new_rating() if sitting.over else None
    chat = table.chat(marks_read=values["tab"] == "chat")
    unread = call.visit.view.unread([table.view.listing]).get(table.id)
    return call.show(
        "table.html",
        chat=chat,
        unread=unread,
        can_undo=sitting.can_undo,
        told=told,
        rating=rating,
        **around,
        **values,
    )


async def _answer(call: Call, sitting: Sitting) -> bool:
    """Whether it was played, and not stopped by the tutor."""
    turn = sitting.turn
    coaching = call.stay.coaching(token_of(sitting))
    answer = answer_in(call, sitting.seat)
    if not call.field("sure") and (objection := await sitting.objection(answer)):
        coaching.objection = objection
        coaching.objected_to = answer
        return False
    await sitting.answer(turn, answer)
    return True


async def _act(call: Call) -> web.Response:
    table = call.visit.table
    sitting = call.stay.sitting()
    assert table
    with call.flashing_refusals():
        if table.view.is_out_of_time:
            # What was tapped was meant for a step that has passed.
            table.take_seat_back()
            call.browser.flash = Flash(Message("visit.table.back"))
        elif sitting and sitting.seats:
            check_is_current(call, sitting)
            if call.field("undo"):
                await sitting.undo()
            elif call.field("hint"):
                coaching = call.stay.coaching(token_of(sitting))
                coaching.hint = coaching.hint or await sitting.hint()
            elif await _answer(call, sitting):
                return see(call.request.path)
    return see(call.request.path + call.draft_query())


async def _plan(call: Call) -> web.Response:
    plan = await call.visit.run("plan")
    assert isinstance(plan, PlanView)
    return call.show("plan.html", plan=plan)


_TABLE: Final = "/table/{table:[0-9]{1,9}}"
PAGES: tuple[Route, ...] = (
    ("GET", _TABLE, _table),
    ("POST", _TABLE, _act),
    ("GET", f"{_TABLE}/plan", _plan),
)
