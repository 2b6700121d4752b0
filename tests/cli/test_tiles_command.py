import json

import pytest

from rftg_core import PlayerPosition, Position, from_position, view_for
from rftg_core.tiles import SQUARES
from rftg_tui.cli import main
from rftg_tui.text.catalogue import LANGUAGES, words
from rftg_tui.text.names import tile_name
from rftg_tui.text.tile_search import find_tiles, out_of_bag


def ids(*args, **filters):
    return [square.id for square in find_tiles(*args, **filters)]


def test_json_has_every_piece(capsys):
    assert main(["tiles", "--json"]) == 0
    data = json.loads(capsys.readouterr().out)
    assert {group: len(pieces) for group, pieces in data.items()} == {
        "tiles": 55,
        "factions": 9,
        "home_worlds": 9,
    }
    assert [side["id"] for side in data["tiles"][6]["sides"]] == ["conscription", "gem-world"]


def test_every_square_is_found_by_its_id_and_by_its_name_in_either_language():
    for tile in SQUARES:
        for query in (tile, *(tile_name(words(language), tile) for language in LANGUAGES)):
            assert tile in ids(query.upper()), query


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("gem world", ["gem-world"]),
        ("#7", ["conscription", "gem-world"]),
        ("шахтерская", ["mining-world"]),
        ("earths", ["earths-lost-colony"]),
        ("диктатор", ["backup-planning", "galactic-mandate"]),
        ("nanotec", ["nanotechnology"]),
        ("56", []),
        ("[(*", []),
    ],
)
def test_queries(query, found):
    assert ids(query) == found


def test_filters_must_all_hold_for_one_side():
    assert ids(cost=0, color="green") == ["the-last-of-the-gnarssh", "ancient-race"]
    assert ids(cost=6, phase="produce") == ["galactic-reserves", "mining-league"]
    assert ids("conscription", color="blue") == []


def test_a_match_is_printed_with_its_number_and_other_side(capsys):
    main(["tiles", "comet", "--color", "коричневый", "--lang", "ru"])
    out = capsys.readouterr().out
    assert "55  Кометная зона" in out
    assert "Торговые сборы" in out


def test_only_tiles_that_the_seat_can_see_are_marked():
    players = [
        PlayerPosition("Vega", pool=["white"], worlds=["gem-world", "spice-world"]),
        PlayerPosition("Rigel", pool=["white"], worlds=["comet-zone", "space-port"]),
    ]
    marked = out_of_bag(words("en"), view_for(from_position(Position(players=players)), 0))
    assert {SQUARES[tile].number for tile in marked} == {7, 2, 55}
    assert marked["trade-levies"] == "In Rigel's construction zone."
