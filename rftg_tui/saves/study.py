"""The reviews and the puzzles that are kept on this machine, a file each."""

from collections.abc import Iterator, MutableMapping
from contextlib import suppress
from pathlib import Path

from rftg_tui.game.study import Study
from rftg_tui.game.table import Table
from rftg_tui.saves.listing import solo_saves
from rftg_tui.saves.opening import open_if_whole
from rftg_tui.system import folders, storage
from rftg_tui.system.reading import read_file


class _Folder(MutableMapping[str, bytes]):
    def __init__(self, path: Path) -> None:
        self._path = path

    def __getitem__(self, key: str) -> bytes:
        try:
            return read_file(self._path / f"{key}.json")
        except OSError:
            raise KeyError(key) from None

    def __setitem__(self, key: str, data: bytes) -> None:
        storage.write_atomically(self._path / f"{key}.json", data)

    def __delitem__(self, key: str) -> None:
        (self._path / f"{key}.json").unlink()

    def __iter__(self) -> Iterator[str]:
        with suppress(OSError):
            yield from sorted(path.stem for path in self._path.glob("*.json"))

    def __len__(self) -> int:
        return sum(1 for _ in self)


def _own_games() -> Iterator[tuple[Table, int]]:
    """The latest finished games in which one person played against bots."""
    for opened in filter(None, map(open_if_whole, solo_saves(over=True))):
        yield from ((opened.table, seat) for seat in opened.table.people)


def home_study() -> Study:
    home = folders.home()
    return Study(None, _Folder(home / "reviews"), _Folder(home / "puzzles"), _own_games)
