"""The one registry of a club's commands, which every front end offers."""

from functools import partial
from typing import Final

from rftg_tui.session.club_views import HelpView
from rftg_tui.session.commands import account, daily, seats, slow_games, standings, study, talk
from rftg_tui.session.commands.command import Command, Outcome, Request

_ANY_NUMBER: Final = 1000


async def _help(request: Request) -> Outcome:
    return HelpView([command.name for command in ALL if command.is_for(request.person)])


ALL: Final = (
    Command("now", seats.now),
    Command("play", seats.play, most_words=_ANY_NUMBER),
    Command("new", seats.new, most_words=_ANY_NUMBER),
    Command("challenge", seats.challenge, most_words=_ANY_NUMBER),
    Command("invite", seats.invite, most_words=_ANY_NUMBER, at_table=True),
    Command("join", seats.join, aliases=("accept",), least_words=1, most_words=_ANY_NUMBER),
    Command("decline", seats.decline, takes_table=True, most_words=1),
    Command("tables", seats.tables),
    Command("games", seats.games, needs="entry"),
    Command("table", seats.table, aliases=("clock",), takes_table=True, at_table=True),
    Command("bots", seats.bots, takes_table=True, most_words=1, at_table=True),
    Command("seat", seats.seat, takes_table=True, least_words=2, most_words=2),
    Command(
        "leave", seats.leave, aliases=("resign",), takes_table=True, takes_yes=True, at_table=True
    ),
    Command("calloff", seats.call_off, takes_table=True, most_words=1, at_table=True),
    Command("plan", slow_games.plan, takes_table=True, most_words=_ANY_NUMBER, at_table=True),
    Command(
        "note",
        slow_games.note,
        takes_table=True,
        takes_text=True,
        most_words=_ANY_NUMBER,
        at_table=True,
    ),
    Command("holiday", slow_games.holiday, aliases=("vacation",), most_words=1, needs="entry"),
    Command("daily", daily.daily, needs="entry", is_slow=True),
    Command("board", daily.board, most_words=1, is_slow=True),
    Command("rematch", study.rematch, takes_table=True),
    Command("review", study.review, takes_table=True),
    Command("export", study.export, takes_table=True),
    Command("practice", study.practice),
    Command("learn", study.learn),
    Command("say", talk.say, least_words=1, most_words=_ANY_NUMBER, at_table=True),
    Command("chat", talk.chat, takes_table=True, at_table=True),
    Command("mute", partial(talk.mute, muted=True), least_words=1, most_words=1, at_table=True),
    Command("unmute", partial(talk.mute, muted=False), least_words=1, most_words=1, at_table=True),
    Command("about", talk.about),
    Command("ratings", standings.ratings, most_words=1),
    Command("profile", standings.profile, most_words=1),
    Command("league", standings.league, most_words=1, takes_yes=True),
    Command("leagues", standings.leagues),
    Command("name", account.nickname, aliases=("nickname",), most_words=_ANY_NUMBER, needs="entry"),
    Command("set", account.set_setting, aliases=("settings",), most_words=2),
    Command("link", account.link, most_words=_ANY_NUMBER),
    Command("keys", account.keys, most_words=2, needs="key", takes_yes=True),
    Command("notify", account.notify, most_words=_ANY_NUMBER, is_slow=True),
    Command("help", _help, aliases=("?", "-h", "--help")),
)
BY_WORD: Final = {word: command for command in ALL for word in (command.name, *command.aliases)}
