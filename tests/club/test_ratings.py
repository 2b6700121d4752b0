from rftg_tui.club.storage.database import StorageError
from rftg_tui.club.timekeeper import DAY
from rftg_tui.session.reports import report_lines
from rftg_tui.text.times import day
from tests.club.clubs import en, play_until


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
    for _ in range(4):
        result(club, "Bo", "Cy")
    bo = club.ratings.of(club.person("Bo").id)
    assert bo.history == sorted(set(bo.history))
    assert {one.name for one in club.ratings.leaderboard() if one.provisional} == {"Ann"}
    assert (await report_lines(en, club.view(club.person("Bo")).ratings()))[1].split()[:2] == [
        "1",
        "Bo",
    ]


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
