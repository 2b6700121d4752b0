"""From an order to the one move that it means on a board."""

from collections.abc import Iterator, Sequence
from itertools import islice, product

from msgspec import structs

from rftg_core import moves
from rftg_core.dice import Dice, distinct, handful, minus, plus
from rftg_core.engine import legal_moves
from rftg_core.moves import TABLE, Move
from rftg_core.phases.setup import deal_by_hand, free_homes
from rftg_core.state import Board, Player
from rftg_core.tiles import SQUARES, TILES, flipped
from rftg_tui.orders.order import Order, verb_of
from rftg_tui.orders.phrasing import choices, tile_list
from rftg_tui.text.catalogue import Problem

_MOST_TRIED = 5000
_MOST_NAMED = 6


def is_due(order: Order, board: Board) -> bool:
    """Whether the order answers what its seat is being asked."""
    if order.seat == TABLE or board.step not in order.steps:
        return board.step in order.steps
    player = board.players[order.seat]
    if order.verb == "assign":
        return player.task != "roll"
    return player.task == order.task and order.seat in board.awaiting


def _top_tiles(player: Player, zone: str) -> tuple[str, ...]:
    """The tile that the dice of a zone lie on."""
    stacks = {"developers": player.developments, "settlers": player.worlds}
    return stacks[zone][:1] if zone in stacks else (zone,)


def fits(order: Order, move: Move, board: Board) -> bool:
    """Whether a decision, open on this board, agrees with all that the order says."""
    if verb_of(type(move)) != order.verb:
        return False
    player = board.players[order.seat]

    def named(*tiles: str) -> bool:
        return all(set(tiles) & set(candidates) for candidates in order.tiles)

    match move:
        case moves.Start():
            dealt = {TILES[number][1].id for number in player.hand}
            # A world's name chooses too, but only beside a development's: `start` takes those.
            worlds = dealt - {flipped(move.development)} if len(order.tiles) > 1 else set()
            return named(move.development, *worlds)
        case moves.Stock():
            return order.dice in ((), (move.color,))
        case moves.Place():
            in_turn = not order.oldest or SQUARES[move.tile].number == player.hand[0]
            return named(move.tile) and move.top == order.top and in_turn
        case moves.Lift():
            return named(move.tile)
        case moves.Build():
            top = _top_tiles(player, "developers" if board.step == "develop" else "settlers")
            # `Settle: 1 white` names this round's dice, and leaves out those that were waiting.
            partly = order.phase is not None and minus(move.dice, order.dice) is not None
            same = (partly or order.dice in ((), move.dice)) and order.keep in ((), move.keep)
            return board.step in order.steps and named(*top) and same
        case moves.Remove() | moves.Recall():
            place = named(*_top_tiles(player, move.zone)) and order.zone in (None, move.zone)
            return place and order.dice in ((), (move.color,))
        case moves.Produce():
            return named(move.world) and order.dice in ((), (move.color,))
        case moves.Trade() | moves.Consume():
            return (
                named(move.world)
                and order.dice in ((), (move.shipper,))
                and order.good in (None, move.good)
                and order.either in (None, move.shipper, move.good, SQUARES[move.world].color)
                and order.bank == (isinstance(move, moves.Trade) and move.bank)
            )
        case moves.Recruit():
            return order.dice in ((), move.dice) and order.count in (None, len(move.dice))
    return isinstance(move, moves.Done)


def _among(named: tuple[str, ...], present: list[str] | tuple[str, ...]) -> list[str]:
    """The squares present that a name could mean, or else its only meaning."""
    return [tile for tile in named if tile in present] or list(named[: len(named) == 1])


def _spelled_out(order: Order, board: Board) -> Iterator[Move]:
    """The moves that an order gives in full, legal or not, so that the rules can say why not."""
    seat = order.seat
    verb = order.verb
    player = board.players[seat]
    tile = order.tiles[0][0] if order.tiles and len(order.tiles[0]) == 1 else None
    color = order.dice[0] if order.dice else None
    if verb == "draw":
        yield moves.Draw(seat, order.numbers[0])
    elif verb == "deal":
        rolls = (order.numbers[-2], order.numbers[-1])
        if not order.tiles:
            yield deal_by_hand(board, seat, order.numbers[0], order.numbers[1], rolls)
        for home in _among(order.tiles[0], free_homes(board)) if order.tiles else ():
            yield moves.Deal(seat, order.numbers[0], home, rolls)
    elif verb == "scout":
        stacked = [_among(named, player.developments + player.worlds) for named in order.tiles]
        for worker in order.dice or distinct(plus(player.explore, player.extras)):
            for abandoned in product(*stacked):
                yield moves.Scout(seat, worker, abandoned)
    elif verb == "done":
        yield moves.Done(seat)
    elif verb == "recruit" and not order.count:
        yield moves.Recruit(seat, order.dice)
    elif verb == "build" and order.dice and not order.tiles:
        yield moves.Build(seat, order.dice, order.keep)
    elif verb == "stock" and color:
        yield moves.Stock(seat, color)
    elif verb in ("remove", "recall") and color and (zone := order.zone or tile):
        yield (moves.Remove if verb == "remove" else moves.Recall)(seat, zone, color)
    elif tile and verb == "start" and len(order.tiles) == 1:
        yield moves.Start(seat, tile)
    elif tile and verb in ("place", "lift"):
        yield moves.Place(seat, tile, order.top) if verb == "place" else moves.Lift(seat, tile)
    elif tile and color and verb == "produce":
        yield moves.Produce(seat, color, tile)
    elif tile and color and order.good and verb == "trade":
        yield moves.Trade(seat, color, tile, order.good, order.bank)
    elif tile and color and order.good and verb == "consume":
        yield moves.Consume(seat, color, tile, order.good)


def _every(order: Order, board: Board) -> list[Move]:
    """The moves of `recall all` or `trade everything`, if there is only one way to do that."""
    player = board.players[order.seat]
    fitting = [move for move in legal_moves(board, order.seat) if fits(order, move, board)]
    recalls = [move for move in fitting if isinstance(move, moves.Recall)]
    shipments = [move for move in fitting if isinstance(move, moves.Trade | moves.Consume)]
    found: list[Move] = [m for m in recalls for c in player.dice_in(m.zone) if c == m.color]
    shippers = [c for c in plus(player.ship, player.extras) if order.dice in ((), (c,))]
    goods = [good for good in player.goods if any(good == (m.world, m.good) for m in shipments)]
    # Which shipper takes which good matters only when they consume, or when some stay behind.
    alike = len(set(shippers)) == 1 or (order.verb == "trade" and len(shippers) == len(goods))
    if shipments and not (alike and len(goods) <= len(shippers)):
        raise Problem("orders.ambiguous", moves=choices(shipments, board))
    for shipper, (world, good) in zip(shippers, goods, strict=False):
        found.append(structs.replace(shipments[0], shipper=shipper, world=world, good=good))
    if not found:
        raise Problem("orders.nothing_fits")
    return found


def _free_explorers(order: Order, player: Player, others: Sequence[Order]) -> Dice:
    """The explorers that an order could be for, less those that the seat's other orders name."""
    explorers = list(plus(player.explore, player.extras))
    for other in others:
        names_one = other.verb in ("stock", "scout") and other.dice and not other.every
        if names_one and other.dice[0] in explorers:
            explorers.remove(other.dice[0])
    return handful(color for color in explorers if order.dice in ((), (color,)))


def _tells_explorers_apart(player: Player) -> bool:
    pays_a_scout = any(power.per == "scouted_with_yellow" for power in player.powers.phase_income)
    return pays_a_scout or bool(player.powers.stock_bonus)


def _exploring(order: Order, board: Board, others: Sequence[Order]) -> list[Move]:
    """Every explorer is used in the end, so which goes first matters only to a few powers."""
    player = board.players[order.seat]
    free = _free_explorers(order, player, others)
    if order.every and free:
        return [moves.Stock(order.seat, color) for color in free]
    all_stock = order.verb == "stock" and len(free) <= 1 + sum(
        other.verb == "stock" and not other.dice for other in others
    )
    if len(distinct(free)) == 1 or all_stock or not _tells_explorers_apart(player):
        order = structs.replace(order, dice=order.dice or free[:1])
    return [resolve(order, board)]


def resolve_all(order: Order, board: Board, others: Sequence[Order]) -> list[Move]:
    """The moves that a due order means: one, unless it is for every die or good.

    `others` are the orders that its seat has yet to play in this round.
    """
    if order.verb in ("stock", "scout"):
        return _exploring(order, board, others)
    if order.every:
        return _every(order, board)
    move = resolve(order, board)
    if isinstance(move, moves.Recall) and not (order.dice or order.count):
        there = board.players[move.seat].dice_in(move.zone)
        if len(there) > 1:
            raise Problem("orders.recall_what")
    return [move]


def resolve(order: Order, board: Board) -> Move:
    """The move that a due order means. The rules may still refuse it."""
    if move := order.whole_move:
        return move
    options = islice(legal_moves(board, order.seat), _MOST_TRIED)
    found = list(dict.fromkeys(move for move in options if fits(order, move, board)))
    found = found or list(islice(_spelled_out(order, board), _MOST_NAMED + 1))
    if len(found) > 1:
        raise Problem("orders.ambiguous", moves=choices(found, board))
    if found:
        return found[0]
    for named in order.tiles:
        if 1 < len(named) <= _MOST_NAMED:
            raise Problem("orders.no_tile_fits", tiles=tile_list(named))
    raise Problem("orders.nothing_fits")
