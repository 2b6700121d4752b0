import random
import sys

import pytest

from rftg_tui.club.host.config import ClubConfig, exposes_passwords, load_config, parse_config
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
        ("channels.a.url = 'mailto://a@h.example?smtp={address}'", "choose the machine"),
        ("channels.a.url = 'mailto://a@h.example?to=b@h.example;smtp={address}'", "the machine"),
        ("channels.a.url = 'mailto://a@h.example?to={address}&SMTP={address}'", "the machine"),
        ("channels.a.url = 'ntfys://h.example?to={address}'", "would not send to h.example"),
        ("channels.a.url = 'ntfys://h.example/club?unknown={address}'", "would ignore"),
        ("authorized-keys = true", "“authorized-keys” must be text"),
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


@pytest.mark.parametrize(
    ("url", "form", "usable", "unusable"),
    [
        ("tgram://123456789:TOKEN/{address}", "number", "-100123456", "+12025550100"),
        ("clickatell://KEY/{address}", "number", "+12025550100", "12345"),
        ("ntfys://h.example?mode=private&to={address}", "name", "my-topic", "a b"),
        ("mailtos://club:P@h.example?to={address}", "email", "club@h.example", "club"),
    ],
)
def test_an_address_that_a_channel_cannot_use_is_refused(url, form, usable, unusable):
    channel = parse_config(f"channels.a = {{url = '{url}', address = '{form}'}}").channels["a"]
    channel.check_address(usable)
    with pytest.raises(Problem, match="_address"):
        channel.check_address(unusable)


def test_the_file_of_keys_is_found_from_the_clubs_file(tmp_path):
    (tmp_path / "club.toml").write_text("authorized_keys = 'friends.pub'")
    assert load_config(tmp_path / "club.toml").authorized_keys == tmp_path / "friends.pub"


@pytest.mark.parametrize(
    ("text", "mode", "exposed"),
    [
        ("channels.a.url = 'json://127.0.0.1/{address}'", 0o644, True),
        ("channels.a.url = 'json://127.0.0.1/{address}'", 0o640, True),
        ("channels.a.url = 'json://127.0.0.1/{address}'", 0o600, False),
        ("name = 'Orion'", 0o644, False),
    ],
)
def test_channels_that_others_can_read_are_noticed(tmp_path, text, mode, exposed):
    path = tmp_path / "club.toml"
    path.write_text(text)
    path.chmod(mode)
    assert exposes_passwords(path, load_config(path)) == exposed
