"""What a restore takes back in the database, since no file of the data folder has it."""

import shutil
import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from rftg_tui.club.contests.league_roster import leagues_in_roster
from rftg_tui.club.storage.database import FILE_NAME, Database
from rftg_tui.club.storage.folder import DataFolder
from rftg_tui.text.catalogue import Problem
from rftg_tui.text.safe import shown

_KEPT_ONLY_HERE = {
    "players": "SELECT uid, nickname FROM people",
    "keys": "SELECT fingerprint, person FROM keys",
    "settings": "SELECT uid, settings FROM people WHERE settings != '{}'",
    "bans": "SELECT target FROM bans",
    "mutes": "SELECT person, muted FROM mutes UNION SELECT 0, id FROM people WHERE silenced",
    "chat": "SELECT id FROM chat",
    "announcement": "SELECT value FROM facts WHERE name = 'announcement'",
    "addresses": "SELECT person, channel, address FROM addresses",
    "invitations": "SELECT id, person FROM invitations",
    "holidays": "SELECT * FROM holidays",
    "notebooks": "SELECT table_id, person, note, plan FROM notebooks WHERE note || plan != ''",
    "pause": "SELECT value FROM facts WHERE name = 'paused' AND value",
    "puzzles": "SELECT person, key FROM studies WHERE person > 0",
}
_OPEN_TABLES = (
    "SELECT id, seat, person, bot, invited FROM tables JOIN seats ON id = table_id"
    " WHERE status = 'open'"
)
_RATED_TABLES = "SELECT DISTINCT table_id FROM ratings"
_LEAGUES = "SELECT name, opened FROM leagues"
_Rows = dict[str, set[tuple[object, ...]]]


def _read(folder: DataFolder) -> _Rows:
    """Reads a copy, since opening a database can upgrade it and rewrite its log."""
    queries = (*_KEPT_ONLY_HERE.values(), _OPEN_TABLES, _RATED_TABLES, _LEAGUES)
    with TemporaryDirectory() as scratch:
        shutil.copy(folder.path / FILE_NAME, scratch)
        with suppress(FileNotFoundError):
            shutil.copy(folder.path / f"{FILE_NAME}-wal", scratch)
        with closing(Database(Path(scratch))) as database:
            return {query: set(map(tuple, database.rows(query))) for query in queries}


def database_losses(folder: DataFolder, backup: DataFolder) -> list[Problem]:
    """Each kind of thing in which the databases differ; all kinds, if one cannot be read."""
    try:
        now = _read(folder)
        then = _read(backup)
    except (OSError, sqlite3.Error, Problem):
        kinds = [*_KEPT_ONLY_HERE, "open_tables"]
        return [Problem(f"cmd_host.taken_back.{kind}") for kind in kinds]
    kinds = [kind for kind, query in _KEPT_ONLY_HERE.items() if now[query] != then[query]]
    if now[_OPEN_TABLES] - then[_OPEN_TABLES]:
        kinds.append("open_tables")
    # The saves give the other ratings back.
    saved = {(number,) for number in folder.saved_tables()}
    if now[_RATED_TABLES] - then[_RATED_TABLES] - saved:
        kinds.append("ratings")
    losses = [Problem(f"cmd_host.taken_back.{kind}") for kind in kinds]
    rostered = {league.opened for league in leagues_in_roster(folder)}
    for name, opened in now[_LEAGUES] - then[_LEAGUES]:
        if opened not in rostered:
            losses.append(Problem("cmd_host.taken_back.league", name=shown(name)))
    return losses
