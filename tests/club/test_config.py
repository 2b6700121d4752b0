import random
import sys

import pytest

from rftg_tui.club.config import ClubConfig, load_config, parse_config
from rftg_tui.text.catalogue import LANGUAGES, Problem, words

SAMPLE = '''name = "Клуб «Орион»"
welcome = """
Be kind.
League on Sundays."""

[limits]
max-tables = 3
chat_rate = 7
max-size = "100x40"

[notices]
delay = 0
'''


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1251"])
def test_the_file_is_read_however_it_was_saved(tmp_path, encoding):
    path = tmp_path / "club.toml"
    assert load_config(path) == ClubConfig()
    path.write_text(SAMPLE, encoding, newline="\r\n")
    config = load_config(path)
    assert (config.name, config.welcome) == ("Клуб «Орион»", "Be kind.\nLeague on Sundays.")
    limits = config.limits
    assert (limits.tables, limits.chat_rate, limits.size, limits.sessions) == (3, 7, (100, 40), 200)
    assert (config.notice_delay, config.notice_interval) == (0, 600)


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("name = ", "not valid TOML"),
        ("nmae = 'x'", "no setting “nmae”"),
        ("name = 5", "“name” must be text"),
        ("limits = 5", "must be a section"),
        ("limits.max-tables = 0", "“limits.max-tables” must be a whole number"),
        ("limits.max-tables = true", "whole number"),
        ("limits.max-size = '10x10'", "80x24"),
        ("channels.off.url = 'json://127.0.0.1/{address}'", "cannot name a channel"),
        ("channels.a.url = 'json://127.0.0.1/'", "must have {address}"),
        ("channels.a.url = '{address}'", "choose the machine"),
        ("channels.a.url = 'json://{address}/x'", "choose the machine"),
        ("channels.a.url = 'json://127.0.0.1:{address}'", "choose the machine"),
        ("channels.a.url = 'mailto://127.0.0.1?smtp={address}'", "choose the machine"),
        ("channels.a.url = 'pigeon://127.0.0.1/{address}'", "does not accept"),
        ("channels.a = {url = 'json://127.0.0.1/{address}', address = 'url'}", "email, name"),
    ],
)
def test_a_mistake_is_named(text, why):
    with pytest.raises(Problem) as caught:
        parse_config(text)
    assert why in caught.value.describe(words("en"))


def test_only_channels_need_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "apprise", None)
    assert parse_config(SAMPLE).channels == {}
    with pytest.raises(Problem, match="no_apprise"):
        parse_config("channels.a.url = 'json://127.0.0.1/{address}'")


def test_a_mangled_file_is_read_or_refused_in_words():
    rng = random.Random(1)
    pieces = [
        "",
        "[",
        "]",
        "=",
        '"',
        "\n",
        ".",
        "9" * 30,
        "-",
        "1.5",
        "{}",
        "[[limits]]",
        "\\u001b",
    ]
    for _ in range(1500):
        at = rng.randrange(len(SAMPLE))
        try:
            config = parse_config(
                SAMPLE[:at] + rng.choice(pieces) + SAMPLE[at + rng.randrange(6) :]
            )
            assert "\x1b" not in config.name + config.welcome
        except Problem as problem:
            assert all(problem.describe(words(language)).isprintable() for language in LANGUAGES)
