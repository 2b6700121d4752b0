"""Keys, dialogs, lists and text fields, which every screen shares."""

import pytest
from textual import events
from textual._xterm_parser import XTermParser
from textual.color import Color
from textual.widgets import Input

from rftg_tui.ui.render.rows import Span
from rftg_tui.ui.screens.base import BaseScreen
from rftg_tui.ui.screens.dialogs import AskScreen, ChooseScreen, PageScreen
from rftg_tui.ui.screens.menu import MenuScreen
from rftg_tui.ui.screens.settings import SettingsScreen
from rftg_tui.ui.screens.tiles import TilesScreen
from rftg_tui.ui.widgets.lists import Item, RowList
from rftg_tui.ui.widgets.tables import RowTable, TableColumn, TableRow
from rftg_tui.ui.widgets.text import Panel
from tests.ui.driving import (
    burst,
    click_at,
    click_text,
    drag,
    place_of,
    press,
    screen_text,
    settle,
    showing,
)

MARKUP = "[b]x[/] [@click=app.quit]y [/"


async def opened(pilot, dialog):
    """The list to which the dialog's answer will be added."""
    answers = []
    pilot.app.push_screen(dialog, answers.append)
    await settle(pilot)
    return answers


async def send(pilot, sequence):
    for event in XTermParser().feed(sequence):
        pilot.app.post_message(event)
    await settle(pilot)


async def test_ctrl_keys_are_bound_and_work_under_the_kitty_protocol_on_a_russian_layout():
    control, ctrl_ef, ctrl_short_i = "\x1b[57442;5u", "\x1b[1092;5u", "\x1b[1081;5u"
    async with showing(SettingsScreen) as pilot:
        app = pilot.app
        await click_text(pilot, "language")
        await send(pilot, control)
        assert "not a key" not in screen_text(app)
        await send(pilot, ctrl_ef)
        assert app.settings.keys == {"language": "ctrl+a"}
        await send(pilot, control + ctrl_ef)
        assert app.t.language == "ru"
        await send(pilot, control + ctrl_short_i)
        assert app._exit


@pytest.mark.parametrize("key", ["t", "T", "е", "Е"])
async def test_a_letter_works_with_caps_lock_and_on_a_russian_layout(key):
    async with showing(MenuScreen) as pilot:
        await press(pilot, key)
        assert isinstance(pilot.app.screen, TilesScreen)


async def test_a_window_that_is_too_small_says_so_and_takes_no_keys():
    async with showing(MenuScreen, size=(39, 20)) as pilot:
        await press(pilot, "t")
        assert isinstance(pilot.app.screen, MenuScreen) and "39×20" in screen_text(pilot.app)
        await pilot.resize_terminal(80, 24)
        await settle(pilot)
        assert "New game" in screen_text(pilot.app)


async def test_a_chosen_key_wins_over_a_fixed_one():
    async with showing(MenuScreen, keys={"language": "p"}) as pilot:
        await press(pilot, "p")
        assert isinstance(pilot.app.screen, MenuScreen) and pilot.app.t.language == "ru"


async def test_a_dialog_leaves_the_screen_in_view_and_closes_on_a_click_outside():
    async with showing(MenuScreen) as pilot:
        answers = await opened(pilot, ChooseScreen("Sure?", "", ["no", "yes"]))
        assert "Unofficial fan project" in screen_text(pilot.app)
        await press(pilot, "n", "f2")
        assert "Неофициальный проект" in screen_text(pilot.app) and not answers
        await click_at(pilot, 0, 0)
        assert answers == [None] and isinstance(pilot.app.screen, MenuScreen)


async def test_keys_that_arrive_together_act_in_their_order():
    async with showing(MenuScreen) as pilot:
        chosen = await opened(pilot, ChooseScreen("", "", ["a", "b", "c"]))
        await burst(pilot, "down", "down", "enter")
        typed = await opened(pilot, AskScreen("", "", "old"))
        await burst(pilot, *"bcx", "backspace", "home", "a", "end", "d", "enter")
        await burst(pilot, "ctrl+p", *"angua", "home", "l", "enter")
        assert (chosen, typed, pilot.app.t.language) == ([2], ["abcd"], "ru")


@pytest.mark.parametrize(
    ("key", "row", "screens", "saves"),
    [
        ("l", " 2. ", ["TutorialScreen", "LessonScreen"], 0),
        ("l", "irst game", ["LocalTableScreen"], 1),
        ("o", "undo", ["SettingsScreen", "KeyDialog"], 0),
    ],
)
async def test_two_clicks_that_arrive_together_open_a_row_once(home, key, row, screens, saves):
    async with showing(MenuScreen) as pilot:
        await press(pilot, key)
        x, y = place_of(pilot.app, row)
        for kind in (events.MouseDown, events.MouseUp) * 2:
            pilot.app.post_message(kind(None, x, y, 0, 0, 1, False, False, False, x, y))
        await burst(pilot)
        assert [type(screen).__name__ for screen in pilot.app.screen_stack[2:]] == screens
    assert len(list(home.glob("saves/*.json"))) == saves


async def test_a_paste_keeps_all_its_lines_as_far_as_there_is_room():
    async with showing(MenuScreen) as pilot:
        await opened(pilot, AskScreen("", "", limit=12))
        pilot.app.post_message(events.Paste("one\r\n\x1btwo\n" + "q" * 5000))
        await settle(pilot)
        assert pilot.app.screen.query_one(Input).value == "one ?two qqq"


async def test_users_text_is_never_markup():
    async with showing(MenuScreen) as pilot:
        await opened(pilot, ChooseScreen(MARKUP, MARKUP, [MARKUP]))
        pilot.app.tell(MARKUP)
        await settle(pilot)
        await settle(pilot)
        assert screen_text(pilot.app).count(MARKUP) == 4


async def test_ctrl_c_copies_a_selection_and_otherwise_quits():
    async with showing(MenuScreen) as pilot:
        app = pilot.app
        await opened(pilot, PageScreen("", lambda _: [[Span("code "), Span("AB-12 ok", "warn")]]))
        await click_text(pilot, "scroll")
        x, y = place_of(app, "AB-12")
        await drag(pilot, (x, y), (x + 4, y))
        assert "^c copy" in screen_text(app)
        await press(pilot, "ctrl+c")
        assert (app.clipboard, app._exit) == ("AB-12", False)
        await press(pilot, "ctrl+c")
        assert app._exit


@pytest.mark.parametrize("key", ["ctrl+c", "ctrl+q"])
async def test_a_screen_can_hold_back_the_exit(key):
    class Unsaved(BaseScreen):
        def may_exit(self):
            return False

    async with showing(Unsaved) as pilot:
        await opened(pilot, AskScreen("", ""))
        await press(pilot, key)
        assert not pilot.app._exit


async def test_a_warning_outlasts_the_next_key_and_a_remark_does_not():
    async with showing(MenuScreen) as pilot:
        pilot.app.tell("a remark")
        await settle(pilot)
        assert "a remark" in screen_text(pilot.app)
        await press(pilot, "down", "up")
        assert "a remark" not in screen_text(pilot.app)
        pilot.app.tell("a long warning " * 200, "warning")
        await press(pilot, "down", "up")
        assert "a long warning" in screen_text(pilot.app)


async def test_only_the_panel_in_focus_is_lit():
    async with showing(SettingsScreen) as pilot:
        for lit in ([True, False], [False, True]):
            accent = Color.parse(pilot.app.current_theme.accent)
            panels = pilot.app.screen.query(Panel)
            assert [panel.styles.border_top[1] == accent for panel in panels] == lit
            await press(pilot, "tab")


async def test_a_scrollbar_is_dragged_by_the_mouse():
    async with showing(TilesScreen) as pilot:
        tiles = pilot.app.screen.query_one(RowList)
        bar = tiles.vertical_scrollbar.region
        await drag(pilot, (bar.x, bar.y), (bar.x, bar.bottom))
        assert tiles.scroll_target_y == tiles.max_scroll_y > 0


@pytest.mark.parametrize("kind", ["list", "table"])
async def test_the_cursor_stays_with_its_item_when_others_come_and_go(kind):
    names = ["a", "b", "c"]

    class Changing(BaseScreen):
        def body(self):
            self.rows = (
                RowList(lambda _: [Item([Span(name)], name) for name in names])
                if kind == "list"
                else RowTable(
                    lambda: [TableColumn("")], lambda: [TableRow([[Span(n)]], n) for n in names]
                )
            )
            yield self.rows

    async with showing(Changing) as pilot:
        screen = pilot.app.screen
        await press(pilot, "down")
        for names[:], key in ((["x", "y", "a", "b"], "b"), (["x", "y"], "y"), ([], None)):
            screen.redraw()
            await settle(pilot)
            assert screen.rows.key == key


async def test_escape_and_a_letter_that_arrive_together_are_two_keys():
    async with showing(MenuScreen) as pilot:
        await press(pilot, "r")
        pilot.app.post_message(events.Key("alt+t", "t"))
        await burst(pilot)
        assert [type(screen).__name__ for screen in pilot.app.screen_stack[1:]] == [
            "MenuScreen",
            "TilesScreen",
        ]


async def test_a_screen_that_was_covered_takes_up_a_new_theme():
    async with showing(MenuScreen) as pilot:
        dark = pilot.app.screen.query_one("#menu").styles.background
        await press(pilot, "o", "down", "down", "right", "escape")
        light = pilot.app.screen.query_one("#menu").styles.background
    assert dark.brightness < 0.5 < light.brightness
