"""A save before format 3 knows nothing of resignations: only its table's listing does."""

from rftg_core.moves import Assign
from rftg_core.record import Record
from rftg_core.resigning import Resignation
from rftg_tui.club.games.listing import Listing
from rftg_tui.game.table import Table


def _left_to_bot(game: Table, seat: int) -> int | None:
    """How many moves had been played when a stand-in took this seat for good, if one did."""
    first = None
    for index, move in enumerate(game.record.moves):
        if move.seat != seat:
            continue
        if index in game.stood_in:
            first = index if first is None else first
        elif isinstance(move, Assign):
            # Other moves may be forced ones, which are made unasked whoever has the seat.
            first = None
    return first


def _resigned_at(game: Table, listing: Listing, seat: int) -> int:
    if not listing.started:
        # The game began before stand-ins' moves were marked.
        return 0
    moment = _left_to_bot(game, seat)
    if moment is not None:
        return moment
    return len(game.record) - 1 if game.over else len(game.record)


def with_resignations(game: Table, listing: Listing) -> Table:
    """The game with the listing's resignations, each where a bot took the seat."""
    resignations = [
        Resignation(number, _resigned_at(game, listing, number), seat.forfeited)
        for number, seat in enumerate(listing.seats)
        if seat.resigned
    ]
    resignations.sort(key=lambda resignation: resignation.move)
    last = resignations[-1]
    if len(resignations) == len(game.seats) and last.move and not last.forfeited:
        # This player was the only one left, and so had won already.
        resignations.pop()
    moves = game.record.moves
    if listing.rated and len(listing.players) < 2:
        # Bots played such a game out for everyone, the winner included.
        handovers = (_left_to_bot(game, seat) or len(moves) for seat in game.people)
        moves = moves[: max(last.move, *handovers)]
    record = Record(game.record.start, moves, resignations)
    upgraded = Table(record, game.seats, game.seed, game.options)
    upgraded.take_notes_from(game)
    return upgraded
