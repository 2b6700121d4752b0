"""Deadlines at the slow paces: a reminder, then a stand-in, and at last a forfeit."""

from rftg_tui.club.games.listing import News, TableSeat

MAX_MISSES = 3
_LEFT_AT_REMINDER = 1 / 4


def ask(seat: TableSeat, moves_made: int, deadline: int, now: float, time_off: float) -> None:
    """The seat is to move. A question that comes back through an undo keeps its deadline."""
    seat.awaited = True
    if moves_made > seat.asked:
        seat.asked = moves_made
        seat.since = now
        if deadline:
            seat.due = now + time_off + deadline
            seat.alarm = seat.due - deadline * _LEFT_AT_REMINDER


def release(seat: TableSeat, moves_made: int) -> None:
    """The seat has answered."""
    seat.awaited = False
    seat.asked = moves_made - 1


def is_overdue(seat: TableSeat) -> bool:
    return seat.awaited and seat.due > 0 and not seat.alarm


def postpone(seat: TableSeat, seconds: float) -> None:
    if seat.awaited and seat.alarm:
        seat.due += seconds
        seat.alarm += seconds
    elif seat.invited and seat.due:
        seat.due += seconds


def forfeit(seat: TableSeat) -> None:
    seat.resigned = seat.forfeited = True


def ring(seat: TableSeat, now: float) -> News | None:
    """Take the next step if its time has come, and say which it was."""
    if not (seat.awaited and 0 < seat.alarm <= now):
        return None
    if now < seat.due:
        seat.alarm = seat.due
        return "reminder"
    seat.alarm = 0
    seat.misses += 1
    if seat.misses < MAX_MISSES:
        return "stand_in"
    forfeit(seat)
    return "forfeit"
