"""The record of a person's finished games: a small file a game, which outlives its save.

A save is marked `unrecorded` with its last move, so no kill can come between the two. The mark is
taken off once the record has the game.
"""

import time
from collections.abc import Iterable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any

import msgspec

from rftg_core.notation import format_move
from rftg_core.scoring import own_score, ranks
from rftg_core.tiles import FACTIONS
from rftg_tui.game.seats import own_name
from rftg_tui.game.table import PracticeReason, Table
from rftg_tui.record.entries import FORMAT_VERSION, NewerEntry, Result, Standing, decode_entry
from rftg_tui.saves.autosave import editing
from rftg_tui.saves.format import encode
from rftg_tui.saves.jsontext import json_block
from rftg_tui.saves.listing import saves_holding
from rftg_tui.saves.opening import open_if_whole
from rftg_tui.settings.preferences import Settings
from rftg_tui.system import folders, storage
from rftg_tui.system.reading import decode_text, read_file
from rftg_tui.text.catalogue import LANGUAGES, Problem, Translator, words
from rftg_tui.text.problems import file_name

MOST_WARNINGS = 2
"""How many unreadable entries a screen names."""
_YEAR_3000 = 32_503_680_000


def _folder() -> Path:
    return folders.home() / "record"


def _entry_path(game: str) -> Path:
    return _folder() / f"{game}.json"


def game_copy(game: str) -> Path:
    """Where the record keeps the whole game that has this id."""
    return _folder() / "games" / f"{game}.json"


def _digest(lines: Iterable[str]) -> str:
    return sha256("\n".join(lines).encode(errors="replace")).hexdigest()[:24]


def game_id(table: Table) -> str:
    """A game is known by its moves, so that a copy is not counted again."""
    names = (player.name for player in table.state.players)
    return _digest([*names, *map(format_move, table.record.moves)])


def _faction(influence: tuple[str, ...]) -> int | None:
    return next((n for n, squares in FACTIONS.items() if squares[0].id in influence), None)


def deal_id(seed: str | None) -> str:
    return _digest([seed or ""])


def _practice(table: Table, deal: str, others: Iterable[Result]) -> PracticeReason | None:
    """Only the first ending of a deal counts."""
    reason = table.why_unrated
    again = any(other.deal == deal and other.practice == reason for other in others)
    return "replay" if again and reason in (None, "daily") else reason


def _result(table: Table, ended: float, others: Iterable[Result]) -> Result:
    state = table.state
    deal = deal_id(table.seed)
    players = [
        Standing(
            p.name,
            table.seats[p.seat],
            _faction(p.influence),
            own_score(p),
            p.seat in state.winners,
            place,
            resigned=p.resigned is not None,
        )
        for p, place in zip(state.players, ranks(state), strict=True)
    ]
    return Result(
        format=FORMAT_VERSION,
        date=time.strftime("%Y-%m-%d", time.localtime(ended)),
        rounds=state.round,
        players=players,
        finished=ended,
        practice=_practice(table, deal, others),
        deal=deal,
    )


def _write_entry(game: str, result: Result) -> None:
    text = f"{json_block(msgspec.to_builtins(result))}\n"
    storage.write_atomically(_entry_path(game), text.encode())


def ended_at(kept: dict[str, Any], path: Path) -> float:
    """When a saved game ended: as the save says, or else when its file was written."""
    ended = kept.get("ended")
    if isinstance(ended, int | float) and 0 <= ended < _YEAR_3000:
        return ended
    return path.stat().st_mtime


def unmark(kept: dict[str, Any]) -> None:
    kept.pop("ended", None)
    kept.pop("unrecorded", None)


def _read_entries() -> tuple[dict[str, Result], list[Problem]]:
    """An entry that is damaged or missing is rebuilt from the record's copy of its game."""
    files = [*_folder().glob("*.json"), *_folder().glob("games/*.json")]
    found: dict[str, Result] = {}
    problems = []
    to_rebuild = []
    for game in sorted({path.stem for path in files}):
        path = _entry_path(game)
        try:
            found[game] = decode_entry(decode_text(read_file(path)))
        except NewerEntry:
            problems.append(Problem("record.newer", file=file_name(path)))
        except (OSError, ValueError, RecursionError) as error:
            copy = game_copy(game)
            opened = open_if_whole(copy)
            if opened and opened.table.over:
                to_rebuild.append((ended_at(opened.kept, copy), game, opened.table))
            else:
                damaged = copy if isinstance(error, FileNotFoundError) else path
                problems.append(Problem("record.unreadable", file=file_name(damaged)))
    for ended, game, table in sorted(to_rebuild):
        found[game] = _result(table, ended, found.values())
        with suppress(OSError):
            _write_entry(game, found[game])
    return found, problems


def _enter(table: Table, ended: float, found: dict[str, Result]) -> None:
    """Add a game to `found`, unless it is there, and then to the disk, which may raise."""
    game = game_id(table)
    if game not in found:
        found[game] = _result(table, ended, found.values())
    with suppress(FileExistsError):
        storage.write_atomically(game_copy(game), encode(table, {"ended": ended}), replace=False)
    if not _entry_path(game).exists():
        _write_entry(game, found[game])


def enter_result(table: Table, ended: float | None = None) -> None:
    """Enter a finished game, unless the record has it. By default it ended just now."""
    found, _ = _read_entries()
    _enter(table, ended or time.time(), found)


def enter_as_it_stands(table: Table, chances: list[float]) -> None:
    """Rate an unfinished game by everyone's chances, unless its deal has been. It may raise."""
    result = _result(table, time.time(), _read_entries()[0].values())
    if result.practice is None:
        result.chances = chances
        _write_entry(result.deal, result)


def read_record() -> tuple[dict[str, Result], list[Problem]]:
    """The results by id, oldest first, and a warning for each entry that had to be left out.

    Games that missed the record are entered now. They count even while it cannot be written.
    """
    found, problems = _read_entries()
    for path in saves_holding(b"unrecorded"):
        opened = open_if_whole(path)
        if opened and opened.table.over and opened.kept.get("unrecorded") is True:
            # A mark that cannot be taken off does no harm, since a game enters only once.
            with suppress(OSError, Problem):
                _enter(opened.table, ended_at(opened.kept, path), found)
                with editing(path) as latest:
                    unmark(latest.kept)
    in_order = sorted(found.items(), key=lambda entry: (entry[1].finished, entry[1].date))
    return dict(in_order), problems


def results() -> dict[str, Result]:
    return read_record()[0]


def name_on_record(t: Translator, settings: Settings) -> str:
    """The person's name. A default one stays as it was in their first game, in any language."""
    if settings.name:
        return settings.name
    defaults = {own_name(words(language), settings) for language in LANGUAGES}
    people = (
        p for result in results().values() for p in result.players if p.player_kind == "human"
    )
    return next((p.name for p in people if p.name in defaults), own_name(t, settings))
