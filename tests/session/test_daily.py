"""The deal of the day, at home and at a club."""

import json
from datetime import date, timedelta

import pytest

from rftg_core.record import Record
from rftg_tui.cli import main
from rftg_tui.club.timekeeper import DAY
from rftg_tui.game import daily as deals
from rftg_tui.game.table import Table
from rftg_tui.session import daily
from rftg_tui.session.daily_words import day_lines, share_line
from rftg_tui.settings.preferences import Settings
from rftg_tui.text.catalogue import Problem, words
from tests.club.clubs import en, play_until
from tests.club.conftest import club, stopped  # noqa: F401
from tests.record.games import play_on
from tests.session.club.visits import Member

TODAY = date.today()


def quick_par(seed):
    table = Table(Record(["expert", "rival"]), ["normal", "easy"], seed)
    table.run_bots()
    return table.record


@pytest.fixture(autouse=True)
def quick_bots(monkeypatch):
    monkeypatch.setattr(deals, "par_game", quick_par)
    monkeypatch.setattr(deals, "OPPONENT", "easy")


def begun(day=TODAY, name="Vega"):
    return play_on(daily.play_day(en, Settings(name=name), day), lambda t: t.state.round == 2)


def finished(day=TODAY):
    return play_on(begun(day), lambda table: table.over)


async def test_the_first_attempt_is_resumed_has_no_hints_and_alone_counts():
    first = begun()
    assert not first.hints and first.price_of_help
    renamed = first.path.rename(first.path.with_name("other.json"))
    assert (await daily.day_view(TODAY)).status == "playing"
    resumed = finished()
    view = await daily.day_view(TODAY, with_par=True)
    assert resumed.path == renamed and view.lead == deals.lead_in(resumed._table.record)
    again = begun(name="Other")
    assert again.hints and again._table.record.moves == first._table.record.moves
    assert again._table.why_unrated == "replay" and not again.is_daily_attempt
    again._table.resign(0)
    assert await daily.day_view(TODAY) == view
    assert view.par == deals.lead_in(quick_par(deals.seed_of(TODAY)))
    assert share_line(words("ru"), view).startswith(f"rftg {TODAY}: ")
    assert [view.rounds[-1].score - view.rounds[-1].rivals_score] == [view.lead]


@pytest.mark.parametrize("how", ["resigned", "deleted", "unsealed"])
async def test_an_attempt_that_is_given_up_cannot_be_made_again(how):
    first = begun()
    if how == "resigned":
        await first.resign()
    elif how == "deleted":
        first.path.unlink()
    else:
        await first.unseal()
    finished()
    view = await daily.day_view(TODAY)
    assert (view.status, view.lead, view.streak) == ("given_up", None, 0)


async def test_a_past_day_has_a_result_but_mends_no_streak_and_a_future_one_waits():
    finished(TODAY - timedelta(1))
    finished()
    assert (await daily.day_view(TODAY)).streak == 1 and None not in daily.leads().values()
    with pytest.raises(Problem):
        begun(TODAY + timedelta(1))
    days = {TODAY - timedelta(back) for back in (1, 2, 4)}
    assert [deals.streak(days, TODAY + timedelta(later)) for later in (0, 1)] == [2, 0]


async def test_the_experts_game_is_kept_back_until_ones_own_is_over():
    begun()
    assert (await daily.day_view(TODAY, with_par=True)).par_rounds == []
    with pytest.raises(Problem):
        await daily.both_games(en, TODAY)


def test_json_plays_nothing(capsys):
    assert main(["daily", "--json", "--date", "2026-05-04"]) == 0
    said = json.loads(capsys.readouterr().out)
    assert (said["date"], said["lead"], type(said["par"])) == ("2026-05-04", None, int)
    assert daily.leads() == {} and main(["daily", "--date", "4 May"]) == 1


async def test_a_club_has_one_secret_deal_for_all_and_a_board(club):  # noqa: F811
    ann, bo = Member(club, "Ann"), Member(club, "Bo")
    rooms = [club.lobby.room((await one.does("daily")).table) for one in (ann, bo)]
    assert (await ann.does("daily")).table == 1 and not rooms[0].hints_allowed
    seeds = {room.live.table.seed for room in rooms}
    assert len(seeds) == 1 and rooms[0].listing.game != rooms[1].listing.game
    assert deals.seed_of(club.dailies.today()) not in seeds
    play_until(rooms[0])
    assert "cannot be called off" in await bo.is_refused("calloff 2")
    club.lobby.give_up(club.person("Bo"), rooms[1])
    assert "once its day is over" in await ann.is_refused("export 1")
    mine, theirs = await ann.does("daily"), await bo.does("daily")
    assert (mine.status, mine.streak, theirs.status) == ("finished", 1, "given_up")
    assert [row.name for row in theirs.board] == ["Ann"] and theirs.par_rounds == []
    assert "Expert" in "\n".join(day_lines(en, mine))
    assert "players with keys" in await Member(club, "kim", None).is_refused("daily")
    club.stop()
    (club.folder.path / "server.db").unlink()
    club.start()
    assert (await Member(club, "Ann").does("daily")).lead == mine.lead
    assert club.lobby.room((await Member(club, "Cy").does("daily")).table).live.table.seed in seeds
    await club.pass_time(DAY)
    tomorrow = await Member(club, "Ann").does("daily")
    assert club.lobby.room(tomorrow.table).live.table.seed not in seeds
