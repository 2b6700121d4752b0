"""Whether shipping pays with a faction: a shipper, then a builder, plays it against a builder."""

from statistics import fmean

from measuring import arguments, measured

from rftg_core.record import Record
from rftg_core.tiles import FACTIONS
from rftg_tui.game.seating import choose_start
from rftg_tui.game.table import Table

LEVELS = ("level8-shipper", "level8-builder")


def win_and_vp(level, faction, deal):
    table = Table(Record(["", ""]), [level, "level8-builder"], f"faction {deal}")
    choose_start(table, faction, None)
    table.run_bots()
    end = table.state
    return (0 in end.winners) / len(end.winners), end.players[0].vp


def measure(deal):
    return [[win_and_vp(level, faction, deal) for level in LEVELS] for faction in FACTIONS]


if __name__ == "__main__":
    deals = measured(measure, arguments(__doc__, games=4))
    print(f"{f'{len(deals)} deals':24}{'a shipper wins':>16}{'its VP':>8}{'a builder wins':>16}")
    for squares, games in zip(FACTIONS.values(), zip(*deals, strict=True), strict=True):
        wins = fmean(shipper[0] for shipper, _ in games)
        vp = fmean(shipper[1] for shipper, _ in games)
        builder_wins = fmean(builder[0] for _, builder in games)
        print(f"{squares[0].name:24}{wins:16.0%}{vp:8.1f}{builder_wins:16.0%}")
