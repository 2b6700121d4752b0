import pytest
from msgspec import structs
from rich.cells import cell_len

from rftg_core.state import HIDDEN
from rftg_core.tiles import SQUARES
from rftg_tui.text.catalogue import LANGUAGES, messages, words
from rftg_tui.text.tiles import BRIEF_WIDTH, tile_brief, tile_heading, tile_line, tile_text
from rftg_tui.ui.render.bars import tile_rows

EN, RU = words("en"), words("ru")


def test_every_square_has_a_short_russian_name_of_its_own():
    names = messages("ru", "tile_names")
    assert names.keys() == {f"tile_names.{tile}" for tile in SQUARES}
    assert len(set(names.values())) == len(SQUARES)
    assert max(map(len, names.values())) <= 24


@pytest.mark.parametrize("t", [*map(words, LANGUAGES)], ids=LANGUAGES)
def test_texts_fit_their_places(t):
    for tile in SQUARES:
        assert 0 < cell_len(tile_brief(t, tile)) <= BRIEF_WIDTH, tile
        assert len(tile_rows(t, tile, 80)) <= 2, tile


@pytest.mark.parametrize("t", [*map(words, LANGUAGES)], ids=LANGUAGES)
def test_squares_that_do_different_things_read_differently(t):
    effects = {}
    for square in SQUARES.values():
        powers = tuple(structs.replace(power, tile="") for power in square.powers)
        effect = (square.gift, powers, square.bonus)
        assert effects.setdefault(tile_text(t, square.id), effect) == effect, square.id


@pytest.mark.parametrize(
    ("tile", "text"),
    [
        (
            "space-marines",
            "When built: give up any one die, then gain 1 red die in the pool and $1.",
        ),
        ("doomed-world", "At the start: gain $7."),
        ("diversification", "Reassign: you may move one white die from Explore to any phase."),
        ("free-trade-zone", "Settle: gray worlds need 2 dice fewer, but at least 2."),
        (
            "technology-unions",
            "After Explore and Produce: $1 if you have more developments than every rival.",
        ),
    ],
)
def test_english_texts(tile, text):
    assert tile_text(EN, tile) == text


def test_russian_agrees_in_case_and_number():
    assert tile_text(RU, "homeworld-patriotism").startswith("Перенос: до 2 белых кубиков на ")
    assert "2 красных кубика в Активный Пул" in tile_text(RU, "conscription")


def test_headings():
    assert tile_heading(EN, "space-marines") == "Space Marines · development, 3"
    assert tile_heading(RU, "comet-zone") == "Кометная зона · коричневая планета, 3"
    assert tile_line(EN, HIDDEN) == "a hidden tile"
