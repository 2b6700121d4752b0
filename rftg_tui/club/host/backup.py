"""Copying a server's data while it runs, and putting a copy back."""

import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from filelock import Timeout

from rftg_tui.club.host.config import load_config
from rftg_tui.club.host.losses import database_losses
from rftg_tui.club.storage.database import FILE_NAME, connect, database_problem, schema_version
from rftg_tui.club.storage.folder import DataFolder
from rftg_tui.game.table import Table
from rftg_tui.saves.opening import open_game
from rftg_tui.system.storage import write_atomically
from rftg_tui.text.catalogue import Problem

_SINGLE_FILES = ("host_key", "club.toml", "private", "daily_secret")
_LISTED_KEYS = "authorized_keys"
"""A backup's copy of a private club's file of keys, wherever that is kept."""
_OWN_FILES = (
    *_SINGLE_FILES,
    _LISTED_KEYS,
    "server.*",
    "games",
    "games/*",
    "acts",
    "acts/*",
    "set-aside",
    "set-aside/*",
)
_WHY = "a backup is restored"


class Restored(NamedTuple):
    games: int
    taken_back: list[Problem]
    """Whatever is now as it was at the backup, and was otherwise."""
    still_removed: list[int]
    """The backup's games whose tables have been removed since."""


@contextmanager
def _private_files() -> Iterator[None]:
    before = os.umask(0o077)
    try:
        yield
    finally:
        os.umask(before)


def _hand_over(folder: Path, owner: os.stat_result) -> None:
    """What root has copied must belong to the server's user."""
    if os.name == "posix" and os.geteuid() == 0:
        own = [folder, *(path for pattern in _OWN_FILES for path in folder.glob(pattern))]
        keys = DataFolder(folder).last_key_file()
        if keys and keys.parent == folder.absolute() and keys.exists():
            own.append(keys)
        for path in own:
            os.chown(path, owner.st_uid, owner.st_gid, follow_symlinks=False)


def _copy_file(source: Path, target: Path) -> None:
    """The copy keeps the time of writing, which may be all that tells when a game ended."""
    times = source.stat()
    write_atomically(target, source.read_bytes())
    os.utime(target, ns=(times.st_atime_ns, times.st_mtime_ns))


def _copy_database(source: Path, target: Path) -> None:
    with closing(connect(source)) as live, closing(sqlite3.connect(target)) as copy:
        live.backup(copy)
        copy.execute("PRAGMA journal_mode = DELETE")


def _drop_removed_tables(folder: DataFolder, copy: Path) -> None:
    """A table that was deleted while the saves were being copied has none in the backup."""
    query = "SELECT id FROM tables"
    with closing(connect(folder.path / FILE_NAME)) as live, closing(connect(copy)) as copied:
        removed = set(copied.execute(query)) - set(live.execute(query))
        copied.execute("PRAGMA foreign_keys = ON")
        copied.executemany("DELETE FROM tables WHERE id = ?", removed)


def _drop_link_codes(copy: Path) -> None:
    """A code that is used after the backup must not work again after a restore."""
    with closing(connect(copy)) as copied:
        if schema_version(copied) > 1:
            copied.execute("DELETE FROM link_codes")
        if schema_version(copied) > 2:
            copied.execute("DELETE FROM invitations WHERE person IS NULL")


def _copy_all(folder: DataFolder, backup: DataFolder) -> None:
    # The database goes first: a start catches up with saves that are newer than it.
    unfinished = backup.path / f"{FILE_NAME}.part"
    _copy_database(folder.path / FILE_NAME, unfinished)
    files = [folder.path / name for name in _SINGLE_FILES]
    # A roster is written before its save, so it is looked for after it.
    for pattern in ("games/*.json", "games/*.roster", "games/*.removed", "acts/*", "set-aside/*"):
        files += folder.path.glob(pattern)
    for path in files:
        with suppress(FileNotFoundError):
            _copy_file(path, backup.path / path.relative_to(folder.path))
    if (keys := folder.last_key_file()) and keys.exists():
        _copy_file(keys, backup.path / _LISTED_KEYS)
    _drop_removed_tables(folder, unfinished)
    _drop_link_codes(unfinished)
    # Only a whole backup has a database.
    unfinished.rename(backup.path / FILE_NAME)


def back_up(folder: DataFolder, target: Path) -> int:
    """Make a new or empty folder a copy of the data folder. Returns the number of games."""
    backup = DataFolder(target)
    try:
        if backup.path.exists() and any(backup.path.iterdir()):
            raise Problem("cmd_host.backup_not_empty", folder=backup.path)
        backup.path.mkdir(parents=True, exist_ok=True)
        backup.path.chmod(0o700)
        try:
            with _private_files():
                _copy_all(folder, backup)
        except BaseException:
            shutil.rmtree(backup.path, ignore_errors=True)
            raise
        _hand_over(backup.path, folder.path.stat())
    except (OSError, sqlite3.Error) as error:
        cause = getattr(error, "strerror", error)
        raise Problem("cmd_host.backup_failed", folder=backup.path, cause=cause) from error
    return len(backup.saved_tables())


def _progress(game: Table) -> tuple[int, int]:
    return len(game.record), len(game.record.resignations)


def _is_as_new(save: Path, copy: Path) -> bool:
    """Whether a save holds the same game as its copy, at least as far on."""
    try:
        copied = open_game(copy).table
    except Problem:
        return True
    try:
        game = open_game(save).table
    except Problem:
        return False
    # A game that ended early is as far on as it gets, even if an older save played it out.
    further = game.record.ended_early or _progress(game) >= _progress(copied)
    return game.seed == copied.seed and further


def _put_back(folder: DataFolder, copy: Path, path: Path) -> list[Problem]:
    """Returns the file's name, if another version of it had to be set aside."""
    displaced = path.exists() and path.read_bytes() != copy.read_bytes()
    if displaced:
        folder.set_aside(path, _WHY)
    if not path.exists():
        _copy_file(copy, path)
    name = path.relative_to(folder.path).as_posix()
    return [Problem("cmd_host.taken_back.file", file=name)] if displaced else []


def _restore_game(folder: DataFolder, backup: DataFolder, number: int) -> list[Problem]:
    save = folder.save(number)
    copy = backup.save(number)
    kept = save.exists() and (save.read_bytes() == copy.read_bytes() or _is_as_new(save, copy))
    taken_back = [] if kept else _put_back(folder, copy, save)
    if backup.roster(number).exists() and not (kept and folder.roster(number).exists()):
        taken_back += _put_back(folder, backup.roster(number), folder.roster(number))
    return taken_back


def _restore_database(folder: DataFolder, backup: DataFolder) -> None:
    database = folder.path / FILE_NAME
    unfinished = folder.path / f"{FILE_NAME}.part"
    unfinished.unlink(missing_ok=True)
    _copy_database(backup.path / FILE_NAME, unfinished)
    logs = [Path(f"{database}-wal"), Path(f"{database}-shm")]
    folder.set_aside(database, _WHY, along=logs)
    unfinished.rename(database)


def _restore_listed_keys(folder: DataFolder, backup: DataFolder) -> None:
    """Only if they are lost, since the host may have struck a key off after the backup."""
    wanted = folder.last_key_file()
    with suppress(Problem):
        wanted = load_config(folder.config).authorized_keys or wanted
    copy = backup.path / _LISTED_KEYS
    if wanted and copy.exists() and not wanted.exists():
        is_inside = wanted.resolve().parent == folder.path.resolve()
        keys = wanted if is_inside else folder.path / _LISTED_KEYS
        _put_back(folder, copy, keys)
        folder.remember_key_file(keys)


def _restore_all(folder: DataFolder, backup: DataFolder) -> Restored:
    taken_back = []
    for name in _SINGLE_FILES:
        if (backup.path / name).exists():
            taken_back += _put_back(folder, backup.path / name, folder.path / name)
    _restore_listed_keys(folder, backup)
    for number in backup.removed_tables():
        _put_back(folder, backup.removal_mark(number), folder.removal_mark(number))
    for act in backup.acts.glob("*.json"):
        _put_back(folder, act, folder.acts / act.name)
    # The server drops these from the database at its start.
    removed = set(folder.removed_tables())
    copied = set(backup.saved_tables())
    for number in sorted(copied - removed):
        taken_back += _restore_game(folder, backup, number)
    taken_back += database_losses(folder, backup)
    _restore_database(folder, backup)
    games = set(folder.saved_tables()) - removed
    return Restored(len(games), taken_back, sorted(copied & removed))


def restore(folder: DataFolder, source: Path) -> Restored:
    """Put a backup into a data folder. Newer saves stay, and what is displaced is set aside."""
    backup = DataFolder(source)
    try:
        if (
            not (backup.path / FILE_NAME).is_file()
            or backup.path.resolve() == folder.path.resolve()
        ):
            raise Problem("cmd_host.not_a_backup", folder=backup.path)
        connect(backup.path / FILE_NAME).close()
        # A folder that root has only just made for this belongs to whoever owns the backup.
        owner = folder.path.stat() if folder.path.exists() else None
        if owner is None or not owner.st_uid:
            owner = backup.path.stat()
        folder.path.mkdir(parents=True, exist_ok=True)
        with _private_files(), folder.lock().acquire(blocking=False):
            folder.path.chmod(0o700)
            restored = _restore_all(folder, backup)
        _hand_over(folder.path, owner)
    except Timeout as error:
        raise Problem("cmd_host.stop_first", folder=folder.path) from error
    except OSError as error:
        raise Problem("cmd_serve.bad_folder", folder=folder.path, cause=error.strerror) from error
    except sqlite3.Error as error:
        raise database_problem(folder.path / FILE_NAME, error) from error
    return restored
