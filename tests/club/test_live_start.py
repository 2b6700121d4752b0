"""No live game starts until its players are at the table."""

import pytest

from rftg_tui.club.games.options import DEFAULT_CLOCK, TableOptions, read_challenge
from rftg_tui.club.timekeeper import DAY, HOUR
from tests.club.clubs import refusal


def challenge(club, words):
    return club.lobby.challenge(club.person("Ann"), *read_challenge(words.split()))


def come(club, name, table=1):
    room = club.lobby.room(table)
    club.lobby.join(club.person(name), room)
    room.enter(club.person(name).id)
    return room


@pytest.mark.parametrize("terms", ["60s", "60s rated", "60s easy"])
async def test_an_accepted_challenge_waits_for_its_sender_and_calls_them(club, terms):
    ann, bo, rung = club.person("Ann"), club.person("Bo"), []
    club.lobby.bells.append((ann.id, rung.append))
    challenge(club, f"Bo {terms}")
    room = come(club, "Bo")
    await club.pass_time(HOUR)
    assert (room.listing.status, room.missing) == ("open", [ann.id])
    assert [one.id for one in rung] == [one.id for one in club.lobby.calling(ann)] == [1]
    assert club.lobby.calling(bo) == []
    room.leave(bo.id)
    assert club.lobby.calling(ann) == []
    club.restart()
    assert come(club, "Ann").live is None
    assert come(club, "Bo").listing.status == "playing"


async def test_filling_with_bots_does_not_start_a_game_without_someone(club):
    club.lobby.create(club.person("Ann"), TableOptions([None, None], 60))
    room = come(club, "Ann")
    club.lobby.join(club.person("Bo"), room)
    club.lobby.fill_with_bots(club.person("Ann"), room)
    assert room.live is None
    assert refusal(club.lobby.join, club.person("Cy"), room) == "full"
    assert come(club, "Bo").live


@pytest.mark.parametrize("pace", ["1d", "slow"])
async def test_a_slow_game_starts_with_nobody_there(club, pace):
    bo = club.person("Bo")
    room = challenge(club, f"Bo {pace}")
    club.lobby.join(bo, room)
    assert room.listing.status == "playing"


async def test_a_challenge_is_live_only_if_everyone_is_here_or_it_says_so(club):
    club.connect("Bo")
    club.person("Cy")
    clocks = [challenge(club, words).listing.clock for words in ("Bo", "Cy", "Bo Cy", "Cy 60s")]
    assert clocks == [DEFAULT_CLOCK, DAY, DAY, 60]


async def test_a_challenge_is_private_unless_it_says_otherwise(club):
    club.person("Bo")
    assert not challenge(club, "Bo").listing.visible_to(club.person("Cy").id)
    assert challenge(club, "Bo public").listing.visible_to(club.person("Cy").id)
