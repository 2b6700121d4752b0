"""Sittings for tests, and the way behind one to its table."""

from rftg_tui.game.live import LiveTable
from rftg_tui.game.study import Study
from rftg_tui.session.replay import Replay
from rftg_tui.session.sitting import Sitting


def sitting_at(table, seats=(0,), settings=None, **options):
    sitting = Sitting(LiveTable(table), seats, **options)
    if settings:
        sitting.follow_settings(settings)
    return sitting


def replay_of(table, study=None):
    return Replay(table, study or Study())


def table_of(holder):
    """The table behind a sitting or a screen, which a front end never gets."""
    return getattr(holder, "sitting", holder)._table
