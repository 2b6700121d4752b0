"""Rated games at home, at a chosen moment."""

from rftg_core import bots
from rftg_tui.session import home
from rftg_tui.text.catalogue import words


def play_on(sitting, until):
    table = sitting._table
    table.run_bots()
    while not until(table):
        table.play(bots.decide("easy", table.view(table.state.awaiting[0]), 0))
        table.run_bots()
    return sitting


def rated_game(round=1, path=None):
    """The bot has assigned in secret, and Vega is asked."""
    sitting = home.new_game(words("en"), [("human", "Vega"), ("normal", "")], path=path)
    return play_on(
        sitting, lambda table: (table.state.round, table.state.step) == (round, "assign")
    )
