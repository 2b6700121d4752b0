"""What a game master does to a saved game, from the shell or from the screen."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import NamedTuple

from msgspec import structs

from rftg_core.bots import Level
from rftg_tui.forum.amending import amend, amendment_report
from rftg_tui.forum.entering import Post, make_entry, post_entry
from rftg_tui.forum.journal import entry_summary, take_back
from rftg_tui.forum.receipt import Receipt, ledger_of
from rftg_tui.forum.report import awaited, handover_text, report
from rftg_tui.game.ledger import Format, Handover, LedgerEntry
from rftg_tui.orders.addressing import seat_named
from rftg_tui.orders.phrasing import Phrase
from rftg_tui.orders.refusing import shortened
from rftg_tui.saves.autosave import editing
from rftg_tui.saves.opening import Opened, open_game
from rftg_tui.text.catalogue import Problem, Translator
from rftg_tui.text.names import player_names
from rftg_tui.text.safe import printable


class CommandResult(NamedTuple):
    """The game as the command left it, and what to tell the game master."""

    opened: Opened
    told: Phrase
    receipt: Receipt | None = None


@contextmanager
def _game(path: Path, save: bool = True) -> Iterator[Opened]:
    with editing(path) if save else nullcontext(open_game(path)) as opened:
        opened.check_not_sealed()
        yield opened


def enter_post(path: Path, post: Post, save: bool = True) -> CommandResult:
    """Take all of a post or, raising a `Problem`, none of it."""
    with _game(path, save) as opened:
        table = opened.table
        receipt = make_entry(table, post_entry(table, post))
    return CommandResult(opened, Phrase(lambda t: "\n".join(report(t, table, receipt))), receipt)


def amend_entry(path: Path, number: int, post: Post | None, save: bool) -> CommandResult:
    """Replace an entry, or with no post drop it, and make the later ones again."""
    with _game(path, save) as opened:
        table = opened.table
        amendment = amend(table, number, post)
    return CommandResult(opened, Phrase(lambda t: "\n".join(amendment_report(t, table, amendment))))


def hand_over_seat(
    path: Path, label: str, level: Level | None, rounds: int, name: str, resigns: bool
) -> CommandResult:
    """`label` names the seat. The rest is as in a `Handover`."""
    with _game(path) as opened:
        table = opened.table
        seat = seat_named(label, table.record.names)
        owner = player_names(table.state)[seat]
        handover = Handover(seat, level, rounds, printable(name).strip(), resigns)
        receipt = make_entry(table, LedgerEntry("", 0, 0, handover=handover))

    def tell(t: Translator) -> str:
        return "\n".join([f"{owner}: {handover_text(t, handover)}", *report(t, table, receipt)])

    return CommandResult(opened, Phrase(tell))


def undo_entry(path: Path) -> CommandResult:
    with _game(path) as opened:
        count = len(opened.table.record)
        entry = take_back(opened.table)
        if entry is None:
            raise Problem("forum.nothing_to_undo")

    def tell(t: Translator) -> str:
        text = entry_summary(t, entry) if entry.handover else shortened(entry.text)
        undone = t("forum.undone", text=text, n=count - len(opened.table.record))
        return f"{undone}\n{awaited(t, opened.table)}"

    return CommandResult(opened, Phrase(tell))


def choose_format(path: Path, form: Format) -> Opened:
    with _game(path) as opened:
        opened.table.ledger = structs.replace(ledger_of(opened.table), format=form)
    return opened
