import pytest

from rftg_core import format_move

ROLL = "бросок белые 5 5 4, красные 6 2, синий 6"
ROWS = "Развитие: 1Б, 2К\nКолонизация: 1Б\nДоставка: 1С (Активация)\nДиктатор: 1Б"


def test_a_phase_a_line_is_a_layout_and_then_an_order_to_build(game):
    post = f"{ROLL}\n{ROWS}\nРазвитие: 1Б, 2К\nубираю 1Б из Н\nКолонизация: 1Б"
    game.worked_turn().move("--seat", 1, stdin=post)
    assert format_move(game.first.layout) == (
        "1: assign ship, develop white red red, settle white, ship blue, dictate white"
    )
    kept = [(order.verb, order.phase) for order in game.table.ledger.pending.kept]
    assert kept == [("build", "develop"), ("remove", None), ("build", "settle")]


@pytest.mark.parametrize(
    "post",
    [
        "бросок белые 3 6\nАктивация: Р\nР: 1Б\nД: 1Б",
        "бросок белые 3 6\nР: 1Б\nД: 1Б\nАктивация: Р",
        "бросок белые 3 6\nРаспределение:\nР: 1Б (А)\nД: 1Б",
    ],
)
def test_the_selected_phase_may_stand_anywhere(game, post):
    game.start({"pool": ["white"] * 2}, {"pool": ["white"]}).move("--seat", 1, stdin=post)
    assert game.moves[-1] == "1: assign develop, develop white, ship white"


@pytest.mark.parametrize(
    ("order", "world"),
    [
        ("торговля с коричневой", "comet-zone"),
        ("продаю с синей планеты", "gem-world"),
        ("trade blue", "gem-world"),
        ("trade from the brown world", "comet-zone"),
    ],
)
def test_a_world_is_known_by_its_color(game, order, world):
    goods = {"gem-world": ["white"], "comet-zone": ["white"]}
    game.start({"pool": ["red"], "influence": list(goods), "goods": goods}, {"pool": ["white"]})
    game.move("1: red 1 - ship", f"1: {order}", "2: white 6 - ship", "extra 6")
    assert f"1: trade red {world} white" in game.moves


def test_the_only_good_needs_no_world(game):
    goods = {"gem-world": ["white"]}
    game.start({"pool": ["red"], "influence": list(goods), "goods": goods}, {"pool": ["white"]})
    game.move("1: red 1 - ship", "1: торговля", "2: white 6 - ship", "extra 6")
    assert "1: trade red gem-world white" in game.moves


@pytest.mark.parametrize(
    "post",
    [
        "Воинская повинность - технология\nКометная зона - планета",
        "Планета: Кометная зона\nТехнология: Воинская повинность",
        "Кладу Воинскую повинность как технологию, Кометную зону как планету",
        "place Conscription as a development",
    ],
)
def test_a_start_is_chosen_by_naming_the_sides(game, post):
    game.ok("new", "--human", "A", "B")
    game.move("1: Фракция 4, родина 8, карты 7 и 55", "2: deal 5 7 17 52")
    game.move("--seat", 1, stdin=post)
    assert game.moves[-1] == "1: start conscription"


def test_a_deal_can_have_no_condition(game):
    game.ok("new", "--human", "A", "B")
    assert "no condition" in game.refused("1: If Develop is active, deal 4 8 7 55")


def test_a_finished_game_says_so_once(game):
    game.start({"pool": ["white"], "vp": 24}, {"pool": ["white"]})
    game.move("1: white 6 - ship", "2: white 6 - ship", "extra 6")
    assert game.refused("1: stock white").count("The game is over.") == 1


SCOUT = ["scout red abandon space-marines", "draw 23", "draw 24"]


@pytest.mark.parametrize(
    ("post", "moves"),
    [
        ("Исследовать красным. Сбрасываю Космодесант, д55 23 24", SCOUT),
        ("красным тянуть карту, сбросив «Космодесант»\nд55 23 24", SCOUT),
        ("Исследую К, д55 23, как планету", ["scout red", "draw 23", "place runaway-robots"]),
        ("богатство 3 кубика", ["stock white", "stock white", "stock red"]),
        ("красным взять 2Кр", ["stock red"]),
    ],
)
def test_exploring_in_a_players_words(game, post, moves):
    explorer = {"pool": ["white", "white", "red"], "developments": ["space-marines"]}
    game.start(explorer, {"pool": ["white"]})
    game.move("1: white 1 - E (act), white 1, red 1", "2: white 6 - ship", "extra 6")
    before = len(game.moves)
    game.move("--seat", 1, stdin=post)
    assert game.moves[before:][: len(moves)] == [f"1: {move}" for move in moves]


def test_line_mode_takes_a_manual_games_dice_as_they_are_posted(game):
    game.ok("new", "--human", "A", "B")
    typed = "раздача 4 8 7 55\nраздача 5 7\ndeal 5 7 17 52\n"
    told = game.ok("load", "--plain", "--lang", "ru", stdin=typed)
    assert game.moves[:2] == ["1: deal 4 old-earth 7 55", "2: deal 5 new-sparta 17 52"]
    assert "В раздаче нужны" in told
