"""Forms that send the club's commands. Each has a command's words in its fields `w`."""

from collections.abc import Sequence

from aiohttp import web

from rftg_tui.session.commands.command import Confirmation, GoTo, Open, Verbatim
from rftg_tui.session.daily_views import DayView
from rftg_tui.text.catalogue import Message
from rftg_tui.web.browsers import Flash
from rftg_tui.web.pages.call import Call, Route, own_path, see


async def carry_out(call: Call, words: Sequence[str], back: str) -> str:
    """The page that the command leads to. At a table, it is about that table."""
    browser = call.browser
    outcome = await call.stay_at(call.number("at")).visit.run(*words)
    for stay in browser.stays.values():
        stay.visit.settings.reload()
    match outcome:
        case GoTo(table):
            browser.stay(table, is_admitted=True)
            return f"/table/{table}"
        case Open("review", table):
            return f"/review/{table}"
        case DayView():
            return "/daily"
        case Message() | Verbatim() | Confirmation():
            browser.flash = Flash(outcome, tuple(words))
    return back


async def _do(call: Call) -> web.Response:
    browser = call.browser
    words = [word for field in call.fields("w") for word in field.split()]
    back = own_path(call.field("back"))
    form = (call.field("once"), call.field("at"), *words)
    if form not in browser.done and words:
        with call.flashing_refusals():
            browser.remember(form, await carry_out(call, words, back))
    return see(browser.done.get(form, back))


PAGES: tuple[Route, ...] = (("POST", "/do", _do),)
