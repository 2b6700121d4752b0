"""Where the lobby's keys, buttons and lists lead."""

from functools import partial

from rftg_core.bots import LADDER
from rftg_tui.session.wording import call_words
from rftg_tui.text.catalogue import Message, Problem
from rftg_tui.text.levels import STYLED_LEVELS, level_name
from rftg_tui.ui.actions import Action
from rftg_tui.ui.screens.club.account import AccountScreen
from rftg_tui.ui.screens.club.base import ClubApp, CommandDialog
from rftg_tui.ui.screens.club.new_table import NewTableDialog


def offers(app: ClubApp) -> list[Action]:
    """These have buttons, and so no place in the line of keys."""
    t = app.t
    offer = partial(Action, rank=None)
    return [
        offer("play", t("ssh.lobby.play"), app.doing("now"), key="p"),
        offer("new", t("ssh.lobby.new"), lambda: app.push_screen(NewTableDialog()), key="n"),
        offer("challenge", t("ssh.lobby.challenge"), partial(_challenge, app), key="c"),
        offer("league", t("ssh.lobby.league"), app.doing("league"), key="l"),
        offer("ratings", t("ssh.lobby.ratings"), app.doing("ratings"), key="r"),
        offer("learn", t("ssh.lobby.learn"), app.doing("learn"), key="t"),
    ]


def others(app: ClubApp) -> list[Action]:
    t = app.t
    choose_bots = partial(_choose_bots, app)
    ask_code = partial(_ask_code, app)
    return [
        Action("bots", t("ssh.lobby.bots"), choose_bots, key="b", title=t("ssh.bots.title")),
        Action("daily", t("ssh.lobby.daily"), partial(_choose_daily, app), key="d"),
        Action("account", t("ssh.lobby.account"), partial(_open_account, app), key="k"),
        Action("invite", t("ssh.lobby.invite"), app.doing("invite"), key="i"),
        Action("holiday", t("ssh.lobby.holiday"), partial(_ask_holiday, app), key="v", rank=4),
        Action("code", t("ssh.lobby.code"), ask_code, key="j", rank=2, title=t("ssh.code.title")),
        Action("practice", t("practice.title"), app.doing("practice"), key="m", rank=None),
        Action("about", t("ssh.lobby.about"), app.doing("about"), key="w", rank=4),
        Action("tile_list", t("ssh.lobby.tiles"), partial(_show_tiles, app), rank=None),
        Action("help", t("ssh.lobby.rules"), partial(_show_rules, app), rank=3),
        Action("settings", t("ui.settings"), app.open_settings, rank=2),
        Action("quit", t("ssh.lobby.quit"), app.exit, rank=0),
    ]


async def open_table(app: ClubApp, table: int) -> None:
    t = app.t
    view = app.visit.view
    me = view.me().id
    try:
        listing = view.listing(table)
    except Problem as problem:
        app.warn(problem)
        return
    if listing.fault and me in listing.people:
        app.redraw_screens()
        leave = t("ssh.lobby.leave_table")
        answers = {t("ssh.lobby.keep_seat"): (), leave: ("leave", str(table))}
        app.choose(leave, t("ssh.lobby.set_aside", table=table), answers)
    elif listing.invites(me):
        answers = {
            t("ssh.challenge.accept"): ("join", str(table)),
            t("ssh.challenge.decline"): ("decline", str(table)),
            t("ssh.challenge.later"): (),
        }
        app.choose(t("ssh.lobby.challenge"), call_words(t, listing, me, view.now()), answers)
    else:
        await app.do("join", str(table))


def _challenge(app: ClubApp) -> None:
    app.push_screen(NewTableDialog(challenging=""))


def _choose_daily(app: ClubApp) -> None:
    t = app.t
    ways = {t("daily.club_play"): ("daily",), t("daily.club_board"): ("board",)}
    app.choose(t("daily.title"), t("daily.status.open"), ways)


def _open_account(app: ClubApp) -> None:
    app.push_screen(AccountScreen())


def _choose_bots(app: ClubApp) -> None:
    t = app.t
    games: dict[str, tuple[str, ...]] = {t("ssh.bots.usual"): ("play",)}
    for level in LADDER + STYLED_LEVELS:
        games[t("ssh.bots.duel", level=level_name(t, level))] = ("play", level)
    app.choose(t("ssh.bots.title"), t("ssh.bots.about"), games)


async def _ask_holiday(app: ClubApp) -> None:
    try:
        state = await app.visit.run("holiday")
    except Problem as problem:
        app.warn(problem)
        return
    assert isinstance(state, Message)
    question = f"{state.describe(app.t)}\n{app.t('ssh.holiday.ask')}"
    app.push_screen(CommandDialog(app.t("ssh.holiday.heading"), question, "holiday"))


def _ask_code(app: ClubApp) -> None:
    question = app.t("ssh.code.ask_guest" if app.visit.view.me().is_guest else "ssh.code.ask")
    app.push_screen(CommandDialog(app.t("ssh.code.title"), question, "join"))


def _show_rules(app: ClubApp) -> None:
    from rftg_tui.ui.screens.rules import RulesScreen

    app.push_screen(RulesScreen())


def _show_tiles(app: ClubApp) -> None:
    from rftg_tui.ui.screens.tiles import TilesScreen

    app.push_screen(TilesScreen())
