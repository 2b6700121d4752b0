"""Tables and a scripted reader for the tests of line mode."""

import asyncio

from rftg_core import PlayerPosition, Position, format_move, parse_move
from rftg_core.record import Record
from rftg_tui.game.live import LiveTable
from rftg_tui.game.table import Table
from rftg_tui.plain.console import Console
from rftg_tui.plain.game import LineGame
from rftg_tui.session.sitting import Sitting
from rftg_tui.text.catalogue import words

NAMES = ["Vega", "Rigel", "Sirius"]


class Script:
    def __init__(self, lines=()):
        self.lines, self.text = iter(lines), ""

    async def read_line(self):
        return next(self.lines, None)

    def write(self, text):
        self.text += text


class Keyboard(Script):
    """A person who types only when told to."""

    def __init__(self):
        super().__init__()
        self.typed, self.written = asyncio.Queue(), asyncio.Event()

    async def read_line(self):
        return await self.typed.get()

    def write(self, text):
        super().write(text)
        self.written.set()

    async def sees(self, text):
        async with asyncio.timeout(10):
            while text not in self.text:
                self.written.clear()
                await self.written.wait()


async def played(table, lines, language="en", settings=None, hints=True, **options):
    script = Script(lines)
    live = LiveTable(table)
    sitting = Sitting(live, table.people, hints=hints)
    game = LineGame(sitting, Console(script, words(language), echo=True), **options)
    sitting.follow_settings(settings)
    live.start()
    await game.run()
    live.stop()
    return script.text


def new_table(*seats, seed="1"):
    return Table(Record(NAMES[: len(seats)]), seats, seed)


def rolled(roll, *moves, rival="human", rigel=None, **vega):
    """Vega has rolled, and Rigel has handed in a layout."""
    pool = [die.partition(":")[0] for die in roll.split()]
    players = [
        PlayerPosition("Vega", pool=pool, **vega),
        PlayerPosition("Rigel", pool=["white"], worlds=["comet-zone", "space-port"], **rigel or {}),
    ]
    moves = [f"1: roll {roll}", "2: roll white:ship", "2: assign ship, ship white", *moves]
    return Table(Record(Position(players=players), map(parse_move, moves)), ["human", rival], "1")


def against_bot(*args, **vega):
    return rolled(*args, rival="normal", **vega)


def own_moves(table):
    return [format_move(move)[3:] for move in table.record.moves if move.seat == 0]


def exploring(**vega):
    moves = ["1: assign explore, explore white white", "table: extra ship"]
    return against_bot("white:explore white:explore", *moves, **vega)
