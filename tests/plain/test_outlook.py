"""What line mode says of the end and of yields, and the questions that it spares."""

from rftg_core import parse_move
from rftg_tui.settings.preferences import Settings
from tests.plain.driving import against_bot, exploring, own_moves, played

GOODS = {
    "influence": ["gem-world", "jungle-world"],
    "goods": {"gem-world": ["blue"], "jungle-world": ["green"]},
}
TO_MANAGE = ("1: assign develop, develop white", "table: extra ship")


def shipping(**vega):
    moves = ["1: assign ship, ship white white", "table: extra ship"]
    return against_bot("white:ship white:ship", *moves, **GOODS, **vega)


async def test_the_last_round_is_foretold_before_the_dice_are_committed_and_then_announced():
    table = against_bot("white:ship white:ship", vp=21, **GOODS)
    text = await played(table, [])
    foretold = text.partition("Which phase do you select?")[0]
    assert "the last round, though it is unlikely: 3 VP are left in the pool." in foretold
    assert "last round" not in await played(against_bot("white:ship"), [])
    text = await played(shipping(vp=22), ["consume white gem-world blue"])
    assert text.count("This is the last round: the VP pool is empty.") == 1


async def test_bonuses_tell_their_worth_on_tiles_on_stacks_and_for_rivals():
    rigel = {"influence": ["galactic-bankers", "public-works"]}
    table = against_bot("white:ship", rigel=rigel, developments=["mining-league"], **GOODS)
    text = await played(table, ["rivals", "influence rigel"])
    assert "needs 6 dice. Its bonus would be worth 0 VP now." in text
    assert "Bonuses: Galactic Bankers 2." in text
    assert "Its bonus is worth 2 VP now." in text


async def test_yields_stop_at_the_cap():
    text = await played(against_bot("white:ship white:ship", credits=6, **GOODS), [])
    assert "Ship: 2 dice; $4, or 4 VP; $4 lost over the cap" in text


async def test_ship_and_produce_are_answered_at_once():
    table = shipping(credits=6)
    text = await played(table, ["trade all"])
    assert "Trade all: +$4 ($4 lost over the cap)" in text and "Consume all: +4 VP" in text
    assert [move.split()[0] for move in own_moves(table)[2:4]] == ["trade", "trade"]
    moves = ["1: assign produce, produce blue green", "table: extra ship"]
    table = against_bot("blue:produce green:produce", *moves, influence=GOODS["influence"])
    await played(table, ["produce all"])
    assert set(own_moves(table)[2:4]) == {"produce blue gem-world", "produce green jungle-world"}


async def test_a_recall_is_offered_only_if_there_is_one():
    population = {"population": ["red", "blue"]}
    assert "recall" not in await played(against_bot("white:ship", *TO_MANAGE, **population), [])
    text = await played(against_bot("white:ship", *TO_MANAGE, **population, **GOODS), [])
    assert "Recruit, or recall a die first?" in text


async def test_the_last_manage_is_asked_only_in_a_tie_and_without_odds():
    def last(rival_vp):
        rigel = {"vp": rival_vp, "credits": 2}
        return against_bot("white:ship", *TO_MANAGE, vp=10, rigel=rigel, **GOODS)

    tied = await played(last(16), [])
    assert "recall a die first?" in tied and "Chance of" not in tied
    assert "Final scores:" in await played(last(17), [])


async def test_a_setting_skips_a_manage_with_only_recalls():
    table = against_bot("white:ship", *TO_MANAGE, **GOODS)
    text = await played(table, [], settings=Settings(skip_recall=True))
    assert "recall" not in text and table.state.round == 2


async def test_a_stand_ins_moves_are_told_as_a_bots():
    table = exploring()
    table.stand_ins[0] = "normal"
    table.play(parse_move("1: stock white"))
    table.stand_ins.clear()
    text = await played(table, ["stock white"])
    assert text.count("Vega: stocks with 1 white: +$2\n") == 1
    assert text.count("Vega: stocks with 1 white: +$2 (played by a bot)\n") == 1
