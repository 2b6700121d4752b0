"""The saves that a person has. A list is read from snapshots, so that it is quick."""

import os
import re
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Literal, NamedTuple

import msgspec
from msgspec import Struct

from rftg_core.scoring import own_score
from rftg_tui.saves.documents import read_start
from rftg_tui.saves.snapshot import Snapshot
from rftg_tui.system import folders, storage
from rftg_tui.system.reading import read_file
from rftg_tui.text.catalogue import Problem
from rftg_tui.text.problems import at, cause_of
from rftg_tui.text.safe import shown

_MAX_ELSEWHERE = 50
_MAX_STEM_BYTES = 120
_RESERVED = re.compile(r"(?i)(con|prn|aux|nul|com\d|lpt\d)(\..*)?")


class SaveSummary(NamedTuple):
    path: Path
    modified: float
    names: Sequence[str] = ()
    seats: Sequence[str] = ()
    round: int = 0
    scores: Sequence[int] = ()
    over: bool = False
    manual: bool = False
    problem: Problem | None = None


class _Options(Struct):
    dice: str


class _Cover(Struct):
    """What a list needs of a save that the program wrote."""

    format: Literal[1, 2, 3]
    rules: Literal[1]
    seats: list[str]
    options: _Options
    snapshot: Snapshot


def _played_through(path: Path, modified: float) -> SaveSummary:
    from rftg_tui.saves.opening import open_game

    opened = open_game(path, salvage=True)
    table = opened.table
    problem = opened.damage.where if opened.damage else None
    scores = [own_score(player) for player in table.state.players]
    facts = (table.record.names, table.seats, table.state.round, scores, table.over)
    return SaveSummary(path, modified, *facts, opened.names_manual, problem)


def _summary(path: Path, modified: float) -> SaveSummary:
    try:
        with suppress(ValueError, RecursionError):
            cover = msgspec.json.decode(read_start(path), type=_Cover)
            picture = cover.snapshot
            names = [player.name for player in picture.position.players]
            if len(names) == len(cover.seats) == len(picture.scores):
                facts = (names, cover.seats, picture.position.round, picture.scores)
                over = picture.step == "over"
                manual = cover.options.dice == "manual"
                return SaveSummary(path, modified, *facts, over, manual)
        return _played_through(path, modified)
    except Problem as problem:
        return SaveSummary(path, modified, problem=problem)


def _elsewhere_list() -> Path:
    return folders.home() / "elsewhere.json"


def _elsewhere() -> list[str]:
    try:
        return msgspec.json.decode(read_file(_elsewhere_list()), type=list[str])
    except (OSError, ValueError):
        return []


def in_saves_folder(path: Path) -> bool:
    return os.path.realpath(path.parent) == os.path.realpath(folders.saves_folder())


def remember(path: Path) -> None:
    """Have a game that is saved outside the saves folder listed with the others."""
    known = _elsewhere()
    entry = os.path.realpath(path)
    if entry not in known and not in_saves_folder(path):
        with suppress(OSError, ValueError):
            kept = [entry, *known][:_MAX_ELSEWHERE]
            storage.write_atomically(_elsewhere_list(), msgspec.json.encode(kept))


def _save_paths() -> list[Path]:
    """The files in the saves folder, and those played from elsewhere that are still there."""
    paths = [Path(entry) for entry in _elsewhere()]
    with suppress(OSError):
        paths += [p for p in folders.saves_folder().iterdir() if p.suffix.lower() == ".json"]
    return list(filter(os.path.isfile, paths))


def saves_holding(mark: bytes) -> Iterator[Path]:
    """Opening a save plays all of its moves, which is too slow a way to search them."""
    for path in _save_paths():
        with suppress(Problem):
            if mark in read_start(path):
                yield path


def _newest_first() -> Iterator[SaveSummary]:
    dated = {}
    for path in _save_paths():
        with suppress(OSError):
            dated[path] = path.stat().st_mtime
    for path in sorted(dated, key=lambda path: (-dated[path], path)):
        yield _summary(path, dated[path])


def list_saves() -> list[SaveSummary]:
    """Newest first. A file that cannot be read is listed with its problem."""
    return list(_newest_first())


def solo_saves(over: bool) -> Iterator[Path]:
    """The finished or the unfinished games of one person against bots, newest first."""
    for summary in _newest_first():
        if summary.over == over and summary.seats.count("human") == 1:
            yield summary.path


def latest_unfinished() -> SaveSummary | None:
    """The game to carry on at the table. Those that a game master keeps are not among them."""
    return next((s for s in _newest_first() if not (s.over or s.manual or s.problem)), None)


def free_path(folder: Path, stem: str) -> Path:
    stem = stem.encode(errors="replace")[:_MAX_STEM_BYTES].decode(errors="ignore")
    names = (f"{stem}.json" if number == 1 else f"{stem}-{number}.json" for number in count(1))
    return next(folder / name for name in names if not os.path.lexists(folder / name))


def new_save_path(names: Sequence[str]) -> Path:
    """A free name such as `2026-05-04-vega-rigel.json`."""
    players = ("".join(re.findall(r"[^\W_]", name.casefold()))[:12] for name in names)
    stem = "-".join(filter(None, (time.strftime("%Y-%m-%d"), *players)))
    try:
        os.fsencode(stem)
    except UnicodeError:
        stem = stem.encode("ascii", errors="ignore").decode()
    return free_path(folders.saves_folder(), stem)


def lock_path(path: Path) -> Path:
    real = Path(os.path.realpath(path))
    return real.with_name(f".{real.name[:48]}.lock")


def rename_save(path: Path, name: str) -> Path:
    """Give a save another name in its folder."""
    stem = name.strip().removesuffix(".json")
    unfit = not stem.isprintable() or re.search(r'[<>:"/\\|?*]|^\.|^$', stem)
    if unfit or _RESERVED.fullmatch(stem) or len(stem.encode()) > _MAX_STEM_BYTES:
        raise Problem("files.bad_file_name", name=shown(name))
    target = path.with_name(f"{stem}.json")
    if target.name != path.name:
        try:
            storage.move_without_replacing(path, target)
        except OSError as error:
            raise at(target.name, cause_of(error)) from error
        remember(target)
        _clear_around(path)
    return target


def delete_save(path: Path) -> None:
    try:
        path.unlink(missing_ok=True)
    except OSError as error:
        raise at(path.name, cause_of(error)) from error
    _clear_around(path)


def _clear_around(path: Path) -> None:
    storage.remove_drafts(path)
    with suppress(OSError):
        lock_path(path).unlink()
