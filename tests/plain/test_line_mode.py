import asyncio
import io
import re
from argparse import Namespace
from itertools import repeat
from random import Random

import pytest

from rftg_core.record import Record
from rftg_tui.cli.launch import wants_lines
from rftg_tui.game.live import LiveTable
from rftg_tui.game.table import Table
from rftg_tui.plain.commands import COMMANDS, spellings
from rftg_tui.plain.console import Console
from rftg_tui.plain.game import LineGame
from rftg_tui.plain.local import play_plain
from rftg_tui.saves.autosave import SaveFile
from rftg_tui.saves.opening import open_game
from rftg_tui.session.home import HomeSitting
from rftg_tui.session.sitting import Sitting
from rftg_tui.settings.preferences import Settings
from rftg_tui.text.catalogue import LANGUAGES, Problem, words
from tests.plain.driving import (
    NAMES,
    Keyboard,
    against_bot,
    exploring,
    new_table,
    own_moves,
    played,
)


async def test_enter_alone_plays_a_whole_game_in_plain_ascii():
    table = new_table("human", "easy")
    text = await played(table, repeat(""))
    assert table.over
    assert re.fullmatch(r"[ -~\n]*", text)
    assert "Final scores:" in text


@pytest.mark.parametrize("language", LANGUAGES)
async def test_random_answers_finish_a_game_and_no_list_is_long(language):
    rng = Random(language)
    noise = [
        *(set(COMMANDS) - {"quit", "hint"}),
        "tile 7",
        "rules 3",
        "pool 2",
        "\x1b[2J",
        "9" * 5000,
        "²",
    ]
    answers = ["", "", "", "1", "1", "2", "3", "4", "5"]
    noise.sort()
    lines = iter(lambda: rng.choice(noise if rng.random() < 0.1 else answers), None)
    table = new_table("human", "normal", seed=language)
    text = await played(table, lines, language)
    assert table.over
    assert "\x1b" not in text
    assert not re.search(r"^  20\. ", text, re.MULTILINE)


async def test_an_assignment_is_built_with_an_activator_a_wild_and_dictate():
    table = against_bot("white:settle white:produce white:produce red:develop red:wild blue:wild")
    steps = ["ship", "blue on wild", "develop", "move a die", "white on produce", "develop"]
    await played(table, [*steps, "set aside white on produce as the dictator", "confirm"])
    assert own_moves(table)[1] == (
        "assign ship, develop white red red, settle white, ship blue, dictate white"
    )


async def test_a_pair_moves_together():
    table = against_bot("white:explore white:explore red:settle", influence=["executive-power"])
    steps = ["develop", "red on settle", "2", "develop", "1", "develop"]
    await played(table, [*steps, "move white on explore along with it", "1"])
    assert own_moves(table)[1] == "assign develop, develop white white red"


async def test_several_tiles_are_abandoned_one_by_one():
    table = exploring(developments=["conscription"], worlds=["spice-world", "jungle-world"])
    await played(table, ["3", "jungle world", "conscription", "2"])
    assert "scout white abandon jungle-world conscription" in own_moves(table)


async def test_typed_moves_undo_and_redo():
    table = exploring()
    text = await played(table, ["stock red", "stock white", "undo", "undo", "redo", "credits"])
    assert "No red die is there (Explore). It has 2 white." in text
    assert "Taken back: Stock with 1 white." in text
    assert "Nothing to undo." in text
    assert text.count("Vega: stocks with 1 white: +$2") == 2
    assert "Credits: $3." in text


async def test_a_long_recruit_is_asked_color_by_color_and_may_be_typed_in_russian():
    population = ["white", "white", "red", "red", "blue", "blue", "green", "yellow"]
    moves = ["1: assign produce, produce white", "table: extra ship"]
    for lines in (["none", "2 red", "1 blue", "1 green"], ["найм 2К, 1С и 1З"]):
        table = against_bot("white:produce", *moves, population=population, credits=4)
        text = await played(table, lines)
        assert "recruit red red blue green" in own_moves(table)
        assert "Chance of at least one die: Explore" in text


async def test_no_command_gives_away_a_rivals_secrets():
    commands = ["rival rigel", "stacks 2", "pool ri", "log", "tile 43", "tile 55"]
    text = await played(against_bot("white:develop"), commands)
    assert text.count("Space Port") == 1
    assert "pool. In Rigel's" not in text
    assert "world. In Rigel's construction zone." in text
    assert "Rolled:" not in text and "Selected:" not in text


async def test_a_hint_can_be_typed_back():
    typed = re.search(r"  Type: (.*)", await played(exploring(), ["hint"]))[1]
    table = exploring()
    await played(table, [typed])
    assert typed in own_moves(table)
    assert "Hints are off" in await played(exploring(), ["hint"], hints=False)


async def test_people_at_one_keyboard_see_their_tiles_only_after_the_hand_over():
    table = new_table("human", "human")
    text = await played(table, ["", "1", "status 2", "undo", "2", "", "undo"])
    first, second = text.split("Pass the keyboard to Rigel", 1)
    hand = table.state.players[1].hand
    assert all(f"Tile {number}:" not in first and f"Tile {number}:" in second for number in hand)
    assert "Taken back: Start with" in second
    assert "Nothing to undo" in second


async def test_at_a_shared_table_moves_and_chat_arrive_while_waiting():
    table, keyboard = new_table("human", "human"), Keyboard()
    live, console = LiveTable(table), Console(keyboard, words("en"))

    async def say(text):
        console.say(f"Vega says {text}")

    live.start()
    running = asyncio.create_task(
        LineGame(Sitting(live, [0]), console, commands={"say": say}).run()
    )
    keyboard.typed.put_nowait("1")
    await keyboard.sees("Waiting for Rigel.")
    keyboard.typed.put_nowait("say Hello")
    await keyboard.sees("Vega says Hello")
    table.stand_ins[1] = "easy"
    table.advance()
    await keyboard.sees("Which phase do you select?")
    console.say("Rigel says hi")
    assert keyboard.text.endswith("\nRigel says hi\nChoose (Enter for 6): ")
    keyboard.typed.put_nowait("quit")
    assert await running == "quit"
    live.stop()


async def test_a_saving_problem_is_told_once():
    problem = Problem("plain.not_saved")
    text = await played(exploring(), ["look", "1"], problem=lambda: problem)
    assert text.count("could not be saved") == 1


async def test_a_table_that_rolls_nothing_asks_for_the_dice():
    table = Table(Record(NAMES[:2]), ["human", "human"], None)
    text = await played(table, ["deal 4 old-earth 17 99", "deal 4 old-earth 17 52"])
    assert "1 to 55, not 99" in text
    assert own_moves(table) == ["deal 4 old-earth 17 52"]


def test_the_end_of_input_leaves_the_game_saved(monkeypatch, capsys):
    typed = "\ufeff1\r\n\r\n".encode() + "счёт\n".encode("cp1251")
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(typed), encoding="utf-8"))
    save = SaveFile.create(new_table("human", "easy"))
    assert wants_lines(Namespace(plain=False))
    assert play_plain(HomeSitting(save), words("en"), Settings()) == 0
    out = capsys.readouterr().out
    assert "Place 1:" in out
    assert str(save.path) in out.splitlines()[-1]
    assert own_moves(open_game(save.path).table)[3].startswith("assign")


def test_no_word_calls_two_commands():
    for t in map(words, LANGUAGES):
        for command in COMMANDS:
            for word in t(f"plain.words.{command}").replace("ё", "е").split():
                assert spellings()[word] == command
