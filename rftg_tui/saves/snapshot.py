"""One moment of a game as plain data: a save's `snapshot`, and the result of `rftg run`."""

from msgspec import UNSET, Struct, UnsetType, structs

from rftg_core.dice import PHASES, Color, Phase
from rftg_core.notation import format_move
from rftg_core.position import PlayerPosition, to_position
from rftg_core.scoring import own_score
from rftg_core.state import HIDDEN, Board, Player, Step, Task
from rftg_core.tiles import TILES


class PlayerMoment(PlayerPosition):
    """A player's zones. The keys from `task` on are there only inside a round."""

    task: Task | UnsetType | None = UNSET
    rolled: list[str] | UnsetType = UNSET
    assigned: str | UnsetType | None = UNSET
    workers: dict[Phase, list[Color]] | UnsetType = UNSET
    extra_workers: list[Color] | UnsetType = UNSET
    hand: list[str] | UnsetType = UNSET


class Moment(Struct):
    """A position, which may be inside a round."""

    round: int
    players: list[PlayerMoment]


class Snapshot(Struct):
    """The state after the last move. Seats count from 1."""

    step: Step
    active: list[Phase]
    awaiting: list[int]
    scores: list[int]
    winners: list[int]
    vp_pool: int
    position: Moment


def _inside_round(board: Board) -> bool:
    if board.step == "over":
        # A resignation can end a game while dice are at work and tiles are in hand.
        return any(player.hand or any(map(player.dice_in, PHASES)) for player in board.players)
    return any(player.task != "roll" for player in board.players)


def _add_round(moment: PlayerMoment, player: Player) -> None:
    moment.task = player.task
    moment.rolled = [f"{color}:{face}" for color, face in player.rolled]
    moment.assigned = format_move(player.layout) if player.layout else None
    moment.workers = {phase: list(player.dice_in(phase)) for phase in PHASES}
    moment.extra_workers = list(player.extras)
    moment.hand = [
        "/".join(side.id for side in TILES[number]) if number else HIDDEN for number in player.hand
    ]


def snapshot(board: Board) -> Snapshot:
    """The picture of a state, or of as much of it as a view holds."""
    players = [PlayerMoment(*structs.astuple(zones)) for zones in to_position(board).players]
    if _inside_round(board):
        for moment, player in zip(players, board.players, strict=True):
            _add_round(moment, player)
    return Snapshot(
        board.step,
        list(board.active),
        [seat + 1 for seat in board.awaiting],
        [own_score(player) for player in board.players],
        [seat + 1 for seat in board.winners],
        board.vp_pool,
        Moment(board.round, players),
    )
