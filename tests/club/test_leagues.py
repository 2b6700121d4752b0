import random
from collections import Counter
from itertools import combinations

import pytest

from rftg_tui.club.contests.leagues import points_of
from rftg_tui.club.contests.pairing import best_table_size, seat_round
from rftg_tui.club.storage.database import StorageError
from rftg_tui.club.timekeeper import DAY, HOUR
from tests.club.clubs import refusal

NAMES = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus"]


async def begin(club, names, rounds=3, clock=DAY, seats=0):
    club.leagues.open("Winter", rounds, clock, seats)
    for name in names:
        club.leagues.join(club.person(name))
    club.leagues.start()
    await club.pass_time(1)


def running(club):
    return [one for one in club.leagues.tables(club.leagues.current()) if one.unfinished]


def standings(club):
    return club.leagues.standings(club.leagues.current())


@pytest.mark.parametrize("players", [*range(2, 14), 16, 25, 61])
@pytest.mark.parametrize("rounds", [3, 5])
def test_everyone_is_seated_at_two_to_four_and_few_meet_twice(players, rounds):
    rng, points, earlier = random.Random(players), Counter(), []
    for _ in range(rounds):
        ranked = sorted(range(players), key=lambda player: -points[player])
        tables = seat_round(ranked, best_table_size(players, rounds), earlier, rng)
        assert sorted(player for table in tables for player in table) == list(range(players))
        assert all(2 <= len(table) <= 4 for table in tables)
        points.update(rng.choice(table) for table in tables)
        earlier += tables
    met = Counter(pair for table in earlier for pair in combinations(sorted(table), 2))
    unavoidable = max(0, met.total() - players * (players - 1) // 2)
    assert met.total() - len(met) <= unavoidable + 2


def test_neighbours_in_the_standings_sit_together_unless_they_have_met():
    ranked, rng = [5, 3, 8, 1, 2, 9], random.Random(0)
    assert seat_round(ranked, 3, [], rng) == [[5, 3, 8], [1, 2, 9]]
    assert seat_round(ranked, 2, [[3, 5], [2, 9]], rng) == [[5, 8], [3, 2], [1, 9]]


async def test_a_whole_league_counts_each_result_once_through_kills(club):
    await begin(club, NAMES)
    for round in (1, 2, 3):
        assert {one.league_round for one in running(club)} == {round}
        for listing in running(club):
            assert (listing.status, listing.rated) == ("playing", True)
            club.declare(listing.id, *sorted(seat.name for seat in listing.seats))
            club.kill()
            club.start()
    assert (club.leagues.current().status, running(club)) == ("over", [])
    rows = standings(club)
    assert (rows[0].name, rows[0].points, rows[0].wins) == ("Ann", 36, 3)
    assert (rows[-1].name, rows[-1].points) == ("Gus", 0)
    assert sum(row.points for row in rows) == 6 * 7 * 3
    assert {row.games for row in rows} == {one.games for one in club.ratings.leaderboard()} == {3}


async def test_a_round_is_seated_whole_or_not_at_all(club, monkeypatch):
    store, stored = club.tables.store, []

    def fail_at_the_second(listing, flush=True):
        stored.append(listing)
        if len(stored) == 2:
            raise StorageError(OSError())
        store(listing, flush)

    monkeypatch.setattr(club.tables, "store", fail_at_the_second)
    await begin(club, NAMES[:4])
    assert (running(club), club.leagues.current().round) == ([], 0)
    await club.pass_time(1)
    assert (len(running(club)), club.leagues.current().round) == (2, 1)


async def test_people_join_late_and_leave_and_a_removed_table_holds_nobody_up(club):
    await begin(club, NAMES[:3], rounds=2)
    club.leagues.leave(club.person("Ann"))
    club.leagues.join(club.person("Di"))
    club.lobby.rooms.remove(running(club)[0].id)
    await club.pass_time(1)
    assert sorted(seat.name for seat in running(club)[0].seats) == ["Bo", "Cy", "Di"]
    assert refusal(club.leagues.join, club.person("Ed")) == "last_round"


async def test_a_league_starts_at_its_time_and_ends_even_if_nobody_comes_to_a_live_table(club):
    assert refusal(club.leagues.join, club.person("Ann")) == "none"
    club.leagues.open("Blitz", 1, 60, starts=club.now() + HOUR)
    assert refusal(club.leagues.open, "Another", 1, 60) == "one_at_a_time"
    assert refusal(club.leagues.join, club.guest("kim").person) == "rated_guest"
    assert refusal(club.leagues.start) == "too_few"
    for name in NAMES[:2]:
        club.leagues.join(club.person(name))
    await club.pass_time(HOUR - 1)
    assert running(club) == []
    for _ in range(8):
        await club.pass_time(DAY)
    assert club.leagues.current().status == "over"
    assert [row.games for row in standings(club)] == [1, 1]


async def test_the_second_round_pairs_winners_and_the_third_those_who_have_not_met(club):
    await begin(club, NAMES[:4])
    pairs = []
    for _ in range(3):
        for listing in running(club):
            pairs.append(sorted(seat.name for seat in listing.seats))
            club.declare(listing.id, *pairs[-1])
        await club.pass_time(1)
    assert pairs[2] == sorted([pairs[0][0], pairs[1][0]])
    assert sorted(map(tuple, pairs)) == list(combinations(NAMES[:4], 2))


async def test_in_a_large_field_winners_meet_winners(club):
    await begin(club, [f"Player{letter}" for letter in "ABCDEFGHJKMN"], seats=2)
    winners = set()
    for listing in running(club):
        club.declare(listing.id, *(seat.name for seat in listing.seats))
        winners.add(listing.people[0])
    await club.pass_time(1)
    assert sorted(len(winners & set(one.people)) for one in running(club)) == [0, 0, 0, 2, 2, 2]


async def test_ties_go_by_wins_and_whoever_leaves_gets_no_points(club):
    await begin(club, NAMES[:3], rounds=2)
    club.declare(1, "Cy", "Ann", "Bo")
    await club.pass_time(1)
    club.declare(2, "Bo", "Ann", "Cy")
    assert [(row.place, row.points) for row in standings(club)] == [(1, 12), (1, 12), (3, 12)]
    assert standings(club)[-1].name == "Ann"
    listing = club.tables.get(2)
    for seat in listing.seats:
        seat.resigned, seat.rank = (False, 1) if seat.name == "Bo" else (True, 2)
    assert sorted(points_of(listing, seat) for seat in listing.seats) == [0, 0, 12]
