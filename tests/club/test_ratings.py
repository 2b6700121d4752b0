from itertools import pairwise

import pytest

from rftg_tui.club.storage.database import StorageError
from rftg_tui.club.timekeeper import DAY
from rftg_tui.session.reports import report_lines
from rftg_tui.text.times import day
from tests.club.clubs import decide, en, key, play_until
from tests.club.simulation import simulated


def result(club, *order, **options):
    club.declare(club.seat(*sorted(order), **{"rated": True, **options}).listing.id, *order)


def games(club):
    return {one.name: one.games for one in club.ratings.leaderboard()}


async def test_ratings_follow_places_and_are_provisional_at_first(club):
    result(club, "Di", "Ann", rated=False)
    result(club, "Cy", "Ann", "Bo")
    first, second, third = club.ratings.leaderboard()
    assert [first.name, second.name, third.name] == ["Cy", "Ann", "Bo"]
    assert first.rating > 1500 > third.rating
    assert {one.standing for one in club.ratings.leaderboard()} == {"provisional"}


def settle_rating(club, name):
    """Wins and losses against several others, until the rating is certain enough."""
    for number in range(30):
        if (rating := club.ratings.of(club.person(name).id)) and not rating.provisional:
            return rating.games
        pair = (name, f"Rival{number % 4}")
        result(club, *(pair if number % 8 < 4 else pair[::-1]))
    raise AssertionError("the rating never settles")


async def test_the_provisional_the_absent_and_the_banned_are_listed_apart(club):
    assert 5 < settle_rating(club, "Old") < 15
    club.time.advance(100 * DAY)
    for name in ("Ann", "Troll"):
        settle_rating(club, name)
    for rival in ("Ann", "Troll", "Rival0"):
        result(club, "New", rival)
    club.bans.add([key("Troll")])
    club.ratings.forget()
    listed = [one for one in club.ratings.leaderboard() if "Rival" not in one.name]
    assert [(one.name, one.standing) for one in listed] == [
        ("Ann", "ranked"),
        ("New", "provisional"),
        ("Old", "absent"),
        ("Troll", "banned"),
    ]
    assert listed[1].rating > listed[0].rating
    lines = await report_lines(en, club.view(club.person("Ann")).ratings())
    assert next(line for line in lines if "Ann" in line).split()[0].isdigit()
    assert [line.split()[0] for line in lines if "New" in line or "Troll" in line] == [
        "New",
        "Troll",
    ]


def ratings_of(club, *names):
    return [club.ratings.of(club.person(name).id) for name in names]


async def test_games_left_at_the_set_up_cost_the_leaver_and_pay_nobody(club):
    for _ in range(5):
        club.lobby.give_up(club.person("Twin"), club.seat("Ann", "Twin", rated=True))
    ann, twin = ratings_of(club, "Ann", "Twin")
    assert (ann.rating, ann.provisional) == (1500, True)
    assert twin.history == sorted(set(twin.history), reverse=True) and twin.history[0] < 1500


@pytest.mark.parametrize(("round", "pays"), [(2, False), (3, True)])
async def test_a_resignation_pays_from_round_3_on(club, round, pays):
    room = club.seat("Ann", "Bo", rated=True)
    play_until(room, lambda table: table.state.round == round)
    club.lobby.give_up(club.person("Bo"), room)
    assert (ratings_of(club, "Ann")[0].rating > 1500) == pays


async def test_an_early_leaver_pays_nobody_though_the_others_play_on(club):
    room = club.seat("Ann", "Bo", "Cy", rated=True)
    room.enter(club.person("Ann").id)
    club.lobby.give_up(club.person("Cy"), room)
    while room.live.table.state.round < 3:
        await club.settle()
        decide(room, room.live.table.state.awaiting[0])
    club.lobby.give_up(club.person("Bo"), room)
    ann, bo, cy = (one.change for one in ratings_of(club, "Ann", "Bo", "Cy"))
    assert ann == -bo > 0 > bo > cy


async def test_a_run_of_wins_over_one_rival_pays_less_until_a_week_has_passed(club):
    for _ in range(6):
        result(club, "Ann", "Bo")
    history = [1500, *ratings_of(club, "Ann")[0].history]
    gains = [after - before for before, after in pairwise(history)]
    assert sum(gains) < 2 * gains[0] and gains[-1] <= 2
    club.time.advance(8 * DAY)
    result(club, "Ann", "Bo")
    assert ratings_of(club, "Ann")[0].change > gains[0] / 2


async def test_third_place_loses_when_two_share_first(club):
    listing = club.seat("Ann", "Bo", "Cy", "Di", rated=True).listing
    for seat, rank in zip(listing.seats, (1, 1, 3, 4), strict=True):
        seat.rank = rank
    club.ratings.record(listing)
    ann, bo, cy, di = (club.ratings.of(person).change for person in listing.people)
    assert ann == bo > 0 > cy > di


@pytest.mark.parametrize("seats", [2, 3, 4, 5])
def test_known_strengths_are_recovered(seats):
    found = simulated(seats, games_each=60, seed=1)
    assert found.correlation > 0.9 and 0.8 < found.slope < 1.6


async def test_a_resignation_ends_a_rated_duel_and_the_winner_cannot_lose_it_after(club):
    room = club.seat("Ann", "Bo", rated=True)
    club.lobby.give_up(club.person("Ann"), room)
    club.lobby.give_up(club.person("Bo"), room)
    await club.settle()
    assert [one.name for one in club.ratings.leaderboard()] == ["Bo", "Ann"]


async def test_a_result_counts_once_wherever_the_server_dies(club, monkeypatch):
    def fail(listing):
        raise StorageError(OSError())

    room = club.seat("Ann", "Bo", rated=True)
    monkeypatch.setattr(club.ratings, "record", fail)
    play_until(room)
    assert club.tables.get(1).status == "playing"
    for _ in range(2):
        club.kill()
        club.start()
        assert games(club) == {"Ann": 1, "Bo": 1}
    club.lobby.rematch(club.person("Ann"), club.lobby.room(1))
    assert club.tables.get(2).rated
    assert games(club) == {"Ann": 1, "Bo": 1}


async def test_a_profile_has_dated_games_and_rivals_and_keeps_private_games_private(club):
    result(club, "Ann", "Bo", "Cy")
    first_day = day(club.now())
    club.time.advance(2 * DAY)
    result(club, "Bo", "Ann")
    result(club, "Ann", "Di", rated=False, private=True)
    ann = club.person("Ann")
    own, seen = club.view(ann).profile(""), club.view(club.person("Cy")).profile("Ann")
    assert [rival[1:] for rival in own.rivals] == [
        ("Bo", 1, 1, 0),
        ("Cy", 1, 0, 0),
        ("Di", 1, 0, 0),
    ]
    assert [game.listing.id for game in seen.games] == [2, 1]
    assert 1500 + sum(game.change for game in seen.games) == seen.rating.rating
    text = "\n".join(await report_lines(en, seen))
    assert first_day in text
    assert "Di" not in text


async def test_those_who_share_last_place_lose_alike(club):
    listing = club.seat("Ann", "Bo", "Cy", "Di", rated=True).listing
    listing.status = "over"
    for seat, rank in zip(listing.seats, (1, 2, 2, 2), strict=True):
        seat.rank = rank
    club.ratings.record(listing)
    winner, *others = (club.ratings.of(person).change for person in listing.people)
    assert len(set(others)) == 1
    assert winner > 0 > others[0]


async def test_a_rating_moves_less_as_it_becomes_certain(club):
    for number in range(6):
        newcomer = f"New{number}"
        club.declare(club.seat("Ann", newcomer, rated=True).listing.id, "Ann", newcomer)
        club.declare(club.seat("Ann", newcomer, rated=True).listing.id, newcomer, "Ann")
    club.declare(club.seat("Ann", "Zed", rated=True).listing.id, "Ann", "Zed")
    gains = [abs(club.ratings.of(club.person(name).id).change) for name in ("Ann", "Zed")]
    assert gains[0] < 0.7 * gains[1]
