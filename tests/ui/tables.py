"""Tables for tests, and one round that passes through every decision."""

import msgspec

from rftg_core import Position, parse_move
from rftg_core.dice import COLORS
from rftg_core.record import Record
from rftg_core.tiles import TILES
from rftg_tui.game.table import Options, Table
from rftg_tui.settings.preferences import Settings
from rftg_tui.ui.app import RftgApp
from rftg_tui.ui.screens.table import TableScreen
from rftg_tui.ui.screens.table_parts import GameSource
from tests.session.sittings import sitting_at

VEGA = {
    "name": "Vega",
    "credits": 2,
    "vp": 11,
    "pool": ["white"] * 4 + ["red", "red", "purple", "blue", "brown", "green", "yellow"],
    "population": ["white", "red", "blue"],
    "developments": ["space-marines", "galactic-federation"],
    "developers": ["white"],
    "worlds": ["outlaw-world", "lost-species-ark-world"],
    "influence": [
        *("improved-reconnaissance", "wormhole-station", "old-earth", "advanced-logistics"),
        *("galactic-exchange", "galactic-bankers", "gem-world", "jungle-world", "nanotechnology"),
        "deserted-alien-outpost",
    ],
    "goods": {"jungle-world": ["green"]},
}
RIVALS = [
    {"name": name, "vp": vp, "pool": ["white"], "influence": tiles, "worlds": worlds}
    for name, vp, tiles, worlds in (
        (
            "Rigel",
            9,
            ["new-sparta", "galactic-salon", "pirate-world"],
            ["comet-zone", "spice-world"],
        ),
        ("Sirius", 14, ["doomed-world", "new-economy"], ["plague-world"]),
        ("Altair", 3, ["alpha-centauri", "space-port", "mining-league"], ["tourist-world"]),
        ("Deneb", 7, ["ancient-race", "merchant-guild"], ["trading-world"]),
    )
]
ROUND = {
    "assign": [
        "1: roll white:explore white:develop white:develop white:produce red:develop red:settle"
        " purple:ship blue:wild brown:ship green:settle yellow:wild",
        *(f"{seat}: roll white:ship" for seat in range(2, 6)),
        "2: assign develop, develop white",
        "3: assign produce, produce white",
        "4: assign ship, ship white",
        "5: assign explore, explore white",
    ],
    "explore": [
        "1: assign settle, explore white, develop white white red, settle red green,"
        " produce white blue, ship purple brown yellow",
        "5: stock white",
    ],
    "place": ["1: scout white abandon galactic-federation", "1: draw 30", "1: draw 44"],
    "rearrange": ["1: place local-subsidies", "1: place asteroid-belt"],
    "build": ["1: done"],
    "remove": ["1: build white white red"],
    "keep": ["1: remove population white"],
    "produce": ["1: build red green keep red green"],
    "ship": ["1: produce blue gem-world", "1: produce white deserted-alien-outpost"],
    "manage": [
        "1: consume purple jungle-world green",
        "1: trade brown gem-world blue",
        "1: consume yellow deserted-alien-outpost white",
    ],
    "end": ["1: recruit white red purple blue blue green"],
}


def scripted(players, *moves):
    """A table at which nothing is rolled, and everyone is a person."""
    record = Record(msgspec.convert({"round": 12, "players": players}, Position))
    table = Table(record, ["human"] * len(players), None, Options(dice="manual"))
    table.confirming = {0}
    for move in moves:
        table.play(parse_move(move))
    table.confirming = set()
    return table


def table_at(step):
    if step == "start":
        table = Table(Record(["Vega", "Rigel", "Sirius", "Altair", "Deneb"]), ["human"] * 5, "7")
        table.advance()
        return table
    steps = list(ROUND)
    moves = [move for name in steps[: steps.index(step) + 1] for move in ROUND[name]]
    return scripted([VEGA, *RIVALS], *moves)


def crowded_table():
    """More dice and tiles than any real game has, against a bot."""
    numbers = list(TILES)
    vega = {
        "name": "Vega",
        "credits": 9,
        "pool": list(COLORS) * 4,
        "population": list(COLORS) * 2,
        "developers": list(COLORS),
        "settlers": list(COLORS),
        "influence": [TILES[n][n % 3 == 2].id for n in numbers[:24]],
        "developments": [TILES[n][0].id for n in numbers[24:38]],
        "worlds": [TILES[n][1].id for n in numbers[38:50]],
        "goods": {"spice-world": ["blue", "red", "green", "white"]},
    }
    position = {"players": [vega, {"name": "Rigel", "pool": ["white"]}]}
    return Table(Record(msgspec.convert(position, Position)), ["human", "normal"], "2")


def app_for(first, language="en", terminal=None, **settings):
    return RftgApp(first, Settings(**{"pace": "instant", **settings}), language, terminal)


def app_at(table, language="en", seats=(0,), **settings):
    return app_for(lambda: TableScreen(GameSource(sitting_at(table, seats))), language, **settings)
