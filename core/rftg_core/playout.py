"""Random play: chance from a `Random`, any legal decision, and whole games of both."""

from random import Random

from rftg_core.bag import drawable
from rftg_core.chance import DrawRule
from rftg_core.dice import PHASES, Color, Phase, handful, in_order
from rftg_core.engine import legal_moves, play
from rftg_core.layout import dictate_reach, reassign_powers, targets
from rftg_core.moves import TABLE, Assign, Chance, Deal, Draw, Extra, Move, RollDice, Scout
from rftg_core.phases.setup import free_factions, free_homes
from rftg_core.state import CHANCE_TASKS, Board, Player, State
from rftg_core.tiles import FACES, TILES


def _tile_roll(rng: Random, rule: DrawRule, bag: int) -> int:
    while True:
        roll = 1 + int(rng.random() * len(TILES))
        if rule == "d55" or bag >> roll & 1:
            return roll


def random_chance(state: State, seat: int, rng: Random, rule: DrawRule = "d55") -> Chance:
    """The chance move for one of the seats in `chance_due`."""
    if seat == TABLE:
        return Extra(TABLE, rng.choice(FACES["white"]))
    player = state.players[seat]
    if player.task == "roll":
        return RollDice(seat, in_order((color, rng.choice(FACES[color])) for color in player.pool))
    if player.task == "draw":
        return Draw(seat, _tile_roll(rng, rule, drawable(state)))
    first = _tile_roll(rng, rule, state.bag)
    rolls = first, _tile_roll(rng, rule, state.bag & ~(1 << first))
    return Deal(seat, rng.choice(free_factions(state)), rng.choice(free_homes(state)), rolls)


def random_layout(board: Board, player: Player, rng: Random) -> Assign:
    """A layout made by random legal steps."""
    dice: list[tuple[Color, Phase]] = [
        (color, rng.choice(PHASES) if face == "wild" else face) for color, face in player.rolled
    ]
    rng.shuffle(dice)
    selected = rng.choice(PHASES)
    activator = dice.pop()[0]
    dictators = []
    while dice and rng.random() < 0.5:
        dictators.append(dice.pop()[0])
        for at in range(min(len(dice), rng.randint(0, dictate_reach(player)))):
            dice[at] = dice[at][0], rng.choice(PHASES)
        if not player.powers.dictate_again:
            break
    for power in reassign_powers(board, player):
        able = [
            at
            for at, (color, phase) in enumerate(dice)
            if color in power.colors and power.source in (None, phase)
        ]
        for at in rng.sample(able, min(len(able), rng.randint(0, power.dice))):
            dice[at] = dice[at][0], rng.choice(targets(power, selected))
    dice.append((activator, selected))
    phases = tuple(handful(color for color, at in dice if at == phase) for phase in PHASES)
    return Assign(player.seat, selected, phases, handful(dictators))


def random_decision(board: Board, seat: int, rng: Random) -> Move:
    """Any legal decision of a seat that has one to make, given a state or that seat's view."""
    player = board.players[seat]
    if player.task == "assign":
        return random_layout(board, player, rng)
    move = rng.choice(list(legal_moves(board, seat)))
    if isinstance(move, Scout) and move.abandon:
        stacked = player.developments + player.worlds
        return Scout(seat, move.color, tuple(rng.sample(stacked, rng.randint(1, len(stacked)))))
    return move


def random_move(state: State, rng: Random, rule: DrawRule = "d55") -> Move:
    """The next move of an unfinished game, be it chance or a decision."""
    if state.step == "extra":
        return random_chance(state, TABLE, rng)
    seat = state.awaiting[0]
    if state.players[seat].task in CHANCE_TASKS:
        return random_chance(state, seat, rng, rule)
    return random_decision(state, seat, rng)


def playout(state: State, rng: Random, rule: DrawRule = "d55") -> int:
    """Play random moves, each checked as usual, to the end of the game. Returns how many."""
    count = 0
    while state.step != "over":
        play(state, random_move(state, rng, rule))
        count += 1
    return count
