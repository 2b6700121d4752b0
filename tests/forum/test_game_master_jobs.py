import json
import re
from pathlib import Path
from random import Random

import pytest

from rftg_core import to_position
from rftg_tui.saves.autosave import editing
from tests.forum.posting import with_rolls

SHIPPER = {
    "name": "Vega",
    "pool": ["white", "purple"],
    "population": ["red", "blue"],
    "developments": ["conscription"],
    "worlds": ["mining-world"],
    "influence": ["comet-zone", "galactic-resort"],
    "goods": {"comet-zone": ["brown"], "galactic-resort": ["blue"]},
}
RIVALS = [
    {"name": name, "pool": ["white"], "worlds": [world], "settlers": ["red"]}
    for name, world in (("Rigel", "lost-alien-warship"), ("Sirius", "alien-sentinels"))
]
LAYOUT = "white 1 - explore, purple 3 - ship (activator)"
QUIET = ("2: white 5 - produce", "3: white 5 - produce")


@pytest.fixture
def three(game):
    return game.start(SHIPPER, *RIVALS)


def test_the_report_shows_the_layout_and_how_kept_orders_were_understood(three):
    post = f"{LAYOUT}\nIf Develop is active, sell from the zone, otherwise consume it"
    told = three.move("--seat", 1, stdin=post)
    assert "Selects Ship. Dice: Explore white; Ship purple\n" in told
    assert "= if Develop is active, trade Comet Zone\n" in told
    assert "= if Develop is not active, consume Comet Zone\n" in told
    assert "the condition does not hold for this" in three.move(*QUIET).split("private for Vega")[1]


def test_a_dry_run_tells_the_same_and_saves_nothing(three):
    before = three.path.read_bytes()
    shown = three.move("--seat", 1, "--dry-run", LAYOUT)
    assert three.path.read_bytes() == before
    assert shown == three.move("--seat", 1, LAYOUT) + "This was a dry run: nothing is saved.\n"
    assert "is not understood" in three.refused("--seat", 1, "--dry-run", "hello")


def test_the_report_says_what_was_replaced_or_cancelled(three):
    three.move("--seat", 1, LAYOUT, "consume from the zone")
    told = three.move("--seat", 1, "trade from the zone")
    assert "Replaced by this post: consume from the zone" in told
    assert "Cancelled: trade from the zone" in three.move("--seat", 1, "cancel ship")
    told = three.move("--seat", 1, "select explore")
    assert "layout is replaced. It was: Selects Ship." in told
    assert not three.table.ledger.pending.kept


@pytest.mark.parametrize(
    ("order", "warning"),
    [
        ("продаю с Кометной зоны за 5Кр", "It pays $4, not $5."),
        ("продаю коричневый за 5Кр", "It pays $4, not $5."),
        ("употребляю с курорта, 2 ОП", "It pays 3 VP, not 2."),
        ("продаю с зоны. Найм 1К 1С 1Ф 1Кор за 5Кр", "It costs $4, not $5."),
        ("продаю с зоны за 4Кр", None),
    ],
)
def test_a_stated_amount_is_checked(three, order, warning):
    three.move(f"1: {LAYOUT}", *QUIET)
    told = three.move("--seat", 1, stdin=order)
    assert warning in told if warning else "Check the amount" not in told


def test_a_kept_orders_amount_is_checked_when_it_is_played(three):
    three.move("--seat", 1, LAYOUT, "stock white for $3", "trade Comet Zone for $5")
    told = three.move("2: white 1 - explore", "2: stock", QUIET[1])
    assert "It pays $2, not $3." in told
    assert "It pays $4, not $5." in told


def test_a_bot_stands_in_for_a_round(three):
    assert "for 1 round" in three.ok("seat", "Vega", "--bot", "easy", "--rounds", 1)
    assert three.first.layout
    assert "A bot plays for Vega until the end of round 1." in three.ok("post", "--awaited")
    assert "Give the seat back" in three.refused("1: stock white")
    three.move(*QUIET, "2: recruit", "3: recruit")
    assert (three.table.state.round, three.first.task) == (2, "roll")
    assert three.table.stood_in
    assert "No bot is standing in" in three.run("seat", 1, "--back").err


def test_a_bot_stands_in_until_the_seat_is_given_back_or_passed_on(three):
    start = three.move("2: roll white 5") and three.path.read_bytes()
    three.ok("seat", 1, "--bot", "level2-settler")
    three.move("2: white - produce", QUIET[1], "2: recruit", "3: recruit")
    assert (three.table.state.round, three.table.state.awaiting) == (2, [1, 2])
    three.ok("seat", 1, "--back")
    assert "Vega: the seat passes to Altair" in three.ok("seat", "vega", "--player", "Altair")
    assert "Player 1: Altair" in three.ok("post")
    assert three.run("seat", 1, "--player", "rigel").status == 1
    for _ in range(4):
        three.ok("undo")
    assert {**json.loads(three.path.read_bytes()), "seed": None} == json.loads(start)


def test_a_resignation_is_an_entry_that_an_amendment_keeps_and_undo_takes_back(three):
    before = three.move(QUIET[0]) and three.path.read_bytes()
    assert "Vega: the player resigns" in three.ok("seat", "Vega", "--resign")
    assert three.first.resigned and three.first.layout
    assert "Vega has resigned" in three.ok("post", "--due")
    assert "has resigned" in three.run("seat", 1, "--back").err
    assert "A bot plays this seat" in three.refused("1: stock white")
    three.ok("undo")
    assert {**json.loads(three.path.read_bytes()), "seed": None} == json.loads(before)
    three.ok("seat", "Vega", "--resign")
    three.move(QUIET[1])
    three.ok("amend", 1, "--save", "2: white 3 - develop")
    assert three.first.resigned and "2: assign develop, develop white" in three.moves
    assert "The game is over" in three.ok("seat", "Rigel", "--resign")
    assert re.search(r"(?s)1\. Sirius.*2\. Rigel.*3\. Vega", three.ok("post", "--due"))
    three.ok("undo")
    assert [bool(one.resigned) for one in three.table.state.players] == [True, False, False]


@pytest.fixture
def resigned_at_the_table(game):
    """Two forms are in for the round when the third player resigns, outside the ledger."""
    game.ok("new", "--human", "Vega", "Rigel", "Sirius", "--dice", "auto", "--seed", 11)
    for seat in (1, 2, 3, 1, 2):
        game.move(stdin=game.ok("post", "--seat", seat, "--form"))
    with editing(game.path) as opened:
        opened.table.resign(2)
        opened.table.run_bots()
    return game


def test_a_resignation_at_the_table_is_an_entry_too(resigned_at_the_table):
    game = resigned_at_the_table
    assert "6. Round 1, Sirius: the player resigns" in game.ok("entries")
    game.ok("amend", 5, "--save", stdin=game.ok("entries", 5))
    assert game.table.has_resigned(2)
    assert "the player resigns" in game.ok("undo")
    assert (game.table.record.resignations, game.table.state.awaiting) == ((), [2])


def test_whoever_is_sent_a_form_after_play_at_the_table_is_waited_for(resigned_at_the_table):
    game = resigned_at_the_table
    (seat,) = game.table.state.awaiting
    form = game.ok("post", "--seat", seat + 1, "--form")
    game.ok("seat", 2 - seat, "--player", "Altair")
    assert "Your form is entered" in game.move(stdin=form)


@pytest.mark.parametrize(
    ("lines", "heading", "tells_rigels_roll"),
    [
        (["Vega: cancel all"], "private for Vega", False),
        (["Vega:"], "private for Vega", False),
        ([" "], "for the post's author", False),
        (["roll white 1"], "private for Rigel", True),
        (["Vega: stock white", "Rigel: 2 white - ship"], "for the game master alone", False),
    ],
)
def test_a_refusal_is_addressed_to_the_seat_that_it_tells_of(
    three, lines, heading, tells_rigels_roll
):
    three.move(f"1: {LAYOUT}", "2: roll white 5", QUIET[1])
    told = three.refused(stdin="\n".join(lines))
    assert f"Refusal, {heading}" in told
    assert ("white produce" in told) == tells_rigels_roll


def test_a_stand_in_plays_the_orders_that_the_player_left(three):
    three.move("--seat", 1, LAYOUT, "consume from the zone")
    three.ok("seat", 1, "--bot", "normal")
    three.move(*QUIET)
    assert "1: consume purple comet-zone brown" in three.moves


@pytest.fixture
def played(three):
    """Two rounds, the first of which trades from the wrong world."""
    three.move("--seat", 1, LAYOUT)
    three.move("--seat", 1, "trade from the resort")
    three.move(*QUIET, "2: recruit", "3: recruit")
    three.move("--seat", 1, "recruit red, blue, blue, purple")
    three.move(*QUIET)
    return three


def test_entries_are_listed_and_printed(played):
    listing = played.ok("entries").splitlines()
    assert listing[1] == "  2. Round 1, Vega: trade from the resort"
    assert listing[4].startswith("  5. Round 2, seats as named: 2: white 5 - produce / 3:")
    assert played.ok("entries", 1) == f"{LAYOUT}\n"
    assert "no entry 6" in played.run("entries", 6).err


def test_an_amendment_is_shown_before_it_is_saved(played):
    before, moves = played.path.read_bytes(), played.moves
    post = "white 1 - ship (activator), purple 3 - ship"
    shown = played.ok("amend", 1, "white 1 - explore (activator), purple 3 - ship")
    assert "  - round 1, Vega: Selects Ship. Dice: Explore white; Ship purple" in shown
    assert "--save" in shown
    assert played.run("amend", 1, "--save", f"{post}, red 1").status == 1
    assert played.path.read_bytes() == before
    assert "No move changes." in played.ok("amend", 2, "--save", "sell the blue good")
    assert played.moves == moves


def test_an_amendment_stops_at_the_first_entry_that_no_longer_fits(played):
    told = played.ok("amend", 2, "--save", "trade Comet Zone")
    assert "  + round 1, Vega: trade purple comet-zone brown" in told
    assert "Entry 4 no longer fits, Vega: recruit red, blue, blue, purple" in told
    assert "reads differently: --round 1 --stage result" in told
    assert "Waiting to be entered again:\n  4." in played.ok("entries")
    assert "Entry 4 is the first" in played.run("amend", 5, "--drop").err
    played.ok("amend", 4, "--save", "recruit red, blue, brown, purple")
    assert (played.table.state.round, played.table.state.awaiting) == (2, [0])
    assert not played.table.ledger.waiting


def test_an_entry_of_the_first_format_is_made_again_from_its_moves(game):
    stored = Path(__file__).parent / "fixtures" / "kept-orders-1.json"
    game.path.write_bytes(stored.read_bytes())
    post = game.ok("entries", 1)
    game.others_assign()
    moves = game.moves
    assert "No move changes." in game.ok("amend", 1, "--save", stdin=post)
    assert game.moves == moves


def test_public_posts_say_who_activated_recruited_and_built(game):
    builder = {**SHIPPER, "pool": ["white"], "developers": ["red"] * 3}
    game.start(builder, *RIVALS).move("1: white 3 - develop", "1: remove population red", *QUIET)
    reveal = game.ok("post", "--stage", "reveal")
    assert "Develop: activated by Vega.\n  Produce: activated by Rigel and Sirius." in reveal
    result = game.ok("post")
    assert "Newly built\n  Vega: Conscription" in result
    assert "Comet Zone (W3, brown)" in result
    game.move("2: recall red, recruit")
    assert "Vega: recruit\n  Sirius: recruit" in game.ok("post", "--awaited")
    assert "--stage recruit" in game.move("1: recruit blue", "3: recruit")
    for post in (game.ok("post"), game.ok("post", "--stage", "recruit")):
        assert "Vega: recruits blue" in post
        assert "Rigel: recalls red" in post


@pytest.mark.parametrize("is_open", [False, True])
def test_an_open_game_shows_tiles_but_no_roll(game, is_open):
    game.ok("new", "--human", "A", "B", *["--open"] * is_open)
    game.move("1: deal 4 8 7 55", "2: deal 5 7 17 52")
    assert ("Gem World" in game.ok("post")) == is_open
    game.move("1: start conscription", "2: start 17")
    pools = ["roll " + " ".join(f"{c} 1" for c in p.pool) for p in game.table.state.players]
    game.move(f"1: {pools[0]}", "1: select explore", f"2: {pools[1]}")
    assert not re.search("Selects|Roll", game.ok("post") + game.ok("post", "--awaited"))
    game.move("2: select explore", "extra 1", "1: scout white, d55 20")
    assert ("Galactic Recycling" in game.ok("post", "--awaited")) == is_open
    game.move("1: place as a world", "1: stock with the rest", "2: all stock")
    assert ("Alien Robot Scout Ship" in game.ok("post", "--stage", "result")) == is_open
    for _ in range(4):
        game.ok("undo")
    assert game.table.ledger.open == is_open


def test_the_reveal_repeats_the_last_rounds_recruits(played):
    played.move("1: white 1 - ship (act), red 1, purple 1, blue 1, blue 1")
    assert "Vega: recruits 1 red, 1 purple, 2 blue" in played.ok(
        "post", "--round", 2, "--stage", "reveal"
    )


def test_a_report_has_no_secret_of_another_seat(three):
    three.move("1: white 1 - explore (act), purple 1", "1: scout white, d55 20")
    told = three.move("2: white 5 - produce") + three.move("--seat", 3, "white 5 - produce")
    assert three.first.hand == (20,)
    assert "Galactic Recycling" not in told


def test_an_entry_is_not_made_again_in_another_round(played):
    told = played.ok("amend", 4, "--drop")
    assert "It was entered in round 2, and the game is now in round 1." in told


def test_an_amount_may_count_a_bonus_or_not(game):
    trader = {**SHIPPER, "influence": [*SHIPPER["influence"], "export-duties"]}
    game.start(trader, *RIVALS).move(f"1: {LAYOUT}", *QUIET)
    told = [game.move("--dry-run", f"trade the zone for ${amount}") for amount in (4, 5, 6)]
    assert ["It pays $5" in each for each in told] == [False, False, True]


def test_a_bot_that_comes_after_the_recruiting_plays_the_next_round(three):
    three.move(f"1: {LAYOUT}", *QUIET, "1: trade the zone", "1: recruit")
    three.ok("seat", 1, "--bot", "easy", "--rounds", 1)
    three.move("2: recruit", "3: recruit")
    assert (three.table.state.round, three.table.state.awaiting) == (2, [1, 2])


def test_a_player_may_post_for_the_round_after_the_bots_last(three):
    three.ok("seat", 1, "--bot", "easy", "--rounds", 1)
    three.move(*QUIET, "2: recruit")
    roll = " ".join(f"{color} 1" for color in three.first.pool)
    assert "Kept for later in round 2" in three.move(f"1: next round: roll {roll}")


def test_a_long_line_is_refused_unless_it_is_talk(three):
    talk = "It rained all week. " * 60
    assert "at most" in three.refused("--seat", 1, talk, LAYOUT)
    assert "Not read, line 1" in three.move("--seat", 1, "--talk", 1, talk, LAYOUT)


@pytest.fixture
def second_format(game):
    """A game of the release: posts in prose, a late abandonment, and conditional kept orders."""
    game.path.write_bytes((Path(__file__).parent / "fixtures" / "open-game-2.json").read_bytes())
    return game


def test_a_stored_ledger_of_the_second_format_opens_whole(second_format):
    stored = json.loads(second_format.path.read_bytes())["forum"]
    ledger = second_format.table.ledger
    assert ledger.open
    assert [bot.level for bot in ledger.pending.stand_ins] == ["easy"]
    assert [len(order.when) for order in ledger.pending.kept] == [1, 1]
    assert [entry.post for entry in ledger.entries] == [
        e.get("post", "") for e in stored["entries"]
    ]
    assert second_format.ok("entries", 4).startswith("Самоцветы беру планетой")


def test_a_stored_game_plays_on_by_forms_and_is_undone_to_its_start(second_format):
    game = second_format
    while game.table.state.round == 5:
        seat = game.table.state.awaiting[0] + 1
        form = game.ok("post", "--seat", seat, "--form")
        game.move(stdin=with_rolls(form, Random(seat)))
    while game.moves:
        game.ok("undo")
    assert game.table.ledger.open


def test_stored_posts_in_prose_are_made_again_from_their_moves(second_format):
    position = to_position(second_format.table.state)
    told = second_format.ok("amend", 8, "--save", "place Executive Power")
    assert "25 later entries are entered again" in told
    assert to_position(second_format.table.state) == position
    # The last post gave an order before its round's layout, so it waits to be amended.
    assert "Entry 34 no longer fits" in told


def test_an_order_that_an_old_save_marks_as_played_is_not_played_again(three):
    three.move("--seat", 1, LAYOUT, "trade from the resort")
    save = json.loads(three.path.read_bytes())
    save["forum"]["pending"]["kept"][0]["doubtful"] = True
    three.path.write_text(json.dumps(save))
    three.move(*QUIET)
    assert three.first.task == "ship"
