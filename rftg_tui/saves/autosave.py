"""Keeping a running game on disk, without ever writing over what another program put there."""

import errno
import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Self

from msgspec import structs

from rftg_tui.game.table import Table, fresh_seed
from rftg_tui.saves.documents import MAX_BYTES, MAX_MOVES
from rftg_tui.saves.format import encode
from rftg_tui.saves.listing import free_path, in_saves_folder, lock_path, new_save_path, remember
from rftg_tui.saves.opening import Opened, open_game
from rftg_tui.system import storage
from rftg_tui.text.catalogue import Problem
from rftg_tui.text.problems import at, cause_of, file_name

_PLAYER_WAITS = 1.0
_COMMAND_WAITS = 60.0


@contextmanager
def _locked(path: Path, seconds: float) -> Iterator[None]:
    from filelock import FileLock, Timeout

    try:
        with FileLock(lock_path(path), timeout=seconds):
            yield
    except Timeout:
        raise OSError(errno.EBUSY, os.strerror(errno.EBUSY)) from None


def _check_limits(table: Table, data: bytes) -> None:
    """A save that would be refused on opening must not replace one that opens."""
    if len(data) > MAX_BYTES or len(table.record) > MAX_MOVES:
        raise OSError(errno.EFBIG, os.strerror(errno.EFBIG))


def _replace_unless_changed(path: Path, known: bytes, data: bytes) -> None:
    """Raise `FileExistsError` if the file no longer holds what this program knows of it."""
    with suppress(FileNotFoundError), path.open("rb") as file:
        if file.read(max(len(known), len(data)) + 1) not in (known, data):
            raise FileExistsError(errno.EEXIST, os.strerror(errno.EEXIST))
        if not os.access(path, os.W_OK):
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
    storage.write_atomically(path, data)


def _unwritten(path: Path, error: OSError) -> Problem:
    if isinstance(error, FileExistsError):
        return Problem("files.exists", file=file_name(path))
    return Problem("files.not_written", file=file_name(path), cause=cause_of(error))


def write_new(path: Path, table: Table) -> None:
    try:
        storage.write_atomically(Path(path), encode(table), replace=False)
    except OSError as error:
        raise _unwritten(path, error) from error


class SaveFile:
    """Writes a table's game after every change. Made by `create` or `resume`."""

    def __init__(self, table: Table, path: Path, opened: Opened | None) -> None:
        self.table = table
        self.path = path
        self.copied = False
        """Whether the game goes on in a copy of the file that was opened."""
        self.saved = opened is not None
        """Whether `path` holds the game as it stands."""
        self.problem: Problem | None = None
        """What the player has to be told. It stays the same object while it lasts."""
        self.kept = dict(opened.kept) if opened else {}
        """Keys that are written beside the game, such as `title`."""
        self._known = opened.data if opened else None
        self._conflict: Problem | None = None
        self._failure: object = None
        self._spare: Path | None = None
        table.listeners.insert(0, self.write)
        remember(path)

    @classmethod
    def create(cls, table: Table, path: Path | None = None) -> Self:
        """Start saving a new game, by default under a fresh name in the saves folder."""
        if path is not None and os.path.lexists(path):
            raise Problem("files.exists", file=file_name(path))
        save = cls(table, Path(path or new_save_path(table.record.names)), None)
        save.write()
        return save

    @classmethod
    def resume(cls, opened: Opened) -> Self:
        """Carry on a save in place, and a scenario, an example or a damaged game in a copy."""
        table = opened.table
        if table.seed is None and not opened.names_manual:
            table.options = structs.replace(table.options, dice="auto")
        if table.options.dice == "auto" or len(table.people) < len(table.seats):
            table.seed = fresh_seed() if table.seed is None else table.seed
        if opened.is_save and opened.path and opened.path.is_file() and not opened.damage:
            with suppress(OSError), _locked(opened.path, 0):
                storage.remove_drafts(opened.path)
            return cls(table, opened.path, opened)
        save = cls.create(table)
        save.copied = True
        return save

    def detach(self) -> None:
        if self.write in self.table.listeners:
            self.table.listeners.remove(self.write)

    def write(self) -> None:
        data = encode(self.table, self.kept)
        try:
            _check_limits(self.table, data)
            self._store(data)
        except OSError as error:
            self._fail(error, data)
        else:
            self.saved = True
            self.problem = self._conflict
            self._failure = None
            self._drop_spare()

    def _store(self, data: bytes) -> None:
        while data != self._known:
            try:
                if self._known is None:
                    storage.write_atomically(self.path, data, replace=False)
                else:
                    with _locked(self.path, _PLAYER_WAITS):
                        _replace_unless_changed(self.path, self._known, data)
                self._known = data
            except FileExistsError:
                if not os.path.lexists(self.path):
                    raise
                self._step_aside()

    def _step_aside(self) -> None:
        """Leave the file to the program that changed it, and go on beside it."""
        theirs = self.path
        self.path = free_path(self.path.parent, self.path.stem)
        self._known = None
        remember(self.path)
        self._conflict = Problem("files.conflict", file=file_name(theirs), to=file_name(self.path))

    def _fail(self, error: OSError, data: bytes) -> None:
        self.saved = False
        spare = self._write_spare(data)
        if self._failure != (error.errno, spare):
            self._failure = (error.errno, spare)
            facts = {"file": file_name(self.path), "cause": cause_of(error)}
            if spare:
                self.problem = Problem("files.saved_spare", to=file_name(spare), **facts)
            else:
                self.problem = Problem("files.not_saved", **facts)

    def _write_spare(self, data: bytes) -> Path | None:
        """While a file elsewhere cannot be written, the saves folder may still take the game."""
        if in_saves_folder(self.path):
            return None
        spare = self._spare or new_save_path(self.table.record.names)
        try:
            _check_limits(self.table, data)
            storage.write_atomically(spare, data, replace=spare == self._spare)
        except OSError:
            return None
        self._spare = spare
        return spare

    def _drop_spare(self) -> None:
        if self._spare:
            with suppress(OSError):
                self._spare.unlink()
            self._spare = None


@contextmanager
def editing(path: Path | str) -> Iterator[Opened]:
    """Open a game, let the caller change it and write it back, while other programs wait."""
    path = Path(path)
    with ExitStack() as stack:
        unlocked = None
        try:
            if path.is_file():
                stack.enter_context(_locked(path, _COMMAND_WAITS))
        except OSError as error:
            unlocked = error
        opened = open_game(path)
        table = opened.table
        if table.seed is None and len(table.people) < len(table.seats):
            table.seed = fresh_seed()
        before = encode(table, opened.kept)
        yield opened
        if (data := encode(opened.table, opened.kept)) == before:
            return
        try:
            if unlocked:
                raise unlocked
            _check_limits(opened.table, data)
            _replace_unless_changed(path, opened.data, data)
        except FileExistsError:
            raise at(str(path), Problem("files.changed_meanwhile")) from None
        except OSError as error:
            raise _unwritten(path, error) from error
        storage.remove_drafts(path)
