import random

import pytest

from rftg_tui.club.games.options import PACES, TableOptions, read_challenge, read_options
from rftg_tui.club.timekeeper import DAY, HOUR
from rftg_tui.session.wording import call_words, progress
from rftg_tui.text.catalogue import Problem
from tests.club.clubs import assigning, decide, en, gather, play_until, refusal


@pytest.fixture
def people(club):
    return [club.person(name) for name in ("Ann", "Bo", "Cy")]


def challenge(club, person, words):
    return club.lobby.challenge(person, *read_challenge(words.split()))


def listed(club, person):
    overview = club.view(person).lobby()
    return [one.id for one in (*overview.open, *overview.playing)]


async def test_seats_belong_to_their_people(club, people):
    (ann, bo, cy), lobby = people, club.lobby
    room = lobby.create(ann, TableOptions([None, None], private=True))
    assert refusal(lobby.approach, bo, "1") == "no_table"
    assert lobby.approach(bo, room.listing.invitation.upper().replace("-", " ")) is room
    assert refusal(lobby.set_bots, bo, room, [2], "easy") == "not_owner"
    assert refusal(lobby.set_bots, ann, room, [1], "easy") == "seat_taken"
    lobby.give_up(ann, room)
    assert room.listing.owner == bo.id
    lobby.set_bots(bo, room, [0, 2], "easy")
    assert room.live.table.seats == ["easy", "human", "easy"]
    assert refusal(lobby.join, cy, room) == "full"


async def test_no_bot_shares_a_name_with_a_person(club):
    room = club.seat("sirius", "Rigel", bots=["easy"] * 3)
    assert len({name.casefold() for name in room.live.table.record.names}) == 5


async def test_a_challenge_reserves_seats_and_is_accepted_by_joining(club, people):
    (ann, bo, cy), rung = people, []
    club.lobby.bells.append((bo.id, rung.append))
    room = challenge(club, ann, "bo 1d rated public")
    assert (
        call_words(en, rung[0], bo.id, club.now())
        == "A challenge from Ann at table 1 (1 day, rated)."
    )
    assert [len(club.lobby.calling(person)) for person in people] == [0, 1, 0]
    assert listed(club, cy) == []
    assert refusal(club.lobby.approach, cy, "1") == "reserved"
    club.lobby.approach(bo, "1")
    assert (room.listing.status, room.listing.clock, listed(club, cy)) == ("playing", DAY, [1])


async def test_a_declined_challenge_closes_its_table_unless_others_may_still_play(club, people):
    (ann, bo, cy), at_home = people, club.connect("Ann")
    alone, with_cy = challenge(club, ann, "Bo"), challenge(club, ann, "Bo, Cy")
    assert refusal(club.lobby.decline, cy, 1) == "not_challenged"
    club.lobby.decline(bo, 1)
    club.lobby.give_up(bo, with_cy)
    assert alone.why_closed.describe(en) == at_home.told[0]
    assert "Bo has declined" in at_home.told[1]
    assert [progress(en, one) for one in club.tables.ended_of(ann.id)] == ["declined"]
    assert (with_cy.listing.free_seats, club.lobby.calling(bo)) == ([1], [])
    assert refusal(club.lobby.approach, bo, "1") == "declined"


@pytest.mark.parametrize(
    ("words", "why"),
    [
        ("Ann", "challenge_self"),
        ("Bo bo", "challenge_twice"),
        ("Nobody", "nobody"),
        ("Bo Cy 2", "table"),
        ("", "table"),
        ("Bo rated easy", "rated_bots"),
        ("Bo rated hints", "rated_hints"),
        ("kim~4 rated", "rated_guest"),
        ("Bo Cy easy easy easy", "seats"),
    ],
)
async def test_a_wrong_challenge_makes_no_table(club, people, words, why):
    club.guest("kim")
    assert refusal(challenge, club, people[0], words) == why
    assert club.tables.everything() == []


async def test_a_rated_table_takes_no_guest_and_no_bot(club, people):
    guest, rated = club.guest("kim").person, TableOptions(rated=True)
    room = club.lobby.create(people[0], rated)
    assert refusal(club.lobby.create, guest, rated) == "rated_guest"
    assert refusal(club.lobby.join, guest, room) == "rated_guest"
    assert refusal(club.lobby.fill_with_bots, people[0], room) == "rated_bots"
    assert club.lobby.play_now(guest) is not room


async def test_play_now_joins_a_live_table_whose_people_are_here_or_else_opens_one(club, people):
    (ann, bo, cy), lobby = people, club.lobby
    lobby.create(cy, TableOptions())
    await club.pass_time(HOUR)
    lobby.create(cy, TableOptions(clock=DAY))
    lobby.create(cy, TableOptions(private=True))
    club.connect("Ann")
    own = lobby.play_now(ann)
    assert own.listing.people == [ann.id]
    assert lobby.play_now(ann) is own
    assert [(one.name, one.activity) for one in club.view(bo).lobby().here] == [("Ann", "waiting")]
    assert lobby.play_now(bo) is own
    assert own.listing.people == [ann.id, bo.id]


async def test_a_game_against_bots_is_private_unless_asked(club, people):
    (ann, bo, cy), lobby = people, club.lobby
    lobby.quick_game(ann, [])
    lobby.create(ann, read_options(["2", "Level3-Shipper"]))
    lobby.fill_with_bots(ann, lobby.play_now(ann))
    assert listed(club, cy) == []
    assert refusal(lobby.approach, cy, "1") == "no_table"
    lobby.quick_game(ann, [], private=False)
    lobby.fill_with_bots(bo, lobby.create(bo, read_options(["public"])))
    assert listed(club, cy) == [5, 4]


async def test_a_rematch_keeps_the_seats_and_is_not_listed_as_open(club, people):
    (ann, bo, cy), lobby = people, club.lobby
    room = club.seat("Ann", "Bo", bots=["easy"], clock=60)
    assert refusal(lobby.rematch, ann, room) == "no_rematch"
    play_until(room)
    again = lobby.rematch(bo, room)
    assert (again.listing.status, listed(club, cy)) == ("open", [])
    assert refusal(lobby.join, cy, again) == "reserved"
    assert lobby.rematch(ann, room) is again
    gather(again)
    assert (again.live.table.seats, again.listing.clock) == (room.live.table.seats, 60)
    assert again.live.table.seed != room.live.table.seed


async def test_a_game_is_called_off_only_when_all_agree(club, people):
    (ann, bo, cy), lobby, elsewhere = people, club.lobby, club.connect("Bo")
    room = club.seat("Ann", "Bo", "Cy", clock=DAY, rated=True)
    assert refusal(lobby.call_off, club.person("Di"), room) == "not_playing"
    lobby.call_off(ann, room)
    assert elsewhere.told == ["Ann would like to call off the game at table 1."]
    lobby.call_off(bo, room, agree=False)
    for person in (bo, cy, cy):
        lobby.call_off(person, room)
    assert not room.closed
    lobby.call_off(ann, room)
    assert "called off" in room.why_closed.describe(en)
    club.restart()
    await club.pass_time(10 * DAY)
    assert club.tables.get(1).status == "called_off"
    assert club.lobby.calling(ann) == club.ratings.leaderboard() == club.profiles.records() == []
    assert club.folder.save(1).exists()


def test_any_words_give_sound_options_or_a_refusal():
    rng, read = random.Random(1), 0
    vocabulary = [*PACES, *"012356٣,\x1b", "999", "rated", "Hints", "private", "public"]
    vocabulary += ["easy", "level10", "Bo"]
    for _ in range(2000):
        words = rng.choices(vocabulary, k=rng.randrange(5))
        try:
            names, options = (
                read_challenge(words) if rng.random() < 0.5 else ([], read_options(words))
            )
            options.check()
        except Problem as problem:
            assert "\x1b" not in problem.describe(en)
        else:
            read += 1
            assert list(options.others).count(None) >= len(names)
            assert options.clock in (None, *PACES.values())
    assert read > 300


async def test_play_now_avoids_someone_muted(club, people):
    ann, bo, _ = people
    club.people.set_muted(bo, ann.id, True)
    assert club.lobby.play_now(ann) is not club.lobby.play_now(bo)


async def test_a_player_sits_at_so_many_tables_and_challenges_do_not_count(club, people):
    ann, bo, _ = people
    for number in range(club.config.limits.tables):
        challenge(club, ann, club.person(f"Rival{number}").nickname)
    assert refusal(challenge, club, ann, "Bo") == "tables"
    assert refusal(club.lobby.join, ann, challenge(club, bo, "Ann")) == "tables"


async def test_play_now_passes_over_a_rated_table_whose_maker_has_gone(club, people):
    ann, bo, _ = people
    assert club.lobby.create(ann, TableOptions(rated=True)) is not club.lobby.play_now(bo)


async def test_an_offer_to_call_off_a_rated_game_cannot_be_kept_for_later(club, people):
    ann, bo, _ = people
    room = club.seat("Ann", "Bo", rated=True)
    play_until(room, assigning)
    club.lobby.call_off(ann, room)
    decide(room, 0)
    assert room.listing.seats[0].calls_off
    decide(room, 1)
    assert not club.tables.get(1).seats[0].calls_off
    club.lobby.call_off(bo, room)
    assert room.listing.status == "playing"


async def test_an_offer_to_call_off_ends_when_the_one_who_held_out_forfeits(club, people):
    room = club.seat("Ann", "Bo", "Cy", clock=DAY)
    for seat in (0, 1):
        decide(room, seat)
        club.lobby.call_off(people[seat], room)
    with room.amending() as listing:
        listing.seats[2].misses = 2
    await club.pass_time(DAY)
    seats = club.tables.get(1).seats
    assert (seats[2].forfeited, any(seat.calls_off for seat in seats)) == (True, False)


async def test_a_challenge_lapses_after_a_week_in_which_the_server_ran(club, people):
    ann, bo, cy = people
    challenge(club, ann, "Bo")
    club.lobby.join(cy, challenge(club, ann, "Bo Cy public"))
    club.restart(after=30 * DAY)
    session = club.connect("Ann")
    await club.pass_time(6 * DAY)
    assert len(club.lobby.calling(bo)) == 2
    await club.pass_time(DAY)
    await club.pass_time(DAY)
    assert (club.lobby.calling(bo), listed(club, bo), len(session.told)) == ([], [2], 2)
    assert [progress(en, one) for one in club.tables.ended_of(ann.id)] == ["unanswered"]
    assert refusal(club.lobby.approach, bo, "1") == "lapsed"


async def test_a_bad_row_keeps_no_other_challenge_from_lapsing(club, people, errors):
    for name in ("Bo", "Cy"):
        challenge(club, people[0], name)
    await club.settle()
    club.db.write("UPDATE tables SET clock = 'soon' WHERE id = 1")
    await club.pass_time(8 * DAY)
    assert club.tables.get(2).status == "lapsed"
    assert "table 1 is set aside" in errors.pop()
