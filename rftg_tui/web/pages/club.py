"""The club around its tables: games, people, chat, the league, oneself, and things to read."""

from aiohttp import web

from rftg_core.bots import LADDER
from rftg_core.tiles import FACTIONS, HOME_WORLDS, TILES
from rftg_tui.session import daily_words
from rftg_tui.session.club_views import BROWSER, NOTICE_KINDS, PACES, SettingsView
from rftg_tui.session.commands.command import Open
from rftg_tui.session.daily_views import DayView
from rftg_tui.text.levels import STYLED_LEVELS
from rftg_tui.text.names import player_names
from rftg_tui.text.rules import TOPICS
from rftg_tui.web.pages.call import Call, Route, see

_SETTINGS = (
    "language",
    "opening_layout",
    "confirm_forced",
    "skip_recall",
    "phase_chances",
    "tutor",
)
"""The others are about terminals."""


async def _games(call: Call) -> web.Response:
    return call.show("games.html", lobby=call.visit.view.lobby())


async def _new(call: Call) -> web.Response:
    levels = (*LADDER, *STYLED_LEVELS)
    return call.show("new.html", paces=PACES, levels=levels, rival=call.field("rival"))


async def _join(call: Call) -> web.Response:
    words = ["join", call.field("wanted")]
    return call.show("offer.html", kind="join", words=words)


async def _link(call: Call) -> web.Response:
    return call.show("offer.html", kind="link", words=["link", call.field("code")])


async def _invited(call: Call) -> web.Response:
    """A member has no use for the host's invitation, which stays unused."""
    return see("/")


async def _people(call: Call) -> web.Response:
    view = call.visit.view
    return call.show("people.html", others=view.whom_to_challenge(), ratings=view.ratings().ratings)


async def _player(call: Call) -> web.Response:
    return call.show("player.html", profile=call.visit.view.profile(call.field("name")))


async def _chat(call: Call) -> web.Response:
    return call.show("chat.html", chat=call.visit.view.chat())


async def _league(call: Call) -> web.Response:
    view = call.visit.view
    return call.show(
        "league.html", shown=view.league(call.number("n")), leagues=view.leagues().leagues
    )


async def _you(call: Call) -> web.Response:
    visit = call.visit
    settings = await visit.run("set")
    assert isinstance(settings, SettingsView)
    return call.show(
        "you.html",
        settings=[one for one in settings.settings if one[0] in _SETTINGS],
        keys=visit.view.keys(),
        browser_mark=BROWSER,
        notices=visit.view.notices(),
        notice_kinds=NOTICE_KINDS,
        holiday=await visit.run("holiday"),
    )


async def _daily(call: Call) -> web.Response:
    t = call.visit.settings.t
    view = await call.visit.run("board")
    assert isinstance(view, DayView)
    return call.show(
        "daily.html",
        view=view,
        heading=daily_words.heading(t, view),
        lines=[*daily_words.standing_lines(t, view), daily_words.share_line(t, view)],
        board=daily_words.board_rows(t, view),
        rounds=daily_words.round_rows(t, view, short=True),
    )


async def _review(call: Call) -> web.Response:
    opened = await call.visit.run("review", call.field("game"))
    assert isinstance(opened, Open)
    reviewing = call.stay.reviewing(opened.table)
    review = await reviewing.result()
    if review is None:
        return call.show("reviewing.html", done=reviewing.done, table_id=opened.table)
    replay = reviewing.replay
    return call.show(
        "review.html",
        review=review,
        names=player_names(replay.standings.view),
        mistakes=replay.mistakes(review),
        table_id=opened.table,
    )


async def _rules(call: Call) -> web.Response:
    return call.show("rules.html", topics=TOPICS)


async def _tiles(call: Call) -> web.Response:
    pieces = [*TILES.values(), *FACTIONS.values(), *((world,) for world in HOME_WORLDS)]
    return call.show("tiles.html", pieces=pieces)


PAGES: tuple[Route, ...] = (
    ("GET", "/", _games),
    ("GET", "/new", _new),
    ("GET", "/join/{wanted}", _join),
    ("GET", "/link/{code}", _link),
    ("GET", "/invite/{code}", _invited),
    ("GET", "/people", _people),
    ("GET", "/player/{name}", _player),
    ("GET", "/chat", _chat),
    ("GET", "/league", _league),
    ("GET", "/you", _you),
    ("GET", "/daily", _daily),
    ("GET", "/review/{game:[0-9]{1,9}}", _review),
    ("GET", "/rules", _rules),
    ("GET", "/tiles", _tiles),
)
