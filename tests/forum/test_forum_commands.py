import json
import re
import unicodedata
from pathlib import Path

import pytest

from rftg_core.tiles import SQUARES, TILES

LATER = "Убираю 1Б из Н\nторговля Потерянная колония\nБеру из Н 2К, 2С и 1Б\n"


def test_the_worked_turn_as_a_player_posts_it(game, layout):
    game.worked_turn().move("--seat", "Vega", stdin=layout)
    assert "--round 5 --stage reveal" in game.others_assign()
    reveal = game.ok("post", "--lang", "ru")
    assert "Активны: Развитие, Колонизация, Производство, Доставка." in reveal
    assert "Недоступно: Исследование." in reveal
    assert "Возвращаются в АП: белый (Диктатор)" in reveal

    post = """1. Исследование - мимо
    2. Развитие. Изучаю технологию "Космодесант". Убираю 1Б из Н
    3. Колонизация. Осваиваю планету "кометная зона"
    5. Доставка с синей планеты, торговля"""
    assert "--round 5 --stage result" in game.move("--seat", 1, stdin=post)
    result = game.ok("post", "--lang", "ru")
    assert "Космодесант (Т3), Кометная зона (П3, коричневая) с Продуктом (коричневый)" in result
    assert "5 белых, 2 красных, 2 синих. АП: 1 белый, 1 красный. Богатство: 5Кр. ОП: 0" in result
    assert result.endswith("Свободных ОП: 60\n")

    game.move("Беру из Н 2К, 2С и 1Б")
    assert game.first.pool == ("white", "white", "red", "red", "red", "blue", "blue")
    assert game.ok("post", "--lang", "ru", "--round", 5, "--stage", "reveal") == reveal
    assert game.ok("post", "--lang", "ru", "--round", 5) == result


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp1251"])
def test_a_post_in_any_encoding(game, layout, encoding):
    game.worked_turn().move("--seat", 1, stdin=layout.replace("\n", "\r\n").encode(encoding))
    assert (
        game.moves[1]
        == "1: assign ship, develop white red red, settle white, ship blue, dictate white"
    )


def test_a_refusal_names_the_line_the_cause_and_what_is_legal(game):
    told = game.worked_turn(10).refused(
        "1: remove population white", "1: trade blue gem-world blue"
    )
    assert "Line 2: trade blue gem-world blue" in told
    assert "Gem World" in told
    assert "trade the blue good from Earth's Lost Colony with blue (+$3)" in told


def test_a_wrong_version_of_a_move_with_no_alternative_is_refused(game):
    told = game.worked_turn(10).refused("1: build white red")
    assert "build 1 white, 2 red" in told
    assert "remove" not in told


def test_each_kept_line_is_listed_once(game, layout):
    post = f"{layout}призыв 2Б с планет\nнайм 5Б\n"
    assert game.worked_turn().move("--seat", 1, stdin=post).count("Kept") == 2


def test_a_second_roll_must_show_the_same_faces(game, layout):
    game.worked_turn().move("--seat", 1, stdin=layout)
    told = game.refused("--seat", 1, stdin=layout.replace("Белый К", "Белый Д"))
    assert "recorded roll" in told
    game.move("--seat", 1, stdin=layout.replace("Красный * - Р", "Красный * - К"))
    assert game.first.layout.under("settle") == ("white", "red")
    game.others_assign()
    assert "has its roll already" in game.refused("2: roll white 6")


def test_every_unread_line_is_refused_until_the_game_master_calls_it_talk(game, layout):
    post = f"Всем привет!\n{layout}[quote]\nнайм 1Б\n[/quote]\nСтроителей всех домой"
    told = game.worked_turn().refused("--seat", 1, stdin=post)
    assert re.findall(r"Line (\d+)", told) == ["1", "8", "9", "10", "11"]
    assert "Line 11" in game.refused("--seat", 1, "--talk", "1,8-10", stdin=post)
    told = game.move("--seat", 1, "--talk", "1, 8-10", "--talk", 11, stdin=post)
    for line in ("1: Всем привет!", "9: найм 1Б", "11: Строителей всех домой"):
        assert f"Not read, line {line}" in told
    assert "Kept" not in told
    assert "No move changes" in game.ok("amend", 1, "--talk", "1,8-11", stdin=post)


@pytest.mark.parametrize("talk", ["0", "x", "3-2", "-1", "1-", "99"])
def test_talk_takes_the_numbers_of_lines(game, layout, talk):
    assert "line" in game.worked_turn().refused("--seat", 1, f"--talk={talk}", stdin=layout)


def test_a_post_is_read_from_a_file(game, layout, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    game.worked_turn()
    assert "post.txt: " in game.refused("--seat", 1, "post.txt")
    assert "folder" in game.refused("--seat", 1, tmp_path)
    Path("post.txt").write_bytes(layout.encode("cp1251"))
    game.move("--seat", 1, "post.txt")
    assert game.first.layout.selected == "ship"


def test_the_last_to_post_cannot_use_a_refusal_to_see_the_reveal(game, layout):
    game.worked_turn().others_assign()
    told = game.move("--seat", 1, stdin=layout + LATER.replace("Потерянная колония", "Космопорт"))
    assert "proved illegal, so you are asked again: торговля Космопорт" in told
    assert game.first.task == "ship"


def test_orders_for_a_round_come_after_its_layout(game):
    assert "layout for round 5 is not in" in game.worked_turn().refused("1: призыв 1Б с планет")


def test_a_later_order_replaces_all_that_was_kept_for_its_step(game, layout):
    game.worked_turn().move("--seat", 1, stdin=f"{layout}{LATER}призыв 1Кор")
    assert game.move("--seat", 1, "найм 5Б").count("Replaced by this post") == 2
    kept = game.table.ledger.pending.kept
    assert [order.verb for order in kept] == ["remove", "trade", "recruit"]


def test_a_post_cannot_give_another_seats_orders(game):
    assert "Rigel" in game.worked_turn().refused("--seat", 1, "2: roll white 1")
    assert "Whose" in game.refused("roll white 1")
    assert "1 to 5" in game.refused("--seat", 6, "roll white 1")


def test_a_whole_round_is_kept_and_played_as_its_steps_open(game, layout):
    assert game.worked_turn().move("--seat", 1, stdin=layout + LATER).count("Kept") == 3
    game.others_assign()
    assert (game.table.state.round, len(game.first.pool)) == (6, 7)
    assert not game.table.ledger.pending.kept


def test_a_round_posted_again_replaces_the_first(game, layout):
    game.worked_turn().move("--seat", 1, stdin=layout + LATER)
    game.move("--seat", 1, stdin=layout + LATER.replace("2К, 2С и 1Б", "5Б"))
    assert "Lapsed" not in game.others_assign()
    assert "1: recruit white white white white white" in game.moves


def test_a_kept_order_that_proves_illegal_is_reported_and_asked_again(game, layout):
    game.worked_turn().move(
        "--seat", 1, stdin=layout + LATER.replace("Потерянная колония", "Космопорт")
    )
    told = game.others_assign()
    assert "proved illegal, so you are asked again: торговля Космопорт" in told
    assert game.first.task == "ship"
    game.move("trade earth")
    assert game.table.state.round == 6


def test_an_illegal_kept_recall_does_not_let_the_round_end(game, layout):
    game.worked_turn().move("--seat", 1, stdin=layout + LATER + "призыв 1Ж")
    assert "Dropped with it" in game.others_assign()
    assert game.first.task == "manage"


@pytest.mark.parametrize("posts_last", [False, True])
def test_an_order_with_no_use_lapses_with_its_round(game, layout, posts_last):
    game.worked_turn()
    steps = [
        lambda: game.move("--seat", 1, stdin=f"{layout}богатство 1Б\n{LATER}"),
        game.others_assign,
    ]
    told = [step() for step in steps[:: -1 if posts_last else 1]]
    assert "Lapsed with no use in round 5: богатство 1Б" in told[1]
    assert not game.table.ledger.pending.kept


@pytest.mark.parametrize("post", ["найм 5Б\nпризыв 1Кор", "призыв 1Кор с Кометной зоны, найм 5Б"])
def test_recruit_and_recall_come_in_either_order(game, post):
    game.worked_turn(14).move("--seat", 1, stdin=post)
    assert game.first.pool == ("white",) * 6 + ("red", "brown")


WAITING = {"name": "A", "pool": ["white"], "worlds": ["comet-zone"], "settlers": ["red"]}
IDLE = {"name": "B", "pool": ["white"], "developments": ["space-marines"], "developers": ["red"]}
QUIET_ROUND = ("1: white 5 - produce", "2: white 5 - produce", "extra 5")


def test_recruit_is_asked_while_a_recall_is_possible_and_may_come_with_the_next_roll(game):
    game.start(WAITING, IDLE).move(*QUIET_ROUND)
    assert game.table.state.awaiting == [0, 1]
    assert '"Next round:"' in game.refused("--seat", "a", "найм", "белый 6 - Д")
    assert "round 2" in game.move("--seat", "a", "найм", "Следующий раунд:", "белый 6 - Д")
    assert "recorded roll" in game.refused("1: Раунд 2: белый 1 - И")
    game.move("2: recruit")
    assert (game.table.state.round, game.first.layout.selected) == (2, "ship")


def test_a_scout_and_its_roll_wait_for_the_tile_to_be_placed(game):
    game.start({"name": "A", "pool": ["white", "red"]}, IDLE)
    post = "белый 1 - И, красный 1 - И\nразведка белым, д55 7\nбогатство красным"
    game.move("--seat", 1, stdin=post)
    assert "post --due" in game.move("2: white 5 - produce", "table: extra 5")
    assert "Gem World" in game.ok("post", "--seat", "A")
    assert "Gem World" not in game.ok("post") + game.ok("post", "--seat", "B")
    assert "not asking" in game.refused("1: д55 8")
    game.move("кладу как планету")
    assert game.moves[-3:-1] == ["1: place gem-world", "1: stock red"]


@pytest.fixture
def twice(game):
    """`build white` was played unasked in Develop, and is one of two choices in Settle."""
    cheap = {s.side: s.id for s in SQUARES.values() if s.number and s.cost == 1 and not s.powers}
    development = next(s.id for s in SQUARES.values() if s.number and s.cost == 1 and s.reassigns)
    stacks = {"developments": [development], "worlds": [cheap["world"]]}
    game.start({"name": "A", "pool": ["white", "white", "red"], **stacks}, IDLE)
    game.move("1: white 3 - D (activator), white 4 - Se, red 3 - Se", "2: W 4 - Se", "extra 3")
    assert (game.moves[-1], game.first.task) == ("1: build white", "build")
    return game


@pytest.mark.parametrize("choice", ["white", "red"])
def test_an_unasked_move_written_later_is_not_taken_for_the_next(twice, choice):
    assert "Already played" in twice.move("1: build white")
    twice.move(f"1: build {choice}")
    assert [m for m in twice.moves if "build" in m] == ["1: build white", f"1: build {choice}"]


def test_a_build_that_names_its_phase_is_not_taken_for_an_unasked_one(twice):
    twice.move("--seat", 1, "settle white")
    assert twice.moves.count("1: build white") == 2


def test_an_unasked_recruit_written_after_its_round_is_not_kept_for_the_next(game):
    game.start(
        {"name": "A", "pool": ["white"], "population": ["red"]}, {"name": "B", "pool": ["white"]}
    )
    game.move(*QUIET_ROUND)
    assert "no longer be changed" in game.refused("1: recruit blue")
    assert "Already played" in game.move("1: recruit red")
    assert not game.table.ledger.pending.kept


def test_undo_takes_back_each_entry_with_its_kept_orders(game, layout):
    game.worked_turn().move("2: roll white 1")
    saves = [game.path.read_bytes()]
    game.move("--seat", 1, stdin=layout + LATER)
    saves.append(game.path.read_bytes())
    game.others_assign()
    for save in reversed(saves):
        game.ok("undo")
        assert game.path.read_bytes() == save
    game.ok("undo")
    assert "nothing to undo" in game.run("undo").err


def test_undo_takes_back_a_decision_that_came_by_other_means(game):
    game.worked_turn(13).ok("undo")
    assert game.moves[-1] == "1: build white red red"


def test_new_rolls_only_for_bots_in_a_manual_game(game):
    game.ok("new", "--bot", "easy", "--human", "Вега", "--dice", "manual", "--seed", 3)
    assert [move.split()[:2] for move in game.moves] == [["1:", "deal"]]
    assert "bot" in game.refused("1: start conscription")
    game.move("раздача 9 9 7 7")
    assert game.table.state.players[1].task == "start"
    assert game.run("new", "--human", "A", "B").status == 1


def test_an_even_draw_asks_for_another_roll(game):
    game.ok("new", "--human", "A", "B", "--draw", "bag")
    assert "roll again" in game.refused("1: deal 1 1 7 7")


def test_with_automatic_dice_a_roll_is_private_and_cannot_be_typed(game):
    game.ok("new", "--human", "A", "B", "--dice", "auto", "--seed", 3)
    for player in game.table.state.players:
        told = game.move("--seat", player.name, "start", TILES[player.hand[0]][0].id)
    assert "post --due" in told
    assert "Roll:" in game.ok("post", "--seat", 1)
    assert "Roll:" not in game.ok("post")
    assert "recorded roll" in game.refused("1: roll yellow 1")


def test_posts_keep_covered_tiles_secret(game):
    game.start({**WAITING, "worlds": ["comet-zone", "gem-world"]}, IDLE).move(*QUIET_ROUND)
    public = game.ok("post")
    assert "Comet Zone (W3, brown); on it red (1 of 3); 1 more under it" in public
    assert "Gem World" not in public + game.ok("post", "--seat", 2)
    assert "Gem World" in game.ok("post", "--seat", 1, "--round", 1, "--stage", "result")
    assert "No such post" in game.run("post", "--round", 2).err


NAMES = ["[b]*x*[/b]<i>", "_x_ `y` ~~z~~", "$$x$$", ":smile:", "# x", "@all", "&lt;", "www.a.io"]


@pytest.mark.parametrize("form", ["text", "bbcode", "markdown"])
@pytest.mark.parametrize("name", NAMES)
def test_a_name_is_no_markup_in_any_format(game, form, name):
    game.start({**WAITING, "name": name}, IDLE).move(*QUIET_ROUND)
    post = game.ok("post", "--due", "--format", form).split("\n", 1)[1]
    sent = re.sub("----- .* -----", "", post)
    assert name not in sent
    assert name in unicodedata.normalize("NFKC", sent)
    assert "\\" not in sent
    assert "Credits: $1" in sent


def test_the_format_is_chosen_once_for_a_game(game):
    game.ok("new", "--human", "A", "B", "--format", "bbcode")
    assert "[b]Your post is entered.[/b]" in game.move("1: deal 4 8 7 55")
    game.ok("undo")
    assert game.ok("post", "--format", "markdown").startswith("**Round")
    assert game.ok("post").startswith("[b]Round")
    game.ok("post", "--format", "text", "--save")
    assert game.ok("post").startswith("Round")


def test_a_stored_ledger_still_plays_and_a_spoiled_one_is_named(game):
    stored = (Path(__file__).parent / "fixtures" / "kept-orders-1.json").read_text(encoding="utf-8")
    game.path.write_text(stored, encoding="utf-8")
    game.others_assign()
    assert game.table.state.round == 6

    spoiled = json.loads(stored)
    spoiled["forum"]["pending"]["kept"][0]["tiles"] = [["no-such-tile"]]
    game.path.write_text(json.dumps(spoiled))
    assert "forum" in game.refused("2: roll white 1")
