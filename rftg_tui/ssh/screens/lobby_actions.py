"""Where the lobby's keys, buttons and lists lead."""

from functools import partial

from rftg_core.bots import LADDER, Level
from rftg_tui.club.games.listing import Listing
from rftg_tui.club.members import codes
from rftg_tui.club.wording import call_words, league_line
from rftg_tui.session.practice import Practice
from rftg_tui.ssh.screens.account import AccountScreen
from rftg_tui.ssh.screens.base import ClubApp
from rftg_tui.ssh.screens.league import LeagueScreen
from rftg_tui.ssh.screens.lobby_header import club_name
from rftg_tui.ssh.screens.new_table import NewTableDialog
from rftg_tui.ssh.screens.ratings import RatingsScreen
from rftg_tui.text.safe import printable
from rftg_tui.ui.actions import Action
from rftg_tui.ui.render.rows import paragraphs
from rftg_tui.ui.screens.dialogs import AskScreen, ChooseScreen, PageScreen


def offers(app: ClubApp) -> list[Action]:
    """These have buttons."""
    t, push = app.t, app.push_screen
    play_now = partial(app.enter, lambda: app.club.lobby.play_now(app.person))
    return [
        Action("play", t("ssh.lobby.play"), play_now, "p", None),
        Action("new", t("ssh.lobby.new"), lambda: push(NewTableDialog()), "n", None),
        Action("challenge", t("ssh.lobby.challenge"), lambda: push(NewTableDialog("")), "c", None),
        Action("league", t("ssh.lobby.league"), lambda: push(LeagueScreen()), "l", None),
        Action("ratings", t("ssh.lobby.ratings"), lambda: push(RatingsScreen()), "r", None),
        Action("learn", t("ssh.lobby.learn"), partial(_learn, app), "t", None),
    ]


def others(app: ClubApp) -> list[Action]:
    t, push = app.t, app.push_screen
    return [
        Action(
            "bots", t("ssh.lobby.bots"), partial(_choose_bots, app), "b", 1, "", t("ssh.bots.title")
        ),
        Action("account", t("ssh.lobby.account"), lambda: push(AccountScreen()), "k"),
        Action(
            "code", t("ssh.lobby.code"), partial(_ask_code, app), "j", 2, "", t("ssh.code.title")
        ),
        Action("practice", t("practice.title"), partial(_practice, app), "m", None),
        Action("about", t("ssh.lobby.about"), partial(_show_welcome, app), "w", 4),
        Action("tile_list", t("ssh.lobby.tiles"), partial(_show_tiles, app), rank=None),
        Action("help", t("ssh.lobby.rules"), partial(_show_rules, app), rank=3),
        Action("settings", t("ui.settings"), app.open_settings, rank=2),
        Action("quit", t("ssh.lobby.quit"), app.exit, rank=0),
    ]


def open_table(app: ClubApp, table: int) -> None:
    t, lobby, me = app.t, app.club.lobby, app.person
    # Opening the table finds out whether it has to be set aside.
    app.fault_in(lambda: lobby.room(table))
    if not (listing := app.attempt(lambda: lobby.find(me, str(table)))):
        return
    if listing.fault and listing.seat_of(me.id) is not None:
        app.redraw_screens()
        question = t("ssh.lobby.set_aside", table=table)
        leave = partial(lobby.leave, me, table)
        app.confirm(question, t("ssh.lobby.keep_seat"), t("ssh.lobby.leave_table"), leave)
    elif listing.invites(me.id):
        _answer_challenge(app, listing)
    else:
        app.enter(lambda: lobby.approach(me, str(table)))


def _answer_challenge(app: ClubApp, listing: Listing) -> None:
    t, lobby, me = app.t, app.club.lobby, app.person

    def answered(answer: int | None) -> None:
        if answer == 0:
            app.enter(lambda: lobby.approach(me, str(listing.id)))
        elif answer == 1:
            app.attempt(lambda: lobby.decline(me, listing.id))
            app.redraw_screens()

    answers = [t(f"ssh.challenge.{word}") for word in ("accept", "decline", "later")]
    text = call_words(t, listing, me.id, app.club.now())
    app.push_screen(ChooseScreen(t("ssh.lobby.challenge"), text, answers), answered)


def _play_bots(app: ClubApp, *levels: Level) -> None:
    app.enter(lambda: app.club.lobby.quick_game(app.person, levels))


def _choose_bots(app: ClubApp) -> None:
    t = app.t
    choices: list[tuple[Level, ...]] = [(), *((level,) for level in LADDER)]
    answers = [t("ssh.bots.usual")]
    answers += [t("ssh.bots.duel", level=t(f"names.seat.{level}")) for level in LADDER]

    def chosen(index: int | None) -> None:
        if index is not None:
            _play_bots(app, *choices[index])

    app.push_screen(ChooseScreen(t("ssh.bots.title"), t("ssh.bots.about"), answers), chosen)


def _ask_code(app: ClubApp) -> None:
    def look_up(typed: str) -> None:
        if codes.is_guest_code(typed) and app.person.is_guest:
            app.session.login.guest_with(typed)
        elif typed:
            app.club.lobby.find(app.person, typed)

    def use(typed: str | None) -> None:
        if typed and codes.is_guest_code(typed):
            app.session.returning_as = typed
            app.exit()
        elif typed:
            app.enter(lambda: app.club.lobby.approach(app.person, typed))

    def check(typed: str) -> str | None:
        return app.fault_in(partial(look_up, typed))

    question = app.t("ssh.code.ask_guest" if app.person.is_guest else "ssh.code.ask")
    app.push_screen(AskScreen(app.t("ssh.code.title"), question, limit=40, check=check), use)


def _show_welcome(app: ClubApp) -> None:
    t, club = app.t, app.club
    parts = ["\n".join(map(printable, club.config.welcome.splitlines())) or t("ssh.lobby.welcome")]
    if club.announcement:
        parts.append(f"{t('ssh.chat.host')} {club.announcement}")
    if league := club.leagues.current():
        parts.append(league_line(t, league, club.now()))
    text = "\n\n".join([*parts, t("ssh.lobby.how")])
    page = PageScreen(club_name(t, app.session), lambda width: paragraphs(text, width))
    app.push_screen(page.add_class("-brief"))


def _learn(app: ClubApp) -> None:
    from rftg_tui.ui.screens.tutorial import TutorialScreen

    app.push_screen(TutorialScreen(partial(_play_bots, app, "easy")))


def _practice(app: ClubApp) -> None:
    from rftg_tui.ui.screens.practice import PracticeScreen

    app.push_screen(PracticeScreen(Practice(app.club.study(app.person))))


def _show_rules(app: ClubApp) -> None:
    from rftg_tui.ui.screens.rules import RulesScreen

    app.push_screen(RulesScreen())


def _show_tiles(app: ClubApp) -> None:
    from rftg_tui.ui.screens.tiles import TilesScreen

    app.push_screen(TilesScreen())
