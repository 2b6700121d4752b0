"""Which deals of the day have been tried here. Their results are the record's own entries."""

from contextlib import suppress
from datetime import date
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct

from rftg_tui.game.daily import seed_of
from rftg_tui.game.table import Table
from rftg_tui.record.entries import Result
from rftg_tui.record.results import deal_id
from rftg_tui.saves.format import encode
from rftg_tui.saves.listing import saves_holding
from rftg_tui.saves.opening import Opened, open_if_whole
from rftg_tui.system import folders, storage
from rftg_tui.system.reading import decode_text, read_file
from rftg_tui.text.catalogue import Problem
from rftg_tui.text.problems import cause_of, file_name


class _Attempt(Struct):
    format: Literal[1]
    begun: date | None


def _folder() -> Path:
    return folders.home() / "daily"


def _begun(path: Path) -> date | None:
    with suppress(OSError, ValueError, RecursionError):
        return msgspec.json.decode(decode_text(read_file(path)), type=_Attempt).begun
    return None


def attempts() -> dict[date, date | None]:
    """When each was begun. None if its file is damaged: the attempt has been made all the same."""
    found = {}
    for path in _folder().glob("*.attempt"):
        with suppress(ValueError):
            found[date.fromisoformat(path.stem)] = _begun(path)
    return found


def begin_attempt(day: date, today: date) -> bool:
    """Whether it is the first."""
    path = _folder() / f"{day}.attempt"
    try:
        storage.write_atomically(path, msgspec.json.encode(_Attempt(1, today)), replace=False)
    except FileExistsError:
        return False
    except OSError as error:
        raise Problem("files.not_written", file=file_name(path), cause=cause_of(error)) from error
    return True


def result_of(day: date, results: dict[str, Result]) -> tuple[str, Result] | None:
    """The record's entry for the first attempt, with its id."""
    deal = deal_id(seed_of(day))
    return next(
        ((id, r) for id, r in results.items() if (r.deal, r.practice) == (deal, "daily")), None
    )


def unfinished_attempt(day: date) -> Opened | None:
    """Its save may have been renamed, so it is known by its seed."""
    seed = seed_of(day)
    for opened in map(open_if_whole, saves_holding(seed.encode())):
        if opened and opened.is_sealed and opened.table.seed == seed:
            return opened
    return None


def kept_par_game(day: date) -> Table | None:
    if opened := open_if_whole(_folder() / f"{day}.par.json"):
        table = opened.table
        if table.over and table.seed == seed_of(day) and len(table.seats) == 2:
            return table
    return None


def keep_par_game(day: date, table: Table) -> None:
    """It can be played again, so a failure costs only time."""
    with suppress(OSError):
        storage.write_atomically(_folder() / f"{day}.par.json", encode(table))
