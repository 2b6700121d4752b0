"""Opening a save or a scenario: its moves are played again, and nothing is written."""

import sys
from pathlib import Path

from msgspec import structs

from rftg_core.errors import Refusal, UnreadableMove
from rftg_core.moves import Move
from rftg_core.notation import MAX_MOVE_LENGTH, parse_move
from rftg_core.record import Record
from rftg_tui.game.table import Table
from rftg_tui.saves.comparing import disagreements
from rftg_tui.saves.documents import Document, documents_in, read_start
from rftg_tui.saves.scenario import Scenario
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


def _table(scenario: Scenario) -> Table:
    played = len(scenario.record)
    table = Table(scenario.record, scenario.seats, scenario.seed, scenario.options)
    if table.seed is None:
        table.options = structs.replace(table.options, dice="manual")
    if played == len(scenario.moves):
        table.ledger = scenario.ledger
    table.rules = scenario.rules
    table.practice = scenario.practice
    table.stood_in = {number - 1 for number in scenario.stood_in if 0 < number <= played}
    return table


class Opened:
    """The game in a JSON value, as far as it can be played."""

    def __init__(self, document: Document) -> None:
        self.source = document.source
        self.path: Path | None = None
        self.data = b""
        try:
            scenario = Scenario(document.value)
        except Problem as problem:
            cause = problem if problem.key == "files.newer" else document.fault or problem
            raise at(self.source, cause) from problem
        self.damage = _replay(scenario.record, scenario.moves, self.source)
        if document.fault:
            self.damage = Damage(self.source, len(scenario.record), document.fault)
        self.warnings = scenario.warnings + _drop_unreached_resignations(scenario.record)
        self.table = _table(scenario)
        if scenario.snapshot is not None and not self.damage:
            self.warnings += disagreements(scenario.snapshot, self.table.state)
        self.format = scenario.format
        self.kept = scenario.kept
        self.seat = scenario.seat
        """The seat that the scenario itself names, for `rftg hint`."""
        self.is_save = self.format is not None and not scenario.is_example
        """False for a bare scenario or an example, which is never played on in place."""
        self.names_manual = scenario.options.dice == "manual"
        """Whether the file says that dice are rolled by hand, and does not merely lack a seed."""

    @property
    def is_sealed(self) -> bool:
        return self.is_save and self.table.is_sealed

    def check_not_sealed(self) -> None:
        """For a game that came through a pipe, and so has no file that could be made practice."""
        if self.is_sealed:
            raise Problem("record.sealed.needs_file")


def decode(data: bytes | str, source: str = "-", salvage: bool = False) -> Opened:
    """The one game in a file's bytes, or in a line. Without `salvage`, damage is raised."""
    documents = documents_in(data, source)
    opened = Opened(next(documents))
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


def open_if_whole(path: Path | str) -> Opened | None:
    try:
        return open_game(path)
    except Problem:
        return None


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
