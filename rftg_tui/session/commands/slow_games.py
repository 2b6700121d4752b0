"""What keeps a game of days moving: plans, notes and holidays."""

from rftg_tui.club.listeners import call_each
from rftg_tui.session.commands.command import Outcome, Request, usage
from rftg_tui.session.planning import changed_plan, plan_view
from rftg_tui.text.catalogue import Message, Problem
from rftg_tui.text.times import when


async def plan(request: Request) -> Outcome:
    room = request.room
    table = room.listing.id
    seat = room.seat_played_by(request.person.id)
    if seat is None or room.live is None or room.listing.status != "playing":
        raise Problem("club.refused.not_playing", table=table)
    view = room.live.table.view(seat)
    if view.step == "setup":
        raise Problem("commands.plan_too_early")
    if not request.words:
        return plan_view(request.settings.t, table, view, room.plan_of(seat))
    if request.lowered == ["off"]:
        room.set_plan(seat, None)
        return Message("commands.plan_off")
    words = request.words[1:] if request.lowered[0] == "on" else request.words
    if words[:1] == ["for"]:
        # A form may have been left open since an earlier round.
        if words[1:2] != [str(view.round)]:
            raise Problem("commands.plan_stale")
        words = words[2:]
    text = " ".join(words)
    room.set_plan(seat, changed_plan(view, room.plan_of(seat), text))
    return Message("commands.plan_set", round=view.round)


async def note(request: Request) -> Outcome:
    club = request.club
    table = request.own_listing.id
    if request.words:
        text = "" if request.words == ["-"] else " ".join(request.words)
        club.notebooks.set_note(table, request.person.id, text)
        if room := club.lobby.rooms.loaded.get(table):
            call_each(room.listeners)
    note = club.notebooks.note(table, request.person.id)
    return Message("commands.your_note" if note else "commands.no_note", text=note)


async def holiday(request: Request) -> Outcome:
    club = request.club
    me = request.person.id
    allowed = club.config.limits.holiday_days
    if request.words:
        days = "0" if request.lowered == ["off"] else request.words[0]
        if not (days.isascii() and days.isdigit() and len(days) < 5):
            raise usage("holiday")
        club.lobby.rooms.take_holiday(me, int(days), allowed)
    ends = club.holidays.ends(me)
    left = max(0, allowed - club.holidays.days_taken(me))
    return Message("club.holiday.on" if ends else "club.holiday.off", until=when(ends), n=left)
