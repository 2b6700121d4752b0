"""Opening a save or a scenario: its moves are played again, and nothing is written."""

import sys
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from msgspec import UNSET, structs

from rftg_core.errors import InvalidPosition, Refusal, UnreadableMove
from rftg_core.moves import Move
from rftg_core.notation import MAX_MOVE_LENGTH, parse_move
from rftg_core.record import Record
from rftg_core.resigning import Resignation
from rftg_tui.game.table import Options, Table
from rftg_tui.saves.comparing import disagreements
from rftg_tui.saves.documents import Document, documents_in, read_start, text_of
from rftg_tui.saves.format import Save
from rftg_tui.saves.scenario import Scenario, read_scenario
from rftg_tui.text.catalogue import Problem, Translator
from rftg_tui.text.problems import Refused, at, file_name
from rftg_tui.text.safe import shown
from rftg_tui.text.tile_names import with_ids


class Damage(Problem):
    """A file whose game can be played only as far as move `intact`."""

    def __init__(
        self, source: str, intact: int, fault: Problem, refusal: Refusal | None = None
    ) -> None:
        file = file_name(source)
        self.where = Problem("files.damaged", file=file, fault=fault, n=intact)
        super().__init__("files.damaged_offer", where=self.where, file=file)
        self.source = source
        self.intact = intact
        self.fault = fault
        self.refusal = refusal
        """Why the next move cannot be played; None if it is the JSON that breaks off."""

    def discreetly(self) -> "Damage":
        """The same without a word of the file, which might be another seat's secret."""
        if self.fault.key == "files.cut_short":
            return self
        return Damage(self.source, self.intact, Problem("files.fault_withheld", n=self.intact + 1))

    def as_refusal(self, t: Translator) -> dict[str, object]:
        """The keys with which `--json` reports it."""
        reason = Refused(self.refusal) if self.refusal else self.fault
        code = self.refusal.code if self.refusal else "damaged"
        return {"refused": self.intact + 1, "code": code, "reason": reason.describe(t)}


@dataclass
class Opened:
    table: Table
    source: str
    warnings: list[Problem] = field(default_factory=list)
    damage: Damage | None = None
    seat: int | None = None
    """The seat that the scenario itself names, for `rftg hint`."""
    is_save: bool = False
    """False for a bare scenario or an example, which is never played on in place."""
    names_manual: bool = False
    """Whether the file says that dice are rolled by hand, and does not merely lack a seed."""
    kept: dict[str, Any] = field(default_factory=dict)
    format: int | None = None
    path: Path | None = None
    data: bytes = b""

    @property
    def is_sealed(self) -> bool:
        return self.is_save and self.table.is_sealed


def _record(save: Save) -> Record:
    start = save.players or [] if save.position is UNSET else save.position
    resignations = [
        Resignation(saved.seat - 1, saved.move, saved.forfeited) for saved in save.resigned or ()
    ]
    try:
        return Record(start, resignations=resignations)
    except InvalidPosition as refusal:
        place = refusal.facts.pop("place")
        raise at(f"position.{place}", Refused(refusal)) from refusal


def _read_move(text: str) -> Move:
    """A move in the notation, whose tiles may be named in any language."""
    try:
        return parse_move(text)
    except UnreadableMove:
        if text.isascii() or len(text) > MAX_MOVE_LENGTH:
            raise
    return parse_move(with_ids(text))


def _replay(record: Record, moves: list[str], source: str) -> Damage | None:
    for text in moves:
        try:
            record.play(_read_move(text))
        except Refusal as refusal:
            number = len(record) + 1
            move = shown(text, 80)
            why = Refused(refusal)
            fault = Problem("files.bad_move", n=number, move=move, reason=why)
            return Damage(source, len(record), fault, refusal)
    return None


def _drop_unreached_resignations(record: Record) -> list[Problem]:
    """Returns a warning for each resignation whose move the game does not have."""
    players = record.state.players
    unreached = [one for one in record.resignations if not players[one.seat].resigned]
    record.resignations = tuple(one for one in record.resignations if one not in unreached)
    return [
        at("resigned", Problem("files.resignation_outside", seat=one.seat + 1, n=one.move))
        for one in unreached
    ]


def _read(document: Document) -> tuple[Scenario, Record]:
    try:
        scenario = read_scenario(document.value)
        return scenario, _record(scenario.save)
    except Problem as problem:
        cause = problem if problem.key == "files.newer" else document.fault or problem
        raise at(document.source, cause) from problem


def open_document(document: Document) -> Opened:
    """The game in a JSON value, as far as it can be played."""
    source = document.source
    scenario, record = _read(document)
    save = scenario.save
    warnings = scenario.warnings
    damage = _replay(record, save.moves, source)
    if document.fault:
        damage = Damage(source, len(record), document.fault)
    warnings += _drop_unreached_resignations(record)
    options = save.options or Options()
    names_manual = options.dice == "manual"
    if save.seed is None:
        options = structs.replace(options, dice="manual")
    all_played = len(record) == len(save.moves)
    ledger = save.forum if save.forum is not UNSET and all_played else None
    table = Table(record, save.seats or ["human"] * len(record.names), save.seed, options, ledger)
    table.rules = save.rules
    table.practice = save.practice or None
    table.stood_in = {number - 1 for number in save.stood_in or () if 0 < number <= len(record)}
    if scenario.snapshot is not None and not damage:
        warnings += disagreements(scenario.snapshot, table.state)
    return Opened(
        table,
        source,
        warnings,
        damage,
        scenario.seat,
        save.format is not UNSET and not save.example,
        names_manual,
        scenario.kept,
        save.format or None,
    )


def decode(data: bytes | str, source: str = "-", salvage: bool = False) -> Opened:
    """The one game in a file's bytes, or in a line. Without `salvage`, damage is raised."""
    documents = documents_in(text_of(data, source), source)
    first = next(documents)
    opened = open_document(first)
    if next(documents, None):
        raise at(source, Problem("files.many_games"))
    if opened.damage and not salvage:
        raise opened.damage
    return opened


def open_game(path: Path | str, salvage: bool = False, source: str = "") -> Opened:
    """`source` is what messages call the file, if not its path."""
    data = read_start(Path(path))
    opened = decode(data, source or str(path), salvage)
    opened.path = Path(path)
    opened.data = data
    return opened


def warning_lines(opened: Opened, t: Translator, discreet: bool = False) -> list[str]:
    """With `discreet`, they tell nothing that may be hidden from a seat."""
    secret = Problem("files.snapshot_differs_withheld")
    lines = (
        at(opened.source, secret if discreet and w.key == "files.snapshot_differs" else w)
        for w in opened.warnings
    )
    return list(dict.fromkeys(line.describe(t) for line in lines))


def print_warnings(opened: Opened, t: Translator, discreet: bool = False) -> None:
    for line in warning_lines(opened, t, discreet):
        print(t("files.warning", text=line), file=sys.stderr)
