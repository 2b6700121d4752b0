"""The lobby in line mode: a prompt for commands, which also brings the chat and the news."""

from rftg_tui.game.seats import own_name, seat_names
from rftg_tui.plain.club.conversation import Conversation, LineChat
from rftg_tui.plain.club.table import LineTable
from rftg_tui.plain.lessons import take_lessons
from rftg_tui.plain.study import practice, review
from rftg_tui.session.commands import BY_WORD
from rftg_tui.session.commands.command import GoTo, Open, Place
from rftg_tui.session.wording import club_name, league_line
from rftg_tui.text.catalogue import Problem


async def go_to(talk: Conversation, place: Place) -> None:
    """Returns when the reader has left the place."""
    visit = talk.visit
    console = talk.console
    match place:
        case GoTo(table):
            await LineTable(talk, table).run()
        case Open("review", table):
            await review(console, *visit.finished_game(table))
        case Open("practice"):
            await practice(console, visit.practice())
        case Open("lessons"):
            settings = visit.settings
            names = seat_names(console.t, [own_name(console.t, settings.current), ""])
            await take_lessons(names, console, settings.current, settings.store)


def _greet(talk: Conversation) -> None:
    console = talk.console
    t = console.t
    lobby = talk.visit.view.lobby()
    about = lobby.about
    console.say(t("visit.lines.lobby", club=club_name(t, about), name=talk.visit.view.me().name))
    console.say(*about.welcome)
    if about.is_paused:
        console.say(t("club.paused"))
    if about.league:
        console.say(league_line(t, about.league, about.now))
    names = sorted((one.name for one in lobby.here), key=str.casefold)
    console.say(t("commands.here", n=len(names), names=", ".join(names)))


def _say_calls(talk: Conversation) -> None:
    t = talk.console.t
    talk.console.say(*(call.describe(t) for call in talk.visit.view.calls()))
    talk.console.say(t("visit.lines.lobby_hint"))


async def _ask(talk: Conversation, chat: LineChat) -> str | None:
    chat.catch_up()
    with talk.visit.watching_lobby(chat.catch_up), talk.hearing_news():
        return await talk.console.ask(talk.console.t("visit.lines.lobby_prompt"))


async def _obey(talk: Conversation, word: str, rest: str) -> None:
    if place := await talk.obey(word, rest):
        await go_to(talk, place)
    if isinstance(place, GoTo):
        _say_calls(talk)
    elif BY_WORD[word].name == "help":
        talk.console.say(talk.console.t("commands.help_quit"))


async def run_lobby(talk: Conversation) -> None:
    chat = LineChat(talk.console, talk.visit.view.chat)
    _greet(talk)
    chat.recall()
    _say_calls(talk)
    while not (talk.cut_off.is_set() or talk.visit.starts_again):
        line = await _ask(talk, chat)
        word, _, rest = (line or "").partition(" ")
        if line is None or word.lower() in ("quit", "exit"):
            return
        try:
            if word:
                await _obey(talk, word.lower(), rest)
        except Problem as problem:
            talk.console.say(problem.describe(talk.console.t))
