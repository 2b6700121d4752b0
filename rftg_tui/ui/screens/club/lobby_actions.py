"""Where the lobby's keys, buttons and lists lead."""

from functools import partial

from rftg_core.bots import LADDER
from rftg_tui.session.wording import call_words
from rftg_tui.text.catalogue import Message
from rftg_tui.text.levels import STYLED_LEVELS, level_name
from rftg_tui.ui.actions import Action
from rftg_tui.ui.screens.club.account import AccountScreen
from rftg_tui.ui.screens.club.base import ClubApp, CommandDialog
from rftg_tui.ui.screens.club.new_table import NewTableDialog
from rftg_tui.ui.screens.rules import RulesScreen
from rftg_tui.ui.screens.tiles import TilesScreen


def offers(app: ClubApp) -> list[Action]:
    """These have buttons, and so no place in the line of keys."""
    t = app.t
    challenge = app.opening(partial(NewTableDialog, challenging=""))
    return [
        Action("play", t("visit.lobby.play"), app.doing("now"), key="p"),
        Action("new", t("visit.lobby.new"), app.opening(NewTableDialog), key="n"),
        Action("challenge", t("visit.lobby.challenge"), challenge, key="c"),
        Action("league", t("visit.lobby.league"), app.doing("league"), key="l"),
        Action("ratings", t("visit.lobby.ratings"), app.doing("ratings"), key="r"),
        Action("learn", t("visit.lobby.learn"), app.doing("learn"), key="t"),
    ]


def others(app: ClubApp) -> list[Action]:
    t = app.t
    choose_bots = partial(_choose_bots, app)
    ask_code = partial(_ask_code, app)
    return [
        Action("bots", t("visit.lobby.bots"), choose_bots, key="b", title=t("visit.bots.title")),
        Action("daily", t("visit.lobby.daily"), partial(_choose_daily, app), key="d"),
        Action("account", t("visit.lobby.account"), app.opening(AccountScreen), key="k"),
        Action("invite", t("visit.lobby.invite"), app.doing("invite"), key="i"),
        Action("holiday", t("visit.lobby.holiday"), partial(_ask_holiday, app), key="v", rank=4),
        Action(
            "code", t("visit.lobby.code"), ask_code, key="j", rank=2, title=t("visit.code.title")
        ),
        Action("practice", t("practice.title"), app.doing("practice"), key="m", rank=None),
        Action("about", t("visit.lobby.about"), app.doing("about"), key="w", rank=4),
        Action("tile_list", t("visit.lobby.tiles"), app.opening(TilesScreen), rank=None),
        Action("help", t("visit.lobby.rules"), app.opening(RulesScreen), rank=3),
        Action("settings", t("ui.settings"), app.open_settings, rank=2),
        Action("quit", t("visit.lobby.quit"), app.exit, rank=0),
    ]


async def open_table(app: ClubApp, table: int) -> None:
    t = app.t
    view = app.visit.view
    me = view.me().id
    listing = view.listing(table)
    if listing.fault and me in listing.people:
        app.redraw_screens()
        leave = t("visit.lobby.leave_table")
        answers = {t("visit.lobby.keep_seat"): (), leave: ("leave", str(table))}
        app.choose(leave, t("visit.lobby.set_aside", table=table), answers)
    elif listing.invites(me):
        answers = {
            t("visit.challenge.accept"): ("join", str(table)),
            t("visit.challenge.decline"): ("decline", str(table)),
            t("visit.challenge.later"): (),
        }
        app.choose(t("visit.lobby.challenge"), call_words(t, listing, me, view.now()), answers)
    else:
        await app.do("join", str(table))


def _choose_daily(app: ClubApp) -> None:
    t = app.t
    ways = {t("daily.club_play"): ("daily",), t("daily.club_board"): ("board",)}
    app.choose(t("daily.title"), t("daily.status.open"), ways)


def _choose_bots(app: ClubApp) -> None:
    t = app.t
    games: dict[str, tuple[str, ...]] = {t("visit.bots.usual"): ("play",)}
    for level in LADDER + STYLED_LEVELS:
        games[t("visit.bots.duel", level=level_name(t, level))] = ("play", level)
    app.choose(t("visit.bots.title"), t("visit.bots.about"), games)


async def _ask_holiday(app: ClubApp) -> None:
    with app.warning_of_refusals():
        state = await app.visit.run("holiday")
        assert isinstance(state, Message)
        question = f"{state.describe(app.t)}\n{app.t('visit.holiday.ask')}"
        app.push_screen(CommandDialog(app.t("visit.holiday.heading"), question, "holiday"))


def _ask_code(app: ClubApp) -> None:
    question = app.t("visit.code.ask_guest" if app.visit.view.me().is_guest else "visit.code.ask")
    app.push_screen(CommandDialog(app.t("visit.code.title"), question, "join"))
