"""Whole games, by forms alone."""

import asyncio
import re
from random import Random

import pytest

from rftg_core import coach, format_move, legal_moves
from rftg_core.coach.review import review_of
from rftg_core.dice import PHASES
from rftg_core.tiles import TILES
from rftg_tui.game.draft import Draft
from rftg_tui.session.replay import Replay
from rftg_tui.text.catalogue import words
from rftg_tui.text.names import tile_name, winners_text
from rftg_tui.tutorial.strategy import LESSONS
from rftg_tui.web.pages.choices import written
from tests.club.clubs import FakeTime
from tests.ssh.clients import run
from tests.ssh.scenery import furnish
from tests.ssh.tables import decide

MOST_BYTES = 100_000


async def with_friend(site, terms="slow"):
    """Bo follows the link that Ann got over SSH."""
    said = await run(site.server.port, "Ann", f"invite {terms}")
    link = re.search(r"http://\S+", said.stderr)[0]
    return await site.member("Bo", link)


async def assigning(site, terms="slow"):
    bo = await with_friend(site, terms)
    decide(site.club.lobby.room(1), 0)
    return await bo.play()


@pytest.mark.parametrize(("language", "seed"), [("en", 1), ("ru", 2)])
async def test_a_friend_follows_a_link_and_plays_to_the_end_by_any_buttons(site, language, seed):
    bo = await with_friend(site)
    assert bo.url.endswith("/table/1") and site.table().record.names == ["Ann", "Bo"]
    await bo.request("POST", "/do", [("w", f"set language {language}"), ("back", "/table/1")])
    rng, table = Random(seed), site.table()
    while not table.over:
        if table.is_asked(0):
            decide(site.club.lobby.room(1), 0)
            continue
        await bo.open("/table/1")
        before = len(table.record)
        if table.state.step == "assign":
            await bo.tap(rng.choice([b for b in bo.page.buttons if b.field[:1] == ("select",)]))
        await (bo.tap(rng.choice(bo.answers)) if rng.random() < 0.5 else bo.play())
        assert len(table.record) > before and len(bo.html.encode()) < MOST_BYTES, bo.text
    await bo.open("/table/1")
    assert "/review/1" in bo.page.links and not bo.answers
    assert winners_text(words(language), table.state) in bo.text


async def test_dice_move_by_taps_and_an_illegal_layout_cannot_be_confirmed(site):
    bo = await assigning(site)
    await bo.tap("as rolled")
    rolled = site.table().state.players[1].rolled
    for die in range(len(rolled)):
        await bo.tap("Move the die to Dictate", die=[die])
    assert not bo.answers and "! " in bo.text and site.table().is_asked(1)
    await bo.tap("as rolled")
    await bo.tap("Select Ship")
    await bo.play()
    assert site.table().state.players[1].layout.selected == "ship"
    await bo.open(next(link for link in bo.page.links if "?token=" in link))
    await bo.tap("Select Settle")
    await bo.play()
    assert site.table().state.players[1].layout.selected == "settle"


async def test_whoever_opens_on_the_roll_gets_no_suggestion_with_a_phase(site, monkeypatch):
    monkeypatch.setattr("rftg_tui.club.games.rooms.fresh_seed", lambda: "1")
    bo = await with_friend(site)
    await bo.open("/you")
    await bo.tap("as rolled")
    await bo.open("/table/1")
    decide(site.club.lobby.room(1), 0)
    await bo.play()
    draft = Draft(site.table().view(1))
    for phase in (phase for phase in PHASES if phase != draft.selected):
        draft.select(phase)
        await bo.tap(f"Select {phase.title()}")
        assert bo.answers[0].field == ("moves", written([draft.layout]))


async def test_a_tap_sent_twice_or_from_an_old_page_plays_nothing(site):
    bo = await with_friend(site)
    first, other = bo.answers
    await asyncio.gather(bo.tap(first), bo.tap(first))
    moves = list(site.table().record.moves)
    assert "played nothing" in (await bo.tap(other)).text
    undo = bo.button("Undo")
    await bo.tap(undo)
    await bo.tap(first)
    assert len(site.table().record) == len(moves) - 1
    await bo.play()
    await bo.tap(undo)
    assert len(site.table().record) == len(moves)


async def test_a_command_sent_twice_is_done_once_but_can_be_repeated_on_purpose(site):
    ann = await site.member("Ann")
    await ann.open("/new")
    create = ann.button("Create")
    await asyncio.gather(ann.tap(create), ann.tap(create))
    assert len(site.club.lobby.tables.unfinished_of(1)) == 1 and ann.url.endswith("/table/1")
    for _ in range(2):
        await ann.tap("Send", "hello")
    assert ann.text.count("hello") == 2


async def test_a_rivals_move_or_nonsense_is_refused(site):
    bo = await with_friend(site)
    button = bo.answers[0]
    theirs = format_move(next(legal_moves(site.table().state, 0)))
    for moves in (
        theirs,
        "",
        "2: fly",
        "2: stock white",
        "table: extra ship",
        "recruit",
        ";" * 999,
    ):
        await bo.tap(button._replace(field=("moves", moves)))
        assert "! " in bo.text and bo.status == 200
    assert site.table().is_asked(0) and site.table().is_asked(1)


async def test_no_page_changes_with_what_is_hidden_from_the_seat(site):
    bo = await assigning(site)
    watcher = await site.member("Cy", f"/join/{site.club.lobby.room(1).listing.invitation}")
    table, ann = site.table(), site.table().state.players[0]

    async def pages():
        tabs = [f"/table/1?tab={tab}" for tab in ("table", "rivals", "log")]
        return [(await one.open(tab)).html for one in (bo, watcher) for tab in tabs]

    ann.developments += (TILES[1][0].id,)
    await pages()
    before = await pages()
    ann.developments = (*ann.developments[:-1], TILES[2][0].id)
    ann.rolled = tuple((color, "wild") for color, _ in ann.rolled)
    assert await pages() == before
    assert table.seed not in "".join(before)
    assert tile_name(words("en"), ann.developments[0]) in before[0]


async def test_a_hint_a_resignation_and_a_review_against_a_bot(site):
    ann = await site.member("Ann")
    await ann.request("POST", "/do", [("w", "play easy")])
    await ann.tap("Hint")
    assert re.search(r"\d+% · Start", ann.text)
    await ann.tap(ann.answers[0])
    await ann.tap("Resign")
    assert not site.table().over
    await ann.tap(ann.button("Resign"))
    assert site.table().over
    assert "Review" in (await ann.open("/review/1")).text and ann.status == 200


async def test_the_tutor_stops_a_blunder_until_it_is_confirmed(site, monkeypatch):
    grade = coach.grade
    monkeypatch.setattr(coach, "grade", lambda *given: grade(*given)._replace(mark="blunder"))
    ann = await site.member("Ann")
    for command in ("set tutor true", "set phase_chances true", "play easy"):
        await ann.request("POST", "/do", [("w", command)])
    await ann.play()
    assert site.table().is_asked(0) and site.table().state.step == "setup"
    await ann.tap(words("en")("table.tutor.go_on"))
    assert len(re.findall(r"\d+%", ann.text)) == 4


async def test_only_a_page_that_shows_the_lobby_follows_it(site):
    ann = await site.member("Ann")
    assert "lobby=yes" in ann.html and "lobby=yes" not in (await ann.open("/tiles")).html
    async with ann.session.get(
        f"{ann.site}/events?lobby=yes", headers={"Cookie": ann.cookie}
    ) as events:
        first = await events.content.readuntil(b"\n\n")
        await run(site.server.port, "Bo", "say hello")
        assert await events.content.readuntil(b"\n\n") not in first


async def test_a_plan_is_kept_only_in_its_own_round(site):
    bo = await assigning(site)
    await bo.play()
    await bo.open("/table/1/plan")
    keep = bo.button("Keep|Accept|plan")
    await bo.tap(keep)
    room = site.club.lobby.room(1)
    assert room.plan_of(1)
    while room.listing.round == 1:
        decide(room, site.table().state.awaiting[0])
    await bo.tap(keep, once=["later"])
    assert "earlier round" in bo.text and not room.plan_of(1)


async def test_whoever_has_run_out_of_time_takes_the_seat_back_and_plays_nothing(host):
    site = await host(time=(time := FakeTime()))
    ann = await site.member("Ann")
    await ann.request("POST", "/do", [("w", "new 15s public")])
    bo = await site.member("Bo", "/join/1")
    stale = bo.answers[0]
    await (await ann.open("/table/1")).play()
    time.advance(10)
    time.advance(10)
    await site.club.lobby.room(1).live.settled()
    assert "A bot stands in" in (await bo.open("/table/1")).text
    assert "seat back" in (await bo.tap(stale)).text
    assert not site.club.lobby.room(1).clock.away


async def test_events_tell_a_page_of_a_change_and_hold_nothing_else(site):
    bo = await with_friend(site)
    async with bo.session.get(f"{bo.site}/events?table=1", headers={"Cookie": bo.cookie}) as events:
        first = await events.content.readuntil(b"\n\n")
        decide(site.club.lobby.room(1), 0)
        second = await events.content.readuntil(b"\n\n")
    assert re.fullmatch(rb"retry: \d+\ndata: \d+\n\n", first)
    assert re.fullmatch(rb"data: \d+\n\n", second) and second not in first


@pytest.mark.parametrize("language", ["en", "ru"])
async def test_every_lesson_is_passed_with_show_me(site, language):
    ann = await site.member("Ann", Accept_Language=language)
    await ann.open("/lesson/1")
    for _ in range(100):
        if ann.url.endswith("/lessons"):
            break
        assert "{" not in ann.text and "! " not in ann.html.partition("offline")[0]
        if shown := [link for link in ann.page.links if "?token=" in link]:
            await (await ann.open(shown[0])).play()
        else:
            await ann.tap(ann.page.buttons[0])
    assert ann.html.count("✓") == len(LESSONS)


@pytest.mark.parametrize("language", ["en", "ru"])
async def test_every_link_leads_to_a_small_page_where_users_text_stays_text(site, language, errors):
    furnish(site.club)
    ann = await site.member("Аня", Accept_Language=language)
    for command in ("say <script>x</script> {{7*7}}", "league join", "daily", "challenge vega"):
        await ann.request("POST", "/do", [("w", command), ("once", command)])
    due, seen = ["/"], set()
    while due:
        seen.add(path := due.pop())
        await ann.open(path)
        assert ann.status in (200, 403) and len(ann.html.encode()) < MOST_BYTES, path
        assert "<script>" not in ann.html and "style=" not in ann.html
        due += {link for link in ann.page.links if "token" not in link} - seen - set(due)
    assert {"/you", "/tiles", "/rules", "/league", "/daily", "/player/vega"} <= seen
    assert "<script>x</script> {{7*7}}" in (await ann.open("/chat")).text
    assert all("set aside" in error for error in errors), "the scenery has no saves"
    errors.clear()


async def test_a_slow_review_shows_its_progress_and_goes_on_between_requests(site, monkeypatch):
    may_finish, begun = asyncio.Event(), []

    async def slowly(self, seat, progress):
        begun.append(seat)
        progress(None, 0.25)
        await may_finish.wait()
        return review_of(seat, [])

    monkeypatch.setattr(Replay, "review", slowly)
    ann = await site.member("Ann")
    await ann.request("POST", "/do", [("w", "play easy")])
    await ann.tap(ann.answers[0])
    await ann.tap("Resign")
    await ann.tap(ann.button("Resign"))
    for _ in range(2):
        assert "Going over the game: 25%" in (await ann.open("/review/1")).text
    may_finish.set()
    assert "Going over" not in (await ann.open("/review/1")).text and ann.status == 200
    assert len(begun) == 1
