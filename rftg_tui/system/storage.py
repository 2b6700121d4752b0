"""Writing and moving files so that a kill or a full disk loses nothing."""

import errno
import glob
import os
import re
import stat
import sys
import threading
import time
from contextlib import suppress
from functools import partial
from pathlib import Path

_DRAFT = re.compile(r"\..+\.(?P<process>[0-9]{1,9})(?:-[0-9]+)?\.tmp")
_ABANDONED_SECONDS = 60
_RETRY_PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.4, 0.8)


def _draft_prefix(path: Path) -> str:
    return f".{path.name[:48]}."


def _replace(source: Path, target: Path) -> None:
    """Windows refuses while any program, such as a virus scanner, has either file open."""
    for pause in _RETRY_PAUSES if sys.platform == "win32" else ():
        with suppress(PermissionError):
            source.replace(target)
            return
        time.sleep(pause)
    source.replace(target)


def _publish_new(draft: Path, path: Path) -> None:
    try:
        os.link(draft, path)
    except OSError:
        # The name is taken, or this file system has no hard links.
        if os.path.lexists(path):
            raise FileExistsError(errno.EEXIST, os.strerror(errno.EEXIST), str(path)) from None
        _replace(draft, path)


def _flush_folder(folder: Path) -> None:
    # Windows and some network file systems cannot; the file itself is flushed already.
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def write_atomically(path: Path, data: bytes, replace: bool = True) -> None:
    """Write all of `data` or nothing, and flush it to disk.

    A new file is its owner's alone, since most hold secrets. One that exists keeps its mode.
    Without `replace`, an existing file raises `FileExistsError`.
    """
    path = Path(os.path.realpath(path))
    if not path.parent.exists():
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    draft = path.with_name(f"{_draft_prefix(path)}{os.getpid()}-{threading.get_native_id()}.tmp")
    try:
        # A draft left by a killed program may still be linked to the file that it became.
        draft.unlink(missing_ok=True)
        with open(draft, "xb", opener=partial(os.open, mode=0o600)) as file:
            with suppress(OSError):
                draft.chmod(stat.S_IMODE(path.stat().st_mode))
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if replace:
            _replace(draft, path)
        else:
            _publish_new(draft, path)
    finally:
        with suppress(OSError):
            draft.unlink()
    _flush_folder(path.parent)


def remove_drafts(path: Path) -> None:
    """Clear away what killed programs left of their writes to a file."""
    with suppress(OSError):
        for draft in path.parent.glob(f"{glob.escape(_draft_prefix(path))}*.tmp"):
            if draft.stem.rpartition(".")[0] == f".{path.name}":
                draft.unlink()


def _abandoned(draft: Path, process: int) -> bool:
    if time.time() - draft.lstat().st_mtime > _ABANDONED_SECONDS:
        return True
    # On Windows, signal 0 would be a Ctrl+C.
    if sys.platform != "win32":
        try:
            os.kill(process, 0)
        except ProcessLookupError:
            return True
    return False


def sweep_drafts(folder: Path, depth: int = 0) -> None:
    """Remove the unfinished writes of programs that are gone, also `depth` folders down."""
    with suppress(OSError), os.scandir(folder) as entries:
        for entry in entries:
            with suppress(OSError):
                if found := _DRAFT.fullmatch(entry.name):
                    if _abandoned(Path(entry), int(found["process"])):
                        Path(entry).unlink()
                elif depth and entry.is_dir(follow_symlinks=False):
                    sweep_drafts(Path(entry), depth - 1)


def move_without_replacing(path: Path, target: Path) -> None:
    same_but_case = str(path).casefold() == str(target).casefold()
    if same_but_case and target.exists() and target.samefile(path):
        # This file system ignores case, so the name is taken only by the file itself.
        # Some take a direct rename for no change at all, so it goes by way of another name.
        between = target.with_stem(f"{target.stem}-{os.getpid()}")
        move_without_replacing(path, between)
        _replace(between, target)
    else:
        _publish_new(path, target)
        path.unlink(missing_ok=True)
    _flush_folder(target.parent)
