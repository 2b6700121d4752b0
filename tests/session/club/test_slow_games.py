"""Plans, holidays, a paused club, unread chat and notes."""

import pytest

from rftg_core import moves
from rftg_tui.club.timekeeper import DAY, HOUR
from rftg_tui.game.draft import Draft
from rftg_tui.session.planning import changed_plan, plan_view
from rftg_tui.text.catalogue import LANGUAGES, words
from tests.club.clubs import assigning, decide, play_until
from tests.session.club.visits import Member, visits_to_finish


def at_assign(club, *names, **options):
    room = club.seat(*names, **options)
    play_until(room, assigning)
    return room


@pytest.mark.parametrize("players", [2, 4])
async def test_with_plans_a_game_takes_at_most_one_visit_a_round(club, players):
    visits, rounds = await visits_to_finish(club, players, plans=True)
    assert max(visits) <= rounds + 2


async def test_a_plan_is_secret_survives_a_kill_and_asks_only_what_it_says(club, ann, bo):
    decide(at_assign(club, "Ann", "Bo"), 0)
    before = [await bo.reads(line) for line in ("table 1", "games", "plan 1")]
    await ann.does("plan 1 scouts=2")
    await ann.does("plan 1 scouts=ask me recalls=ask me")
    assert [await bo.reads(line) for line in ("table 1", "games", "plan 1")] == before
    assert "scouts" not in club.folder.save(1).read_text()
    club.kill()
    club.start()
    assert "scouts=ask me" in await Member(club, "Ann").reads("plan 1")
    room = club.lobby.room(1)
    table = room.live.table
    while table.state.round == 1:
        seat = table.state.awaiting[0]
        assert seat == 1 or table.state.players[0].task in ("explore", "manage")
        decide(room, seat)
    assert room.plan_of(0) is None and 0 in table.state.awaiting


async def test_a_plan_made_late_answers_at_once_and_cannot_be_undone(club, ann, bo):
    room = at_assign(club, "Ann", "Bo")
    table = room.live.table
    for seat in table.people:
        draft = Draft(table.view(seat))
        draft.start_from(0, "explore")
        table.play(draft.layout)
    await ann.does("plan 1 scouts=0")
    own = [move for move in table.record.moves if move.seat == 0]
    assert isinstance(own[-1], moves.Stock) and not table.can_undo(0)


async def test_a_wrong_plan_is_refused_and_changes_nothing(club, ann, bo):
    at_assign(club, "Ann", "Bo")
    assert "no line" in await ann.is_refused("plan 1 scout more")
    assert "banana" in await ann.is_refused("plan 1 scouts=1 shipping=banana")
    assert "not playing" in await Member(club, "Cy").is_refused("plan 1")
    assert not (await ann.does("plan 1")).is_set
    await ann.does("plan 1 on")
    await ann.does("plan 1 off")
    assert not (await ann.does("plan 1")).is_set


@pytest.mark.parametrize("language", LANGUAGES)
async def test_every_answer_that_is_offered_reads_back_as_itself(club, language):
    room, t = club.seat("Ann", "Bo"), words(language)
    for round in (1, 4, 7):
        play_until(room, lambda table, n=round: table.state.round == n and assigning(table))
        view = room.live.table.view(0)
        for index, line in enumerate(plan_view(t, 1, view, None).lines):
            for choice in line.choices:
                plan = changed_plan(view, None, f"{line.key}={choice}")
                assert plan_view(t, 1, view, plan).lines[index].answer == choice


def due(club, seat):
    return club.tables.get(1).seats[seat].due - club.now()


async def test_a_holiday_stops_one_players_clock_and_unused_days_come_back(club, ann, bo):
    room = club.seat("Ann", "Bo", clock=DAY)
    assert "20 more days" in await ann.reads("holiday 10")
    assert (due(club, 0), due(club, 1)) == (11 * DAY, DAY)
    assert "Ann is on holiday" in await bo.reads("table 1")
    play_until(room, assigning)
    assert due(club, 0) == 11 * DAY
    club.restart()
    await club.pass_time(2.5 * DAY)
    assert not club.tables.get(1).seats[0].misses
    ann = Member(club, "Ann")
    assert "27 days left" in await ann.reads("holiday off")
    assert due(club, 0) == DAY
    assert "27 days" in await ann.is_refused("holiday 28")
    await club.pass_time(365 * DAY)
    assert "30 days left" in await ann.reads("holiday")


async def test_a_paused_club_keeps_every_deadline_and_its_league_waiting(club, ann, bo, host):
    club.seat("Ann", "Bo", clock=DAY)
    club.leagues.open("Winter", 1, 0, starts=club.now() + HOUR)
    for member in (ann, bo):
        await member.does("league join")
    await host("pause")
    await club.pass_time(3 * DAY)
    club.restart(after=DAY)
    await club.pass_time(3 * DAY)
    assert due(club, 0) == DAY and club.leagues.current().status == "signup"
    assert "paused" in await Member(club, "Ann").reads("table 1")
    await host("resume")
    await club.pass_time(HOUR)
    assert due(club, 0) == DAY - HOUR and club.leagues.current().round == 1


async def test_chat_is_unread_until_it_is_read(club, ann, bo):
    club.seat("Ann", "Bo")
    await Member(club, "Cy").does("say --table 1 from a watcher")
    for text in ("hello", "your move"):
        await bo.does(f"say --table 1 {text}")
    assert ann.view.lobby().unread == {1: 2} and not bo.view.lobby().unread
    assert "2 unread" in await ann.reads("games")
    await ann.does("chat 1")
    club.restart()
    assert not Member(club, "Ann").view.lobby().unread


async def test_a_note_is_its_writers_alone(club, ann, bo):
    club.seat("Ann", "Bo")
    ann.sits_at(1)
    await ann.does("note 3 dice on Develop")
    assert "3 dice on Develop" in await ann.reads("table")
    assert "dice" not in await bo.reads("table 1") + await bo.reads("note 1")
    assert "not playing" in await Member(club, "Cy").is_refused("note 1 mine")
    assert "500" in await ann.is_refused(f"note {'a' * 501}")
    assert "no note" in await ann.reads("note #1 -")
