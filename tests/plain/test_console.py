from rftg_tui.game.live import LiveTable
from rftg_tui.plain.console import Console
from rftg_tui.plain.editor import LineEditor
from rftg_tui.plain.game import LineGame
from rftg_tui.session.sitting import Sitting
from rftg_tui.text.catalogue import words
from tests.plain.driving import Script, against_bot, new_table, played


def test_long_lines_wrap_with_a_choices_indent():
    script = Script()
    Console(script, words("en"), width=24).say("  1. Explore with three white dice")
    assert script.text == "  1. Explore with three\n     white dice\n"


async def test_a_screenful_of_blank_lines_hides_one_person_from_the_next():
    script, live = Script(["", "1"]), LiveTable(new_table("human", "human"))
    live.start()
    await LineGame(Sitting(live, [0, 1]), Console(script, words("en"), height=24)).run()
    assert "\n" * 24 + "Pass the keyboard to Rigel" in script.text


async def test_the_news_and_the_log_hide_a_rivals_roll():
    text = await played(against_bot("white:develop"), ["log"])
    assert "Vega: rolls" in text and "Rigel: rolls" not in text


async def test_a_terminal_keeps_nothing_of_one_person_for_the_next():
    table, sent = new_table("human", "human"), []
    editor = LineEditor(sent.append, lambda: 80)
    # The second person presses Up and Ctrl+Y, and the input ends while their tiles are shown.
    editor.feed("\rstatus secret\rsecret\x151\r\r\x1b[A\x19")
    editor.end()
    live = LiveTable(table)
    live.start()
    await LineGame(Sitting(live, [0, 1]), Console(editor, words("en"), erase=editor.erase)).run()
    live.stop()
    first, second, left = "".join(sent).split("\x1b[2J\x1b[3J")
    assert "secret" in first and "secret" not in second
    assert second.startswith("Pass the keyboard to Rigel")
    assert f"Tile {table.state.players[1].hand[0]}:" in second
    assert left == ""
