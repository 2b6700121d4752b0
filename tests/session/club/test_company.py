"""Nobody is forced on anyone, and the host's sanctions hold everywhere."""

from rftg_tui.club.timekeeper import DAY, HOUR
from rftg_tui.session.commands.command import GoTo
from tests.club.clubs import key
from tests.session.club.visits import Member


def unfinished(club):
    return [(one.id, one.status) for one in club.tables.not_ended()]


async def test_someone_muted_can_neither_challenge_nor_sit_nor_watch(club, ann, bo):
    await ann.does("mute Bo")
    assert "cannot challenge" in await bo.is_refused("challenge Ann")
    assert "unmute Bo" in await ann.is_refused("challenge Bo")
    await ann.does("new rated")
    assert "not open to you" in await bo.is_refused("join 1")
    assert not bo.view.lobby().open and await bo.does("now") == GoTo(2)
    cy = Member(club, "Cy")
    await cy.does("join 1")
    for member in (ann, cy):
        member.sits_at(1)
    assert club.tables.get(1).status == "playing"
    for line in ("join 1", "chat 1", "say --table 1 boo"):
        assert "not open to you" in await bo.is_refused(line)
    await ann.does("unmute Bo")
    assert await bo.does("join 1") == GoTo(1)


async def test_muting_frees_a_seat_drops_a_challenge_and_prevents_a_rematch(club, ann, bo):
    club.lobby.give_up(club.person("Bo"), club.seat("Ann", "Bo"))
    await ann.does("new 3 slow")
    await bo.does("join 2")
    await bo.does("challenge Ann slow")
    await ann.does("mute Bo")
    assert unfinished(club) == [(2, "open")] and len(club.tables.get(2).people) == 1
    assert "cannot challenge" in await bo.is_refused("rematch 1")


async def test_repeated_and_crossed_challenges_make_one_game(club, ann, bo):
    assert await ann.does("challenge Bo 1d") == await ann.does("challenge Bo 1d") == GoTo(1)
    assert len(bo.hears()) == 1
    assert await bo.does("challenge Ann") == GoTo(1)
    assert unfinished(club) == [(1, "playing")]


async def test_a_challenge_on_other_terms_replaces_the_first_and_is_not_its_acceptance(
    club, ann, bo
):
    await ann.does("challenge Bo 1d rated")
    await bo.does("challenge Ann slow")
    assert unfinished(club) == [(2, "open")] and club.tables.get(2).invites(club.person("Ann").id)


async def test_the_silenced_lose_their_challenges_and_send_nothing(club, ann, bo, host):
    await bo.does("challenge Ann slow")
    await host("mute", "Bo")
    assert not unfinished(club)
    for line in ("challenge Ann", "say hello", "name Insult"):
        assert "The host has muted you" in await bo.is_refused(line)
    await ann.does("challenge Bo slow")
    await bo.does("join 2")
    assert unfinished(club) == [(2, "playing")]


async def test_the_banned_lose_their_seats_and_are_not_paired(club, ann, bo, host):
    cy = Member(club, "Cy")
    club.leagues.open("Winter", 2, 0)
    for member in (ann, bo, cy):
        await member.does("league join")
    await cy.does("new slow")
    await host("ban", "Cy")
    assert not unfinished(club) and "cannot challenge" in await ann.is_refused("challenge Cy")
    await host("league", "start")
    await club.pass_time(1)
    (table,) = club.tables.not_ended()
    assert sorted(seat.name for seat in table.seats) == ["Ann", "Bo"]


async def test_a_ban_before_the_start_leaves_too_few(club, ann, bo, host):
    club.leagues.open("Winter", 2, 0)
    for member in (ann, bo):
        await member.does("league join")
    club.bans.add([key("Bo")])
    assert "two players" in await host("league", "start", status=1)


async def test_a_league_keeps_apart_those_who_have_muted_each_other(club, ann, bo):
    club.leagues.open("Winter", 2, 0, seats=2)
    for member in (ann, bo, Member(club, "Cy"), Member(club, "Di")):
        await member.does("league join")
    await ann.does("mute Bo")
    club.leagues.start()
    for _ in range(2):
        await club.pass_time(1)
        for table in club.tables.not_ended():
            names = [seat.name for seat in table.seats]
            assert set(names) != {"Ann", "Bo"}
            club.declare(table.id, *sorted(names))


async def test_an_overdue_league_waits_a_day_after_its_second_player(club, ann, bo):
    club.leagues.open("Winter", 1, 0, starts=club.now() + HOUR)
    await ann.does("league join")
    await club.pass_time(3 * DAY)
    await bo.does("league join")
    await club.pass_time(23 * HOUR)
    assert club.leagues.current().status == "signup"
    await club.pass_time(2 * HOUR)
    assert club.leagues.current().round == 1


async def test_an_invitation_is_one_line_that_seats_the_friend(club, ann):
    club.set_address("-p 2222 club.example.org")
    line = await ann.reads("invite")
    assert line == await ann.reads("invite") == await ann.reads("invite #1")
    assert line.startswith("ssh -t -p 2222 club.example.org join ")
    await Member(club, "Friend", with_key=None).does(line.partition(".org ")[2])
    assert unfinished(club) == [(1, "playing")] and club.tables.get(1).deadline == DAY
    assert "no free seat" in await ann.is_refused("invite #1")


async def test_muting_someone_withdraws_ones_challenge_and_puts_no_words_in_their_mouth(
    club, ann, bo
):
    await ann.does("challenge Bo slow")
    await ann.does("mute Bo")
    assert unfinished(club) == [] and not any("declined" in news for news in ann.hears())


async def test_a_repeated_invitation_leads_to_the_same_table(club, ann):
    for line in ("invite slow rated", "invite slow rated", "invite", "invite 3 slow"):
        await ann.does(line)
    assert unfinished(club) == [(1, "open"), (2, "open")]
