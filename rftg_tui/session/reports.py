"""What a command comes to as lines of text, for whoever has no better way to show it."""

import asyncio
from collections.abc import Iterator, Sequence
from itertools import groupby

from rftg_tui.club.messages.news import still_holds
from rftg_tui.session import club_views as views
from rftg_tui.session import wording
from rftg_tui.session.club_views import Listing, ProfileGame
from rftg_tui.session.commands.command import Export, Report, Verbatim
from rftg_tui.session.daily_views import DayView
from rftg_tui.session.daily_words import day_lines
from rftg_tui.session.planning import PlanView
from rftg_tui.text.catalogue import Message, Translator
from rftg_tui.text.columns import columns
from rftg_tui.text.times import day, when

_LEADERS_SHOWN = 50
_GAMES_SHOWN = 20
_RIVALS_SHOWN = 20
_HISTORY_SHOWN = 10
_CHAT_SHOWN = 20


def _grid(t: Translator, name: str, rows: Sequence[Sequence[object]]) -> list[str]:
    heads = t(f"club.heads.{name}").split("|")
    return columns([heads, *([str(cell) for cell in row] for row in rows)]) if rows else []


def _about(t: Translator, view: views.AboutView) -> Iterator[str]:
    yield from view.welcome or [t("visit.lobby.welcome")]
    if view.announcement:
        yield t("club.said.host", text=view.announcement)
    if view.is_paused:
        yield t("club.paused")
    if view.league:
        yield wording.league_line(t, view.league, view.now)
    yield from ("", t("visit.lobby.how"))


def _table_row(t: Translator, listing: Listing, view: views.TablesView) -> list[object]:
    notes = [wording.standing(t, listing, view.person)]
    if listing.plays(view.person) and not listing.is_live:
        notes.append(wording.time_left(t, listing, view.person, view.now))
    if still_holds(listing, view.person, "call_off"):
        notes.append(t("club.mine.asked_to_call_off"))
    if unread := view.unread.get(listing.id):
        notes.append(t("club.mine.unread", n=unread))
    return [
        listing.id,
        wording.progress(t, listing),
        ", ".join(filter(None, notes)),
        "" if listing.fault else wording.kind_of(t, listing),
        wording.seated(t, listing),
    ]


def _tables(t: Translator, view: views.TablesView) -> list[str]:
    lines = _grid(t, "tables", [_table_row(t, listing, view) for listing in view.tables])
    if view.here is None:
        return lines
    here = t("commands.here", n=len(view.here), names=", ".join(view.here))
    return [here, *lines, t("commands.tables" if lines else "commands.no_tables")]


def table_lines(t: Translator, view: views.ClubTableView) -> Iterator[str]:
    listing = view.listing
    kind = wording.kind_of(t, listing)
    yield t("visit.lines.table", table=listing.id, kind=kind, players=wording.seated(t, listing))
    if listing.invitation and not listing.full:
        yield f"{t('visit.waiting.invitation')} {listing.invitation}"
    if listing.free_seats:
        yield f"{t('visit.waiting.command')} {wording.invite_line(t, listing)}"
    if listing.corrected:
        yield t("club.table.corrected", result=wording.results(t, listing))
    if view.note:
        yield t("commands.your_note", text=view.note)
    yield from wording.stopped_clocks(t, view)
    if view.missing:
        yield t("visit.waiting.missing", names=", ".join(view.missing))
    if clock := wording.clock_words(t, view, view.clock):
        yield t("visit.lines.clock", time=clock)
    if view.watchers:
        yield t("visit.lines.watchers", names=", ".join(view.watchers))
    if listing.calling_off:
        yield t("visit.table.offered", names=", ".join(listing.calling_off))
    if view.may_answer_offer:
        yield t("visit.lines.answer")


def _chat(t: Translator, view: views.ChatView) -> list[str]:
    lines = [wording.chat_line(t, message, view.now) for message in view.messages[-_CHAT_SHOWN:]]
    return lines or [t("visit.chat.empty")]


def _ratings(t: Translator, view: views.RatingsView) -> Iterator[str]:
    """The leaders, then those who are listed apart, and the reader wherever they stand."""
    if not view.ratings:
        yield t("club.ratings.none")
    for standing, group in groupby(view.ratings, lambda rating: rating.standing):
        rows = []
        for place, one in enumerate(group, 1):
            if place <= _LEADERS_SHOWN or one.person == view.person:
                figures = [wording.rating_text(one), f"{one.change:+}", one.games]
                rows.append([place if standing == "ranked" else "", one.name, *figures])
        if standing != view.ratings[0].standing:
            yield ""
        if standing != "ranked":
            yield f"{wording.about_standing(t, standing)}:"
        yield from _grid(t, "ratings", rows)


def _game_row(t: Translator, game: ProfileGame, person: int) -> list[object]:
    listing = game.listing
    place = f"{listing.seats[listing.seat_of(person) or 0].rank}/{len(listing.seats)}"
    change = "" if game.change is None else f"{game.change:+}"
    return [day(listing.ended), listing.id, place, change, wording.results(t, listing)]


def _profile(t: Translator, view: views.ProfileView) -> Iterator[str]:
    name = view.member.name
    if rating := view.rating:
        yield t("club.profile.rated", name=name, rating=wording.rating_text(rating), n=rating.games)
        history = " ".join(map(str, rating.history[-_HISTORY_SHOWN:]))
        yield t("club.profile.history", history=history)
    else:
        yield t("club.profile.unrated", name=name)
    record = view.record
    yield t("club.profile.record", games=record.games, wins=record.wins, best=record.best)
    if view.titles:
        yield t("club.profile.titles", leagues=", ".join(view.titles))
    if view.holiday_ends:
        yield t("club.holiday.of", name=name, until=when(view.holiday_ends))
    games = [_game_row(t, game, view.member.id) for game in view.games[:_GAMES_SHOWN]]
    rivals = [rival[1:] for rival in view.rivals[:_RIVALS_SHOWN]]
    for grid in filter(None, (_grid(t, "games", games), _grid(t, "rivals", rivals))):
        yield from ("", *grid)


def league_lines(t: Translator, view: views.LeagueView) -> Iterator[str]:
    if view.league is None:
        yield t("club.league.none")
        return
    yield wording.league_line(t, view.league, view.now)
    names = [
        t("club.league.withdrawn", name=row.name) if row.withdrawn else row.name
        for row in view.standings
    ]
    if view.league.round:
        rows = [
            [row.place, name, row.points, row.games, row.wins, row.rivals_points]
            for row, name in zip(view.standings, names, strict=True)
        ]
        tables = [
            [one.league_round, one.id, wording.progress(t, one), wording.results(t, one)]
            for one in view.tables
        ]
        yield from ("", *_grid(t, "league", rows), "", *_grid(t, "rounds", tables))
    elif names:
        yield t("club.league.entrants", n=len(names), names=", ".join(names))
    else:
        yield t("club.league.no_entrants")
    if view.league.status == "signup" and view.entered is False:
        yield t("commands.league_how")


def leagues_lines(t: Translator, view: views.LeaguesView) -> list[str]:
    rows = [
        [
            league.id,
            league.name,
            day(league.opened),
            t(f"club.league.state.{league.status}"),
            ", ".join(winners),
        ]
        for league, winners in view.leagues
    ]
    return _grid(t, "leagues", rows) or [t("club.league.none")]


def _plan(t: Translator, view: PlanView) -> Iterator[str]:
    yield t("commands.plan_is" if view.is_set else "commands.plan_suggested", round=view.round)
    yield from (f"  {line.label}: {line.key}={line.answer}" for line in view.lines)
    yield t("commands.plan_change" if view.is_set else "commands.plan_how", table=view.table)


def _keys(t: Translator, view: views.KeysView) -> list[str]:
    rows = [
        [
            n,
            key.fingerprint,
            t("club.this_key") if key.fingerprint == view.in_use else when(key.used),
        ]
        for n, key in enumerate(view.keys, 1)
    ]
    return [*_grid(t, "keys", rows), t("commands.about_keys")]


def _notices(t: Translator, view: views.NoticesView) -> Iterator[str]:
    if not view.channels:
        yield t("club.notify.no_channels")
        return
    if known := view.address:
        key = "commands.notify_on" if known.confirmed else "commands.notify_unconfirmed"
        yield t(key, channel=known.channel, address=known.address)
        for kind in views.NOTICE_KINDS:
            switch = "off" if kind in known.unwanted else "on"
            yield "  " + t(f"commands.notice_kind_{switch}", kind=t(f"club.notify.kind.{kind}"))
        yield t("commands.notice_kinds", kinds="|".join(views.NOTICE_KINDS))
    else:
        yield t("commands.notify_off")
    yield t("commands.notify_how")
    for name, form in view.channels.items():
        yield Message("commands.notify_channel", name=name, form=form).describe(t)


def _settings(t: Translator, view: views.SettingsView) -> list[str]:
    rows = [[name, value, "|".join(values)] for name, value, values in view.settings]
    return [*_grid(t, "settings", rows), t("commands.settings_how")]


def help_line(t: Translator, command: str) -> str:
    usage = f"{command} {t(f'commands.words.{command}')}".strip()
    return f"{usage}: {t(f'commands.about.{command}')}"


def _lines(t: Translator, report: Report) -> Iterator[str] | list[str]:
    match report:
        case None:
            return []
        case Message():
            return report.describe(t).splitlines()
        case Verbatim(text) | Export(save=text):
            return text.rstrip("\n").split("\n")
        case views.AboutView():
            return _about(t, report)
        case views.TablesView():
            return _tables(t, report)
        case views.ClubTableView():
            return table_lines(t, report)
        case views.ChatView():
            return _chat(t, report)
        case views.RatingsView():
            return _ratings(t, report)
        case views.ProfileView():
            return _profile(t, report)
        case views.LeagueView():
            return league_lines(t, report)
        case views.LeaguesView():
            return [*leagues_lines(t, report), t("commands.leagues_how")]
        case DayView():
            return day_lines(t, report)
        case PlanView():
            return _plan(t, report)
        case views.KeysView():
            return _keys(t, report)
        case views.NoticesView():
            return _notices(t, report)
        case views.SettingsView():
            return _settings(t, report)
        case views.HelpView():
            return [f"  {help_line(t, command)}" for command in report.commands]


async def report_lines(t: Translator, report: Report) -> list[str]:
    if isinstance(report, views.TablesView):
        # Laying out a veteran's thousands of games must not hold up the server.
        return await asyncio.to_thread(_tables, t, report)
    return list(_lines(t, report))
