import pytest

from rftg_core import SQUARES, legal_moves
from rftg_core.record import Record
from rftg_tui.game.table import Table
from rftg_tui.text.catalogue import words
from rftg_tui.text.names import tile_name
from tests.ui.driving import press, screen_text, settle
from tests.ui.snapshot import assert_snapshot
from tests.ui.tables import ROUND, app_at, table_at

SIZES = [("en", 80, 24), ("ru", 80, 24), ("en", 160, 45), ("ru", 120, 36)]


@pytest.mark.parametrize(("language", "width", "height"), SIZES)
@pytest.mark.parametrize("step", ["start", *ROUND])
async def test_every_step(step, language, width, height):
    app = app_at(table_at(step), language)
    async with app.run_test(size=(width, height)) as pilot:
        await settle(pilot)
        assert_snapshot(f"{step}-{language}-{width}x{height}", app)


@pytest.mark.parametrize("language", ["en", "ru"])
@pytest.mark.parametrize("step", list(ROUND)[:-1])
async def test_the_smallest_table_shows_every_square_and_rival(step, language):
    table = table_at(step)
    app = app_at(table, language)
    async with app.run_test(size=(80, 24)) as pilot:
        await settle(pilot)
        text = screen_text(app)
    for tile in table.state.players[0].influence:
        assert f" {SQUARES[tile].cost} {tile_name(words(language), tile)[:3]}" in text
    assert all(name in text for name in table.record.names)


@pytest.mark.parametrize(
    ("name", "keys"), [("rival", "v"), ("inspect", "i"), ("log", "l"), ("type", ":")]
)
async def test_what_lies_over_the_table(name, keys):
    app = app_at(table_at("ship"))
    async with app.run_test(size=(80, 24)) as pilot:
        await press(pilot, *keys)
        assert_snapshot(f"aside-{name}", app)


def early_table():
    table = Table(Record(["Vega", "Rigel"]), ["human", "normal"], "7")
    table.run_bots()
    table.play(next(legal_moves(table.state, 0)))
    table.run_bots()
    return table


@pytest.mark.parametrize("size", [(44, 32), (60, 20), (80, 23), (120, 15)])
@pytest.mark.parametrize(
    ("name", "language"), [("early", "en"), ("early", "ru"), ("assign", "ru"), ("ship", "en")]
)
async def test_small_windows_with_two_seats_early_and_five_late(name, language, size):
    app = app_at(early_table() if name == "early" else table_at(name), language)
    async with app.run_test(size=size) as pilot:
        await settle(pilot)
        assert_snapshot(f"{name}-{language}-{size[0]}x{size[1]}", app)
