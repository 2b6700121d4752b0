import pytest
from msgspec import structs

from rftg_tui.settings import keys
from rftg_tui.settings.preferences import Settings, language_of, load_settings
from rftg_tui.settings.storing import SettingsStore
from rftg_tui.text.catalogue import Problem, words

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


def stored(home, meanwhile, **changes):
    """The file after the program changes some settings, given what it has become meanwhile."""
    settings, _ = loaded(home, RELEASE_1.encode())
    loaded(home, meanwhile.encode())
    SettingsStore(settings).store(structs.replace(settings, **changes))
    return (home / "settings.toml").read_text()


@pytest.mark.parametrize("mistake", ['symbols = "asci"', "symbols = ascii", 'pace = "fast"', "?"])
def test_only_what_changed_is_written(home, mistake):
    text = f'# mine\npace = "slow"\nTheme = "dark"\n{mistake}\n\n[keys]\nundo = "z"\nlog = "g"\n'
    written = stored(home, text, theme="light", tutor=True, keys={"hint": "x"})
    gone = {'Theme = "dark"', 'undo = "z"'}
    assert set(text.splitlines()) - set(written.splitlines()) == gone
    settings, _ = load_settings()
    assert (settings.theme, settings.tutor, settings.name) == ("light", True, "")
    assert settings.keys == {"log": "g", "hint": "x"}


@pytest.mark.parametrize("text", ["", "theme = light", "theme=1\ntheme=2", "keys = 1", "[x]\n?"])
def test_a_change_takes_effect_whatever_the_file_held(home, text):
    stored(home, text, theme="mono", keys={"undo": "x"})
    assert load_settings()[0] == Settings(theme="mono", keys={"undo": "x"})


def test_lessons_finished_in_two_programs_add_up(home):
    stored(home, 'lessons_done = ["dice"]', lessons_done=["ship"])
    assert load_settings()[0].lessons_done == ["dice", "ship"]


def test_a_change_that_could_not_be_stored_goes_with_the_next(home):
    store = SettingsStore(Settings())
    (home / "settings.toml").mkdir(parents=True)
    with pytest.raises(Problem):
        store.store(Settings(tutor=True))
    (home / "settings.toml").rmdir()
    store.store(Settings(tutor=True, pace="fast"))
    assert load_settings() == (Settings(tutor=True, pace="fast"), [])


def test_the_language_comes_from_the_settings_and_then_the_locale():
    assert language_of(Settings(), {"LANG": "ru_RU.UTF-8"}) == "ru"
    assert language_of(Settings(), {"LC_ALL": "de_DE", "LANG": "ru_RU"}) == "en"
    assert language_of(Settings(language="en"), {"LANG": "ru_RU.UTF-8"}) == "en"


@pytest.mark.parametrize(
    ("environment", "expected"),
    [
        ({"LANGUAGE": "ru", "LANG": "en_US.UTF-8"}, "ru"),
        ({"LANGUAGE": "uk:ru_RU:en", "LC_ALL": "en_US.UTF-8"}, "ru"),
        ({"LANGUAGE": "en_GB:ru", "LANG": "ru_RU.UTF-8"}, "en"),
        ({"LANGUAGE": "de:", "LANG": "ru_RU.UTF-8"}, "ru"),
        ({"LANGUAGE": "ru", "LC_ALL": "C"}, "en"),
    ],
)
def test_language_is_a_list_of_preferences_before_the_locale(environment, expected):
    assert language_of(Settings(), environment) == expected


def test_every_setting_is_stored_and_read_back(home):
    settings = Settings("A", keys={"undo": "z"}, opening_layout="coach", lessons_done=["dice"])
    settings.skip_recall = settings.phase_chances = settings.tutor = True
    SettingsStore(loaded(home, RELEASE_1.encode())[0]).store(settings)
    assert load_settings() == (settings, [])


def test_no_two_default_keys_are_alike():
    assert keys.bound({}) == keys.DEFAULTS
    assert len(set(keys.DEFAULTS.values())) == len(keys.DEFAULTS)
