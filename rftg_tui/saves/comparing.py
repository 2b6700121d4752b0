"""Where a file's snapshot disagrees with its moves."""

import json
from collections.abc import Iterator
from itertools import islice
from typing import Any

import msgspec

from rftg_core.state import State
from rftg_tui.saves.snapshot import snapshot
from rftg_tui.text.catalogue import Problem
from rftg_tui.text.safe import shown
from rftg_tui.text.tile_names import find_tile

_MAX_NAMED = 5
_LONGEST_LIST = 200
_ORDERED = ("developments", "worlds", "influence", "scores")


def _plain(value: Any, key: str = "") -> Any:
    """A value without what the reader of a file forgives: spelling, and the order of dice."""
    if isinstance(value, str):
        sides = value[:1000].split("/")
        return "/".join(find_tile(side) or "".join(side.casefold().split()) for side in sides)
    if isinstance(value, list):
        items = [_plain(item) for item in value[:_LONGEST_LIST]]
        return items if key in _ORDERED else sorted(items, key=str)
    return value


def _differences(given: Any, true: Any, place: str) -> Iterator[tuple[str, Any, Any]]:
    key = place.rpartition(".")[2]
    if given == true:
        return
    if isinstance(given, dict) and isinstance(true, dict):
        given = {_plain(name): item for name, item in islice(given.items(), _LONGEST_LIST)}
        names = {**true, **given} if key == "goods" else [name for name in true if name in given]
        for name in names:
            yield from _differences(given.get(name, []), true.get(name, []), f"{place}.{name}")
    elif key == "players" and isinstance(given, list) and len(given) == len(true):
        for index, pair in enumerate(zip(given, true, strict=True)):
            yield from _differences(*pair, f"{place}[{index}]")
    elif _plain(given, key) != _plain(true, key):
        yield place, given, true


def disagreements(given: Any, state: State) -> list[Problem]:
    found = _differences(given, msgspec.to_builtins(snapshot(state)), "snapshot")
    return [
        Problem(
            "files.snapshot_differs",
            place=shown(place, 80),
            given=shown(json.dumps(given, ensure_ascii=False), 120),
            true=shown(json.dumps(true, ensure_ascii=False), 120),
        )
        for place, given, true in islice(found, _MAX_NAMED)
    ]
