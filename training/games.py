"""Games of bots, for mining."""

from collections.abc import Iterator, Sequence
from random import Random

from rftg_core.bots import Bot
from rftg_core.chance import chance_due, chance_move
from rftg_core.engine import forced_move
from rftg_core.record import Record
from rftg_core.view import View, view_for


def decisions(record: Record, bots: Sequence[Bot], seed: str) -> Iterator[View]:
    """Play a game to its end, and give the view before each move that is not forced."""
    state = record.state
    rng = Random(seed)
    while not state.winners:
        if due := chance_due(state):
            record.play(chance_move(state, due[0], seed))
        elif forced := forced_move(state, state.awaiting[0]):
            record.play(forced)
        else:
            view = view_for(state, state.awaiting[0])
            yield view
            record.play(bots[view.seat].choose(view, rng))
