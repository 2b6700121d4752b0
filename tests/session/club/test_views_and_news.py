import asyncio

import msgspec
import pytest

from rftg_tui.club.games import rooms
from rftg_tui.club.timekeeper import DAY
from rftg_tui.session.visit import News
from tests.club.clubs import ClubUnderTest, decide, en, refusal
from tests.session.club.visits import Member


def all_that_is_seen(member):
    view, table = member.view, member.sits_at(1)
    views = [view.lobby(), view.games(), view.public_tables(), view.profile("Ann"), view.league()]
    views += [view.listing(1), table.view, table.chat(), view.chat()]
    return msgspec.to_builtins(views, enc_hook=lambda message: message.describe(en))


@pytest.mark.parametrize("name", ["Bo", "Watcher"])
async def test_no_view_of_a_club_changes_with_the_seed_or_a_private_table(
    stopped, tmp_path, monkeypatch, name
):
    seen = []
    for secret, club in (("one", stopped), ("two", ClubUnderTest(tmp_path / "other"))):
        monkeypatch.setattr(rooms, "fresh_seed", lambda secret=secret: secret)
        club.start()
        club.seat("Ann", "Bo", clock=DAY)
        club.chat.say(club.person("Ann"), secret, club.seat("Ann", "Cy", private=True))
        seen.append(all_that_is_seen(Member(club, name)))
        # The faction that is dealt is public, and so is the score that it brings.
        seen[-1] = without_scores(seen[-1])
    club.stop()
    club.workers.close()
    assert seen[0] == seen[1]


def without_scores(value):
    if isinstance(value, dict):
        return {key: without_scores(item) for key, item in value.items() if key != "score"}
    return list(map(without_scores, value)) if isinstance(value, list | tuple) else value


async def test_a_front_end_cannot_change_the_club_through_a_view(club, ann):
    room = club.seat("Ann", "Bo")
    ann.sits_at(1).view.listing.seats[1].resigned = True
    assert not room.listing.seats[1].resigned


async def test_a_tables_view_follows_the_table(club, ann, bo):
    room = club.seat("Ann", "Bo")
    table = ann.sits_at(1)
    assert (table.view.seat, table.view.watchers) == (0, [])
    for _ in range(2):
        watcher = Member(club, "Cy")
        assert watcher.sits_at(1).view.seat is None
        assert table.view.watchers == ["Cy"]
        news = [message.describe(en) for message in table.take_news()]
        watcher.close()
        table.take_news()
    assert (news, table.view.watchers) == ([], [])
    club.lobby.call_off(club.person("Bo"), room)
    assert table.view.may_answer_offer
    assert not bo.sits_at(1).view.may_answer_offer


async def test_a_watcher_has_no_seat_at_the_game_and_no_replay_before_its_end(club):
    club.seat("Ann", "Bo")
    sitting = Member(club, "Cy").sits_at(1).sit()
    assert (sitting.seats, sitting.hints) == ([], False)
    assert refusal(sitting.replay) == "not_over"


async def test_news_waits_until_it_is_taken_and_says_where_to_go(club, ann, bo):
    await ann.does("challenge Bo slow")
    (challenge,) = bo.take_news()
    assert (challenge.rings, challenge.leads_to, bo.take_news()) == (True, None, [])
    await bo.does("join 1")
    (move,) = ann.take_news()
    assert (move.message.describe(en), move.leads_to) == ("Your move at table 1 (Bo).", 1)


async def test_a_move_at_the_table_on_screen_only_rings(club, ann):
    room = club.seat("Ann", "Bo")
    ann.sits_at(1)
    decide(room, 0)
    ann.take_news()
    club.time.advance(60)
    decide(room, 1)
    assert ann.take_news() == [News(None, rings=True)]


@pytest.mark.parametrize("on_purpose", [False, True])
async def test_someone_who_is_cut_off_comes_back_to_their_table(club, ann, on_purpose):
    room = club.seat("Ann", "Bo")
    ann.sits_at(1)
    ann.close(on_purpose)
    assert (room.present, room.listeners, club.lobby.bells) == ([], [], [])
    assert club.presence.visitors == []
    assert Member(club, "Ann").unfinished_table() == (None if on_purpose else 1)


async def test_someone_who_only_waits_is_not_here(club, ann, bo):
    waiting = asyncio.create_task(bo.until_called())
    await asyncio.sleep(0)
    assert [one.name for one in ann.view.lobby().here] == ["Ann"]
    await ann.does("challenge Bo")
    (call,) = await waiting
    assert call.describe(en) == "A challenge from Ann at table 1 (1 day, private)."


async def test_a_rename_by_the_host_is_not_undone_by_the_next_setting(club, ann, host):
    await host("rename", "Ann", "Anna")
    assert ann.hears() == ["You are now called Anna."]
    await ann.does("set tutor true")
    assert club.person("Ann").nickname == "Anna"


async def test_a_view_has_neither_a_private_table_nor_the_hosts_note_of_a_fault(club, ann, errors):
    club.seat("Ann", "Bo")
    club.seat("Bo", "Cy", private=True)
    await club.settle()
    club.folder.save(1).write_text("{")
    assert ann.view.listing(1).fault == "set aside"
    assert str(club.folder.path) in errors.pop()
    assert refusal(ann.view.listing, 2) == "no_table"


async def test_a_visit_is_at_one_table_at_a_time(club, ann):
    first, second = club.seat("Ann", "Bo"), club.seat("Ann", "Bo")
    for table in (1, 2):
        ann.sits_at(table)
    assert (first.present, second.present) == ([], [ann.view.me().id])


async def test_the_lobby_puts_first_the_games_that_wait_for_you(club, ann):
    club.seat("Ann", "Bo")
    decide(club.seat("Ann", "Bo"), 0)
    lobby = ann.view.lobby()
    assert ([listing.id for listing in lobby.mine], lobby.due) == ([1, 2], 1)
