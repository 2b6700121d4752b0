from rftg_tui.settings.preferences import Settings, load_settings
from rftg_tui.settings.storing import SettingsStore
from rftg_tui.ui.app import RftgApp
from rftg_tui.ui.screens.settings import SettingsScreen
from tests.ui.driving import click_text, press, screen_text, settle
from tests.ui.tables import app_at, table_at


async def test_the_screen_applies_and_stores_each_change():
    app = RftgApp(SettingsScreen, store_settings=SettingsStore(Settings()).store)
    async with app.run_test(size=(80, 24)) as pilot:
        await press(pilot, "enter", "A", "enter", "down", "down", "right")
        await click_text(pilot, "undo")
        await press(pilot, "d")
        assert "“d” is the key for “dictate”" in screen_text(app)
        await press(pilot, "z", "f2")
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


async def test_keys_are_reset_even_when_the_settings_cannot_be_stored(home):
    home.write_text("a file where the folder should be")
    settings = Settings(keys={"undo": "z"}, tutor=True)
    app = RftgApp(SettingsScreen, settings, store_settings=SettingsStore(Settings()).store)
    async with app.run_test(size=(80, 24)) as pilot:
        await press(pilot, "tab", "end", "enter")
        await settle(pilot)
        assert app.settings.keys == {} and "The settings apply, but" in screen_text(app)
