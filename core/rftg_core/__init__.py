"""The rules of Roll for the Galaxy: no I/O, no clock and no global randomness.

The names in `__all__`, here and in `rftg_core.bots`, are public and stable. Everything else may
change. See docs/library.md.
"""

from rftg_core import events, moves
from rftg_core.chance import chance_due, chance_move
from rftg_core.engine import forced_move, legal_moves, play
from rftg_core.errors import IllegalMove, InvalidPosition, Refusal, UnreadableMove
from rftg_core.layout import explain_layout
from rftg_core.moves import Move
from rftg_core.notation import format_move, parse_move
from rftg_core.phases.setup import new_game
from rftg_core.position import PlayerPosition, Position, from_position, to_position
from rftg_core.scoring import score
from rftg_core.state import HIDDEN, Player, State
from rftg_core.tiles import FACES, SQUARES
from rftg_core.view import View, redact, view_for

__all__ = [
    "FACES",
    "HIDDEN",
    "SQUARES",
    "IllegalMove",
    "InvalidPosition",
    "Move",
    "Player",
    "PlayerPosition",
    "Position",
    "Refusal",
    "State",
    "UnreadableMove",
    "View",
    "chance_due",
    "chance_move",
    "events",
    "explain_layout",
    "forced_move",
    "format_move",
    "from_position",
    "legal_moves",
    "moves",
    "new_game",
    "parse_move",
    "play",
    "redact",
    "score",
    "to_position",
    "view_for",
]
