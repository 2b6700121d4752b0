"""Every time that is read or typed has a clear zone."""

from datetime import UTC, datetime

import pytest

from rftg_tui.cli import main
from rftg_tui.club.timekeeper import DAY, HOUR
from rftg_tui.session.wording import league_line
from rftg_tui.text.times import when, zoned_chat_time
from tests.club.clubs import en, refusal

NOON = datetime(2999, 1, 31, 12, tzinfo=UTC).timestamp()


@pytest.mark.parametrize(
    ("name", "shown"),
    [("UTC0", "12:00 UTC"), ("MSK-3", "15:00 UTC+3"), ("NST3:30", "08:30 UTC-3:30")],
)
def test_a_time_names_its_zone(zone, name, shown):
    zone(name)
    assert when(NOON) == f"2999-01-31 {shown}"
    assert zoned_chat_time(NOON, NOON + 60) == shown
    assert zoned_chat_time(NOON, NOON + DAY) == f"31.01 {shown}"


@pytest.mark.parametrize(
    "typed", ["21:00", "12:00Z", "15:00+03:00", "15:00 UTC+3", "08:30 UTC-3:30", "12:00 UTC"]
)
async def test_a_start_is_read_in_the_shells_zone_or_in_the_one_given(club, host, zone, typed):
    zone("JST-9")
    said = await host("league", "open", "Winter", "--start", f"2999-01-31 {typed}")
    assert club.leagues.current().starts == NOON
    assert "2999-01-31 21:00 UTC+9" in said


@pytest.mark.parametrize("typed", ["12:00 Mars/Olympus", "12:00 UTC+99", "25:00", "12:00 ../x"])
def test_a_time_that_cannot_be_read_is_refused(capsys, typed):
    with pytest.raises(SystemExit):
        main(["host", "league", "open", "Winter", "--start", f"2999-01-31 {typed}"])
    assert "alone or with a zone" in capsys.readouterr().err


async def test_a_start_says_how_long_from_now_and_cannot_be_in_the_past(club):
    assert refusal(club.leagues.open, "Winter", 4, DAY, 0, club.now() - 1) == "past"
    league = club.leagues.open("Winter", 4, DAY, starts=club.now() + 3 * HOUR)
    assert league_line(en, league, club.now()).startswith("Winter starts in 3 hr, on 2027-")
    assert "starts" not in league_line(en, league, club.now() + DAY)
