"""The deal, and the choice of starting tiles."""

from collections.abc import Iterator, Sequence

from rftg_core import bag
from rftg_core.errors import IllegalMove, InvalidPosition
from rftg_core.events import Dealt, Drew, Event, Placed
from rftg_core.holdings import add_square, take_gift
from rftg_core.moves import Deal, Start
from rftg_core.state import MAX_PLAYERS, MIN_PLAYERS, Board, Player, State
from rftg_core.tiles import FACTIONS, HOME_WORLDS, SQUARES, TILES


def check_player_count(count: int) -> None:
    if not MIN_PLAYERS <= count <= MAX_PLAYERS:
        raise InvalidPosition("player_count", count=count, place="players")


def new_game(names: Sequence[str]) -> State:
    """A game that waits for its first deal."""
    check_player_count(len(names))
    return State(
        [
            Player(seat, name, "deal", pool=("white",) * 3, population=("white",) * 2)
            for seat, name in enumerate(names)
        ]
    )


def _in_play(board: Board) -> set[str]:
    return {tile for player in board.players for tile in player.influence}


def free_factions(board: Board) -> list[int]:
    taken = _in_play(board)
    return [number for number, squares in FACTIONS.items() if squares[0].id not in taken]


def free_homes(board: Board) -> list[str]:
    taken = _in_play(board)
    return [world.id for world in HOME_WORLDS if world.id not in taken]


def deal_by_hand(board: Board, seat: int, faction: int, home: int, rolls: tuple[int, int]) -> Deal:
    """The deal that two rolls of 1 to 9 name: what is taken gives way to the next free one."""
    for roll in (faction, home):
        if roll not in FACTIONS:
            raise IllegalMove("bad_deal_roll", roll=roll)
    factions, homes = free_factions(board), free_homes(board)
    return Deal(
        seat,
        next((number for number in factions if number >= faction), factions[0]),
        next((world.id for world in HOME_WORLDS[home - 1 :] if world.id in homes), homes[0]),
        rolls,
    )


def deal(state: State, player: Player, move: Deal, events: list[Event]) -> None:
    if move.faction not in (factions := free_factions(state)):
        raise IllegalMove("faction_unavailable", faction=move.faction, free=factions)
    if move.home not in (homes := free_homes(state)):
        raise IllegalMove("home_unavailable", tile=move.home, free=homes)
    for roll in move.rolls:
        bag.check_roll(roll)
    events.append(Dealt(player.seat, move.faction, move.home))
    for square in (*FACTIONS[move.faction], SQUARES[move.home]):
        add_square(player, square)
        take_gift(player, square, events)
    player.hand = tuple([bag.draw(state, roll) for roll in move.rolls])
    events += [Drew(player.seat, number) for number in player.hand]
    player.task = "start"


def start(state: State, player: Player, move: Start, events: list[Event]) -> None:
    offered = tuple(TILES[number][0].id for number in player.hand)
    if move.development not in offered:
        raise IllegalMove("not_a_start", tile=move.development, offered=offered)
    world = TILES[player.hand[1 - offered.index(move.development)]][1].id
    player.developments, player.worlds, player.hand = (move.development,), (world,), ()
    events.append(Placed(player.seat, move.development, "development", True))
    events.append(Placed(player.seat, world, "world", True))
    player.task = None


def starts(board: Board, player: Player) -> Iterator[Start]:
    for number in player.hand:
        yield Start(player.seat, TILES[number][0].id)
