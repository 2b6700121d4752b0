import json
from pathlib import Path

import msgspec
import pytest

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
    assert "Vega: Activator: Ship; Explore 1W; Ship 1P\n" in told
    assert "= if Develop is active, trade Comet Zone\n" in told
    assert "= if Develop is not active, consume Comet Zone\n" in told
    assert "Its condition does not hold, Vega" in three.move(*QUIET)


def test_a_dry_run_tells_the_same_and_saves_nothing(three):
    before = three.path.read_bytes()
    shown = three.move("--seat", 1, "--dry-run", LAYOUT)
    assert three.path.read_bytes() == before
    assert shown == three.move("--seat", 1, LAYOUT) + "This was a dry run: nothing is saved.\n"
    assert "is unknown" in three.refused("--seat", 1, "--dry-run", "hello")


def test_the_report_says_what_was_replaced_or_cancelled(three):
    three.move("--seat", 1, LAYOUT, "consume from the zone")
    told = three.move("--seat", 1, "trade from the zone")
    assert "Replaced by a later order, Vega: consume from the zone" in told
    assert "Cancelled, Vega: trade from the zone" in three.move("--seat", 1, "cancel ship")
    told = three.move("--seat", 1, "select explore")
    assert "the earlier layout of Vega: Activator: Ship;" in told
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
    assert warning in told if warning else "Warning" not in told


def test_a_kept_trade_is_warned_of_at_once_and_so_is_a_stock(three):
    told = three.move("--seat", 1, LAYOUT, "stock white for $3", "trade Comet Zone for $5")
    assert "It pays $2, not $3." in told
    assert "It pays $4, not $5." in told
    assert "Warning" not in three.move(*QUIET)


def test_a_late_abandonment_joins_its_scout_and_is_undone_whole(three):
    three.move("1: white 1 - explore (act), purple 1", "2: white 1 - explore", QUIET[1])
    three.move("1: scout white, d55 20", "2: scout, d55 34")
    before = three.path.read_bytes()
    assert "would be another" in three.refused("1: abandon Conscription, d55 34")
    three.move("1: abandon Conscription, d55 33")
    assert three.moves[-5:-2] == ["1: scout white abandon conscription", "1: draw 20", "1: draw 33"]
    three.ok("undo")
    assert three.path.read_bytes() == before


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
    three.ok("seat", 1, "--bot", "easy")
    three.move("2: white - produce", QUIET[1], "2: recruit", "3: recruit")
    assert (three.table.state.round, three.table.state.awaiting) == (2, [1, 2])
    three.ok("seat", 1, "--back")
    assert "Vega: the seat passes to Altair" in three.ok("seat", "vega", "--player", "Altair")
    assert "Player 1: Altair" in three.ok("post")
    assert three.run("seat", 1, "--player", "rigel").status == 1
    for _ in range(4):
        three.ok("undo")
    assert {**json.loads(three.path.read_bytes()), "seed": None} == json.loads(start)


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
    assert "  - round 1, Vega: Activator: Ship; Explore 1W; Ship 1P" in shown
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
        assert "Vega: recruits 1B" in post
        assert "Rigel: recalls 1R" in post


@pytest.mark.parametrize("is_open", [False, True])
def test_an_open_game_shows_tiles_but_no_roll(game, is_open):
    game.ok("new", "--human", "A", "B", *["--open"] * is_open)
    game.move("1: deal 4 8 7 55", "2: deal 5 7 17 52")
    assert ("Gem World" in game.ok("post")) == is_open
    game.move("1: start conscription", "2: start 17")
    pools = ["roll " + " ".join(f"{c} 1" for c in p.pool) for p in game.table.state.players]
    game.move(f"1: {pools[0]}", "1: select explore", f"2: {pools[1]}")
    assert "xplore" not in (game.ok("post") + game.ok("post", "--awaited"))
    told = game.move("2: select explore", "extra 1", "1: scout white, d55 20")
    assert ("Private message due" in told) != is_open
    assert ("Galactic Recycling" in game.ok("post", "--awaited")) == is_open
    game.move("1: place as a world", "1: stock with the rest", "2: all stock")
    assert ("Alien Robot Scout Ship" in game.ok("post", "--stage", "result")) == is_open
    for _ in range(4):
        game.ok("undo")
    assert game.table.ledger.open == is_open


@pytest.mark.parametrize("is_open", [True, False])
def test_the_report_of_an_open_game_names_a_tile_that_a_kept_order_drew(game, is_open):
    game.ok("new", "--human", "A", "B", *["--open"] * is_open)
    game.move("2: deal 5 7 17 52")
    assert ("Jungle World" in game.move("1: deal 4 8 7 55")) == is_open


@pytest.mark.parametrize("name", [":smile:", "$$x$$", "$x$", "a:+1:"])
def test_emoji_codes_and_formulas_in_a_name_stay_text(game, name):
    game.start({**SHIPPER, "name": name}, *RIVALS)
    post = game.ok("post", "--format", "markdown")
    assert name not in post
    assert name in post.replace("\\", "").replace("\u2060", "")


def test_the_reveal_repeats_the_last_rounds_recruits(played):
    played.move("1: white 1 - ship (act), red 1, purple 1, blue 1, blue 1")
    assert "Vega: recruits 1R, 1P, 2B" in played.ok("post", "--round", 2, "--stage", "reveal")


def test_a_report_has_no_secret_of_another_seat(three):
    three.move("1: white 1 - explore (act), purple 1", "1: scout white, d55 20")
    assert "Galactic Recycling" not in three.move(*QUIET)


def test_an_entry_is_not_made_again_in_another_round(played):
    told = played.ok("amend", 4, "--drop")
    assert "It was entered in round 2, and the game is now in round 1." in told


def test_an_amount_may_count_a_bonus_or_not(game):
    trader = {**SHIPPER, "influence": [*SHIPPER["influence"], "export-duties"]}
    game.start(trader, *RIVALS).move(f"1: {LAYOUT}", *QUIET)
    told = [game.move("--dry-run", f"trade the zone for ${amount}") for amount in (4, 5, 6)]
    assert ["It pays $5" in each for each in told] == [False, False, True]


def test_a_late_abandonment_with_automatic_dice_draws_its_tile(game):
    explorer = {**SHIPPER, "pool": ["white"]}
    scenario = {"position": {"players": [explorer, *RIVALS]}, "seed": "1", "moves": []}
    game.path.write_text(json.dumps(scenario))
    game.move("1: white - explore", "2: white - ship", "3: white - ship", "1: scout")
    first = game.first.hand
    game.move("1: abandon Conscription")
    assert (game.first.hand[:1], len(game.first.hand), game.first.developments) == (first, 2, ())


def test_a_bot_that_comes_after_the_recruiting_plays_the_next_round(three):
    three.move(f"1: {LAYOUT}", *QUIET, "1: trade the zone", "1: recruit")
    three.ok("seat", 1, "--bot", "easy", "--rounds", 1)
    three.move("2: recruit", "3: recruit")
    assert (three.table.state.round, three.table.state.awaiting) == (2, [1, 2])


def test_a_player_may_post_for_the_round_after_the_bots_last(three):
    three.ok("seat", 1, "--bot", "easy", "--rounds", 1)
    three.move(*QUIET, "2: recruit")
    roll = " ".join(f"{color} 1" for color in three.first.pool)
    assert "Kept for later in round 2" in three.move(f"1: roll {roll}")


def test_a_long_line_is_left_out_only_if_it_is_talk(three):
    talk = "It rained all week. " * 60
    assert "Left out" in three.move("--seat", 1, "--skip-prose", talk, LAYOUT)
    assert "at most" in three.refused("--seat", 1, "--skip-prose", f"{talk}Stock.", LAYOUT)


def test_a_stored_ledger_of_the_second_format_opens_whole(game):
    stored = Path(__file__).parent / "fixtures" / "open-game-2.json"
    game.path.write_bytes(stored.read_bytes())
    ledger = game.table.ledger
    assert (
        msgspec.json.decode(msgspec.json.encode(ledger)) == json.loads(stored.read_bytes())["forum"]
    )
    assert ledger.open
    assert [bot.level for bot in ledger.pending.stand_ins] == ["easy"]
    assert [len(order.when) for order in ledger.pending.kept] == [1, 1]
    assert any(entry.rewrote for entry in ledger.entries)
