import pytest

from rftg_tui.settings.preferences import Settings, language_of, load_settings, save_settings
from rftg_tui.text.catalogue import words
from rftg_tui.ui.app import RftgApp
from rftg_tui.ui.screens.settings import SettingsScreen
from tests.ui.driving import click_text, press, screen_text, settle
from tests.ui.tables import app_at, table_at

RELEASE_1 = """\
name = "Вега"
language = "ru"
theme = "colorblind"
symbols = "ascii"
pace = "fast"
confirm_forced = true

[keys]
undo = "z"
"""
EXPECTED = Settings("Вега", "ru", "colorblind", "ascii", "fast", True, {"undo": "z"})


def loaded(home, data):
    home.mkdir(exist_ok=True)
    (home / "settings.toml").write_bytes(data)
    settings, problems = load_settings()
    return settings, "\n".join(problem.describe(words("en")) for problem in problems)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1251"])
def test_the_first_format_opens_however_it_was_saved(home, encoding):
    assert loaded(home, RELEASE_1.replace("\n", "\r\n").encode(encoding)) == (EXPECTED, "")


@pytest.mark.parametrize(
    ("line", "named"),
    [
        ('them = "dark"', "Did you mean “theme”"),
        ('theme = "neon"', "dark, light, colorblind, mono"),
        ("theme = dark", "line 2 is not TOML"),
        ("name = 7", "“name” must be text"),
        ("confirm_forced = [1]", "false, true"),
        ('keys = {undo = "d"}', "already does something else"),
        ('keys = {undoo = "z"}', "Did you mean “undo”"),
        ('keys = {undo = "hyper+x"}', "not a key"),
        ("x = " + "[" * 5000, "line 2 is not TOML"),
    ],
)
def test_a_bad_entry_is_named_and_the_rest_applies(home, line, named):
    settings, said = loaded(home, f'pace = "fast"\n{line}\n'.encode())
    assert settings == Settings(pace="fast")
    assert named in said and "settings.toml" in said


def test_storing_keeps_comments(home):
    loaded(home, b"# mine\n" + RELEASE_1.encode())
    save_settings(Settings(theme="light"))
    assert load_settings() == (Settings(theme="light"), [])
    assert "# mine" in (home / "settings.toml").read_text()


def test_the_language_comes_from_the_settings_and_then_the_locale():
    assert language_of(Settings(), {"LANG": "ru_RU.UTF-8"}) == "ru"
    assert language_of(Settings(), {"LC_ALL": "de_DE", "LANG": "ru_RU"}) == "en"
    assert language_of(Settings(language="en"), {"LANG": "ru_RU.UTF-8"}) == "en"


async def test_the_screen_applies_and_stores_each_change():
    app = RftgApp(SettingsScreen, store_settings=save_settings)
    async with app.run_test(size=(80, 24)) as pilot:
        await press(pilot, "enter", "A", "enter", "down", "down", "right")
        await click_text(pilot, "undo")
        await press(pilot, "d", "z", "f2")
        assert "Настройки" in screen_text(app) and app.active_theme.name == "light"
    assert load_settings() == (Settings("A", "ru", "light", keys={"undo": "z"}), [])


async def test_the_language_switches_mid_decision_through_the_palette():
    app = app_at(table_at("assign"))
    async with app.run_test(size=(80, 24)) as pilot:
        await press(pilot, "4")
        layout = app.screen.prompt.draft.layout
        await press(pilot, "ctrl+p", *"language", "enter")
        await settle(pilot)
        assert "Активный Пул" in screen_text(app) and app.screen.prompt.draft.layout == layout
