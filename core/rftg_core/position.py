"""A game at the start of a round, in the form that scenario files give it."""

from msgspec import Struct

from rftg_core.dice import Color, handful
from rftg_core.engine import begin_round
from rftg_core.errors import InvalidPosition
from rftg_core.holdings import add_good, add_square
from rftg_core.phases.produce import holds_goods
from rftg_core.phases.setup import check_player_count
from rftg_core.state import MAX_CREDITS, Board, Player, State
from rftg_core.tiles import SQUARES, Square

MAX_DICE = 60


class PlayerPosition(Struct):
    name: str = ""
    credits: int = 1
    vp: int = 0
    pool: list[Color] = []
    population: list[Color] = []
    developers: list[Color] = []
    settlers: list[Color] = []
    developments: list[str] = []
    worlds: list[str] = []
    influence: list[str] = []
    goods: dict[str, list[Color]] = {}


class Position(Struct, kw_only=True):
    round: int = 1
    players: list[PlayerPosition]


def _claim(state: State, claimed: dict[int | str, str], tile: str, place: str) -> Square:
    square = SQUARES.get(tile)
    if square is None:
        raise InvalidPosition("unknown_tile", word=tile[:40], place=place)
    piece = square.number or tile
    if piece in claimed:
        raise InvalidPosition("tile_twice", tile=tile, other=claimed[piece], place=place)
    claimed[piece] = place
    if square.number:
        state.bag ^= 1 << square.number
        state.in_bag -= 1
    return square


def _seat(state: State, claimed: dict[int | str, str], given: PlayerPosition) -> Player:
    place = f"players[{len(state.players)}]"
    zones = (given.pool, given.population, given.developers, given.settlers, *given.goods.values())
    if (count := sum(map(len, zones))) > MAX_DICE:
        raise InvalidPosition("too_many_dice", count=count, limit=MAX_DICE, place=place)
    if not 0 <= given.credits <= MAX_CREDITS:
        raise InvalidPosition("credits_range", count=given.credits, place=f"{place}.credits")
    if given.vp < 0:
        raise InvalidPosition("negative_vp", count=given.vp, place=f"{place}.vp")
    if not given.pool:
        raise InvalidPosition("empty_pool", place=f"{place}.pool")
    player = Player(
        len(state.players),
        given.name,
        credits=given.credits,
        vp=given.vp,
        pool=handful(given.pool),
        population=handful(given.population),
        developers=handful(given.developers),
        settlers=handful(given.settlers),
        developments=tuple(given.developments),
        worlds=tuple(given.worlds),
    )
    for side, stack in (("development", given.developments), ("world", given.worlds)):
        for tile in stack:
            square = _claim(state, claimed, tile, f"{place}.{side}s")
            if square.side != side or not square.number:
                raise InvalidPosition("wrong_stack", tile=tile, place=f"{place}.{side}s")
    for tile in given.influence:
        add_square(player, _claim(state, claimed, tile, f"{place}.influence"))
    for world, goods in given.goods.items():
        if world not in SQUARES:
            raise InvalidPosition("unknown_tile", word=world[:40], place=f"{place}.goods")
        if goods and not (world in player.influence and holds_goods(world)):
            raise InvalidPosition("misplaced_goods", tile=world, place=f"{place}.goods")
        for color in goods:
            add_good(player, world, color)
    return player


def from_position(position: Position) -> State:
    """A game that waits for the round's rolls. The position need not be reachable in play."""
    check_player_count(len(position.players))
    if position.round < 1:
        raise InvalidPosition("round_range", count=position.round, place="round")
    state = State([], position.round)
    claimed: dict[int | str, str] = {}
    for given in position.players:
        state.players.append(_seat(state, claimed, given))
    begin_round(state, [])
    return state


def to_position(board: Board) -> Position:
    """The zones of a state or a view. Dice under phases and tiles in hand are not part of it."""
    players = [
        PlayerPosition(
            p.name,
            p.credits,
            p.vp,
            list(p.pool),
            list(p.population),
            list(p.developers),
            list(p.settlers),
            list(p.developments),
            list(p.worlds),
            list(p.influence),
            {world: list(goods) for world in p.influence if (goods := p.dice_in(world))},
        )
        for p in board.players
    ]
    return Position(round=board.round, players=players)
