"""Each command, once. The front ends test only how they show it."""

import json
import random
import re

import pytest

from rftg_tui.club.host.config import ClubConfig
from rftg_tui.saves.opening import decode
from rftg_tui.session.commands import ALL, BY_WORD
from rftg_tui.session.commands.command import Confirmation, GoTo, Open, Place, StartAgain
from rftg_tui.session.reports import help_line, report_lines
from rftg_tui.text.catalogue import LANGUAGES, Problem, words
from tests.club.clubs import key, play_until
from tests.session.club.visits import Member


def test_no_two_commands_share_a_word_and_each_has_its_messages():
    assert len(BY_WORD) == sum(1 + len(command.aliases) for command in ALL)
    for command in ALL:
        assert len({help_line(words(language), command.name) for language in LANGUAGES}) == 2


async def test_a_table_is_made_found_and_joined(club, ann, bo):
    assert "No public table" in await bo.reads("tables")
    assert await ann.does("new hard slow 3") == GoTo(1)
    assert await ann.does("new private hints 30s") == GoTo(2)
    public, private = club.tables.get(1), club.tables.get(2)
    assert (len(public.seats), public.clock, public.hints, public.invitation) == (3, 0, False, None)
    assert (len(private.seats), private.clock, private.hints) == (2, 30, True)
    assert re.findall(r"^\d", await bo.reads("tables"), re.M) == ["1"]
    assert private.invitation in await ann.reads("table 2")
    assert await bo.does("join 1") == GoTo(1)
    assert "your move" in await bo.reads("games")
    assert await bo.does(f"join {private.invitation.upper()}") == GoTo(2)


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("export 1", "not finished"),
        ("export 2", "no table"),
        ("table 2", "no table"),
        ("chat 2", "no table"),
        ("say --table 2 hello", "no table"),
        ("export ../host_key", "no table"),
        (f"export {'9' * 40}", "no table"),
        ("export", "Usage: export ID"),
        ("say --table 1", "Usage"),
        ("play grandmaster", "no bot"),
        ("play" + " easy" * 5, "2 to 5 seats"),
        ("new 6", "2 to 5 seats"),
        ("new 0", "2 to 5 seats"),
        ("new 2 easy easy", "Usage"),
        ("new 3 4", "Usage"),
        ("new 61s", "Usage"),
        ("tables 1", "Usage"),
        ("join", "Usage"),
        ("calloff 1 maybe", "Usage"),
        ("review 1", "played to its end"),
        ("rematch", "played to its end"),
        ("decline", "No challenge"),
        ("set colour red", "no setting"),
        ("set theme pink", "must be one of"),
        ("name Bo", "is taken"),
        ("sh", "no command"),
    ],
)
async def test_a_refusal_names_its_cause(club, ann, line, why):
    club.seat("Ann", "Bo")
    club.seat("Bo", "Cy", private=True)
    assert why in await ann.is_refused(line)


async def test_seats_are_given_to_bots_and_opened_again(club, ann, bo):
    await ann.does("new 4 slow")
    await ann.does("seat 1 2 easy")
    await ann.does("seat 1 3 hard")
    await ann.does("seat 1 3 open")
    assert "Usage" in await ann.is_refused("seat 1 5 easy")
    await bo.does("join 1")
    assert "Only whoever made" in await bo.is_refused("bots 1")
    await ann.does("bots 1 level2")
    assert [seat.bot for seat in club.tables.get(1).seats] == [None, "easy", None, "level2"]


async def test_a_challenge_is_declined_by_its_table_or_its_sender(club, ann, bo):
    for challenger in (ann, Member(club, "Di"), Member(club, "Cy")):
        await challenger.does("challenge Bo slow")
    assert "Usage" in await bo.is_refused("decline")
    assert "table 3" in await bo.reads("decline cy")
    assert "table 1" in await bo.reads("decline 1")
    assert "table 2" in await bo.reads("decline")


async def test_a_name_that_looks_like_a_term_is_marked(club, ann, bo):
    club.person("easy")
    await ann.does("challenge Bo @easy slow")
    assert [seat.name for seat in club.tables.get(1).seats if seat.invited] == ["Bo", "easy"]


async def test_a_game_is_called_off_once_all_agree(club, ann, bo):
    club.seat("Ann", "Bo")
    assert "agree too: Bo" in await ann.reads("calloff 1")
    assert "asked to call off" in await bo.reads("games")
    assert "goes on" in await bo.reads("calloff 1 нет")
    assert "agree too: Ann" in await bo.reads("calloff 1")
    assert "called off" in await ann.reads("calloff 1")


@pytest.mark.parametrize("yes", ["yes", "Y", "да"])
async def test_resigning_takes_a_yes_but_leaving_a_table_that_waits_does_not(club, ann, yes):
    club.seat("Ann", "Bo")
    assert isinstance(await ann.does("resign 1"), Confirmation)
    assert "no table" in await ann.is_refused("resign no")
    assert club.tables.get(1).status == "playing"
    assert "resigned" in await ann.reads(f"resign 1 {yes}")
    assert "not playing" in await ann.is_refused("leave 1 yes")
    await ann.does("new")
    assert "left table 2" in await ann.reads("leave 2")


async def test_at_a_table_a_command_is_about_that_table_unless_it_names_another(club, ann, bo):
    for _ in range(2):
        club.seat("Ann", "Bo")
    ann.sits_at(2)
    for line in ("say 1 here", "say --table 1 there", "calloff"):
        await ann.does(line)
    assert (await bo.reads("chat 2")).endswith("Ann: 1 here")
    assert (await bo.reads("chat 1")).endswith("Ann: there")
    assert "Nothing has been said" in await bo.reads("chat")
    assert [club.tables.get(table).calling_off for table in (1, 2)] == [[], ["Ann"]]


async def test_muting_hides_what_someone_says(ann, bo):
    await ann.does("say Anyone for [b]Two[/]?")
    assert re.fullmatch(r"\d\d:\d\d UTC\S* Chat, Ann: .* \[b\]Two\[/\]\?", await bo.reads("chat"))
    await bo.does("mute ann")
    assert "Anyone" not in await bo.reads("chat")
    await bo.does("unmute ANN")
    assert "Anyone" in await bo.reads("chat")


async def test_a_finished_game_is_exported_reviewed_and_played_again(club, ann, bo):
    play_until(finished := club.seat("Ann", "Bo", private=True))
    exported = decode((await ann.does("export 1")).save)
    assert exported.table.record.moves == finished.live.table.record.moves
    assert await bo.does("review") == Open("review", 1)
    assert bo.finished_game(1)[1] == 1
    assert await ann.does("rematch") == await bo.does("rematch 1") == GoTo(2)


async def test_only_its_players_review_a_game(club, ann):
    club.lobby.give_up(club.person("Bo"), club.seat("Bo", "Cy"))
    assert "played to its end" in await ann.is_refused("review 1")


async def test_a_game_against_bots_is_resumed_and_is_public_only_if_asked(club, ann):
    assert await ann.does("play random") == await ann.does("play RANDOM") == GoTo(1)
    assert await ann.does("play public random") == GoTo(2)
    assert [bool(club.tables.get(table).invitation) for table in (1, 2)] == [True, False]


async def test_a_league_game_shows_in_ratings_profiles_and_standings(club, ann, bo):
    assert json.loads(await ann.reads("ratings --json")) == []
    club.leagues.open("Winter", 1, 0)
    assert "To sign up" in await ann.reads("league")
    for member in (ann, bo):
        await member.does("league join")
    club.leagues.start()
    await club.pass_time(1)
    await ann.does("leave 1 yes")
    await club.pass_time(1)
    winner, loser = json.loads(await bo.reads("ratings --json"))
    rating = 3000 - loser["rating"]
    assert winner == {
        "name": "Bo",
        "rating": rating,
        "games": 1,
        "provisional": True,
        "standing": "provisional",
    }
    league = json.loads(await bo.reads("league --json"))
    assert [(row["name"], row["points"]) for row in league["standings"]] == [("Bo", 12), ("Ann", 0)]
    assert "Ann resigned" in await ann.reads("profile bo")
    assert re.search(r"1 +Bo +12", await ann.reads("league"))


async def test_a_key_or_a_tap_is_questioned_where_a_typed_command_is_not(club, ann):
    league = club.leagues.open("Winter", 1, 0)
    await ann.does("league join")
    assert isinstance(await ann.run("league", "leave"), Confirmation)
    assert club.leagues.has(league, club.person("Ann"))
    await ann.does("league leave")
    assert not club.leagues.has(league, club.person("Ann"))


async def test_a_code_links_a_second_key_which_can_be_removed(club, ann):
    code = await ann.reads("link")
    assert "belongs to Ann" in await Member(club, "Ann", "laptop").reads(f"link {code}")
    laptop = Member(club, "Ann", "laptop")
    assert re.search(rf"2 +{re.escape(key('laptop'))} +this key", await laptop.reads("keys"))
    await laptop.does("keys remove 1")
    assert (len(ann.ended), laptop.ended) == (1, [])


async def test_a_guest_has_no_keys_and_comes_back_by_their_code(club):
    first = Member(club, "kim", with_key=None)
    second = Member(club, "kim", with_key=None)
    assert "A guest has no keys" in await second.is_refused("keys")
    assert "keys" not in (await second.does("help")).commands
    assert "No guest has" in await second.is_refused("join guest-aaaa-aaaa-aaaa-aaaa")
    assert not second.starts_again
    assert await second.does(f"join {first.guest_code}") == StartAgain()
    assert (second.starts_again, second.caller.guest_code) == (True, first.guest_code)


async def test_settings_changed_from_two_devices_are_both_kept(club, ann):
    phone = Member(club, "Ann")
    await ann.does("set theme light")
    await ann.does("name Anna")
    await phone.does("set Confirm-Forced TRUE")
    await phone.does("set language ru")
    kept = Member(club, "Ann").settings
    assert (kept.current.name, kept.current.theme) == ("Anna", "light")
    assert (kept.current.confirm_forced, kept.t.language) == (True, "ru")
    assert re.search(r"theme +light +dark\|light", await ann.reads("set"))


async def test_about_gives_the_welcome_and_the_announcement(stopped, host):
    stopped.config = ClubConfig("Orion", "Be kind.")
    stopped.start()
    await host("announce", "Tea")
    assert "Be kind.\nFrom the host: Tea" in await Member(stopped, "Ann").reads("about")


async def test_no_words_crash_a_command(club, ann):
    rng = random.Random(1)
    club.seat("Ann", "Bo")
    odd = ["1", "0", "-1", "9" * 30, "²", "Bo", "yes", "no", "remove", "join", "confirm", "off"]
    odd += ["--json", "--table", "\x1b[2J", "\0", "'", "{x}", "%s", "@", "я" * 300]
    answered = 0
    for command in ALL * 25:
        t = words(rng.choice(LANGUAGES))
        try:
            outcome = await ann.run(command.name, *rng.choices(odd, k=rng.randrange(4)))
        except Problem as problem:
            lines = [problem.describe(t)]
        else:
            answered += 1
            lines = (
                [] if isinstance(outcome, Place | Confirmation) else await report_lines(t, outcome)
            )
        assert "\x1b" not in "".join(lines)
    assert answered > 100
