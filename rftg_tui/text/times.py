"""Durations, and a club's moments: in the server's zone, which is always named."""

from datetime import datetime, timedelta

from rftg_tui.text.catalogue import Message, Translator


class Duration(Message):
    """In the largest unit of which it has about two."""

    def __init__(self, seconds: float) -> None:
        super().__init__("")
        self._seconds = max(0, round(seconds))

    def describe(self, t: Translator) -> str:
        from babel.dates import format_timedelta

        text = format_timedelta(self._seconds, threshold=1.9, format="short", locale=t.language)
        # A sentence may end after it, with a full stop of its own.
        return text.removesuffix(".")


def clock_face(seconds: float) -> str:
    return "{}:{:02}".format(*divmod(round(seconds), 60))


def _local(moment: float) -> datetime:
    return datetime.fromtimestamp(moment).astimezone()


def _is_known(moment: float) -> bool:
    return 0 < moment < 1e11


def zone_name(moment: float) -> str:
    """Such as `UTC+3`. An abbreviation would say little to someone who lives elsewhere."""
    offset = (_local(moment).utcoffset() or timedelta()) // timedelta(minutes=1)
    if not offset:
        return "UTC"
    hours, minutes = divmod(abs(offset), 60)
    sign = "+" if offset > 0 else "-"
    return f"UTC{sign}{hours}:{minutes:02}" if minutes else f"UTC{sign}{hours}"


def when(moment: float) -> str:
    return f"{_local(moment):%Y-%m-%d %H:%M} {zone_name(moment)}" if _is_known(moment) else ""


def day(moment: float) -> str:
    return f"{_local(moment):%Y-%m-%d}" if _is_known(moment) else ""


def chat_time(moment: float, now: float) -> str:
    """The time of day in `zone_name(now)`, with the date unless it is today's."""
    if not _is_known(moment):
        return ""
    today = _local(now)
    said = datetime.fromtimestamp(moment, today.tzinfo)
    return f"{said:%H:%M}" if said.date() == today.date() else f"{said:%d.%m %H:%M}"


def zoned_chat_time(moment: float, now: float) -> str:
    return f"{chat_time(moment, now)} {zone_name(now)}" if _is_known(moment) else ""
