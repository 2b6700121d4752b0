"""What holds at every moment of every game, checked over seeded random ones."""

from collections import Counter
from functools import cache
from random import Random

import pytest
from msgspec import structs

from rftg_core import (
    FACES,
    SQUARES,
    IllegalMove,
    PlayerPosition,
    Position,
    chance_due,
    events,
    forced_move,
    format_move,
    legal_moves,
    moves,
    parse_move,
    play,
    redact,
    view_for,
)
from rftg_core.dice import COLORS
from rftg_core.playout import random_chance, random_decision, random_layout
from rftg_core.record import Record
from rftg_core.tiles import HOME_WORLDS, TILES
from rftg_core.view import WATCHER, imagine

pytestmark = pytest.mark.parametrize("seed", range(16))


def rich_start(rng, count):
    """Many powers and dice from the first round on, which random play is slow to gather."""
    tiles = rng.sample(list(TILES.values()), len(TILES))
    players = [
        PlayerPosition(
            pool=rng.choices(COLORS, k=8),
            influence=[home.id] + [tiles.pop()[at < 2].id for at in range(8)],
            developments=[tiles.pop()[0].id],
            worlds=[tiles.pop()[1].id],
        )
        for home in HOME_WORLDS[:count]
    ]
    return Position(players=players)


@cache
def game(seed):
    """A whole game's record, and the state before each move. Seats move in any order."""
    rng, count = Random(seed), 2 + seed % 4
    record = Record(rich_start(rng, count) if seed >= 8 else list("ABCDE"[:count]))
    states = []
    while (state := record.state).step != "over":
        assert len(record) < 20_000
        states.append(state.copy())
        due = chance_due(state)
        seat = rng.choice(state.awaiting or due)
        if seat in due:
            record.play(random_chance(state, seat, rng, "bag" if seed % 3 else "d55"))
        else:
            record.play(random_decision(view_for(state, seat), seat, rng))
    return record, states


def moments(seed, count):
    record, states = game(seed)
    return Random(seed).sample(
        list(zip(states, record.moves, strict=True)), min(count, len(states))
    )


def test_dice_come_only_by_gift_and_go_only_by_removal(seed):
    record, states = game(seed)
    owned = [Counter(player.all_dice()) for player in states[0].players]
    for entry, after in zip(record.entries, [*states[1:], record.state], strict=True):
        for event in entry.events:
            if isinstance(event, events.GotDice):
                owned[event.seat].update(event.dice)
            elif isinstance(event, events.Removed):
                owned[event.seat][event.color] -= 1
        assert [Counter(player.all_dice()) for player in after.players] == owned


def test_every_tile_is_in_exactly_one_place(seed):
    for state in game(seed)[1]:
        numbers = [number for number in TILES if state.bag >> number & 1]
        assert len(numbers) == state.in_bag
        numbers += state.abandoned
        for p in state.players:
            numbers += p.hand
            numbers += [SQUARES[tile].number for tile in p.developments + p.worlds + p.influence]
        assert sorted(filter(None, numbers)) == list(TILES)


def test_a_round_starts_with_dice_and_credits(seed):
    for state in game(seed)[1]:
        for player in state.players:
            assert 0 <= player.credits <= 10
            assert player.task != "roll" or (player.pool and player.credits)


def test_a_game_is_never_stuck_and_every_listed_move_is_legal(seed):
    assert game(seed)[0].state.winners
    for state, _ in moments(seed, 150):
        due = chance_due(state)
        assert due or state.awaiting
        for seat in state.awaiting:
            if seat not in due and state.players[seat].task != "assign":
                options = list(legal_moves(view_for(state, seat), seat))
                assert options
                assert forced_move(state, seat) in [None, *options]
                for move in options[:30]:
                    play(state.copy(), move)


def altered(move, rng):
    """The move with one field changed, to something plausible or to nonsense."""
    tile, color = rng.choice(list(SQUARES)), rng.choice(COLORS)
    values = [color, color, tile, (color,), (tile,), (), True, rng.randint(-2, 60), "pool"]
    values += ["pink", ("pink",), ((color, "up"),), ((),) * 4, (1, 2, 3), None, 1.0, [color], 2**70]
    return structs.replace(move, **{rng.choice(move.__struct_fields__): rng.choice(values)})


def test_a_refused_move_changes_nothing(seed):
    rng, played, refused = Random(seed), game(seed)[0].moves, 0
    for state, move in moments(seed, 200):
        stray = rng.choice(played)
        tries = [stray, structs.replace(stray, seat=move.seat)]
        for wrong in tries + [altered(move, rng) for _ in range(6)]:
            twin = state.copy()
            try:
                play(twin, wrong)
            except IllegalMove:
                refused += 1
                assert twin == state
    assert refused > 100


def test_replaying_the_notation_gives_the_same_game(seed):
    record, states = game(seed)
    again = Record(record.start, [parse_move(format_move(move)) for move in record.moves])
    assert again.state == record.state
    assert again.entries == record.entries
    for count in Random(seed).sample(range(len(states)), 10):
        assert again.state_at(count) == states[count]


def with_other_secrets(state, seat, rng):
    """The state with all that the rules hide from a seat dealt again. It uses no view."""
    twin = state.copy()
    rivals = [player for player in twin.players if player.seat != seat]
    hidden = [number for number in TILES if state.bag >> number & 1]
    for p in rivals:
        hidden += [*p.hand, *(SQUARES[t].number for t in p.developments[1:] + p.worlds[1:])]
    rng.shuffle(hidden)
    for p in rivals:
        p.hand = tuple(hidden.pop() for _ in p.hand)
        p.developments = p.developments[:1] + tuple(
            TILES[hidden.pop()][0].id for _ in p.developments[1:]
        )
        p.worlds = p.worlds[:1] + tuple(TILES[hidden.pop()][1].id for _ in p.worlds[1:])
        if state.step == "assign" and p.rolled:
            p.rolled = tuple((color, rng.choice(FACES[color])) for color in p.pool)
            p.layout = p.layout and random_layout(twin, p, rng)
    twin.bag = sum(1 << number for number in hidden)
    return twin


def test_a_view_does_not_depend_on_what_is_hidden(seed):
    rng, differing = Random(seed), 0
    for state, _ in moments(seed, 100):
        seat = rng.randrange(WATCHER, len(state.players))
        twin, view = with_other_secrets(state, seat, rng), view_for(state, seat)
        differing += twin != state
        assert view_for(twin, seat) == view
        if state.step != "assign":
            assert view_for(imagine(view, rng), seat) == view
    assert differing


def another_secret(move, state, rng):
    """A move that differs from this one only in secret, or None if the move shows something."""
    player = state.players[move.seat]
    match move:
        case moves.RollDice() | moves.Draw():
            return random_chance(state, move.seat, rng)
        case moves.Assign() if len(state.awaiting) > 1:
            return random_layout(state, player, rng)
        case moves.Place(top=False) if player.stack(SQUARES[move.tile].side):
            side = SQUARES[move.tile].side == "world"
            return moves.Place(move.seat, TILES[rng.choice(player.hand)][side].id)
    return None


def test_events_do_not_depend_on_what_is_hidden(seed):
    rng, compared = Random(seed), 0
    for state, move in moments(seed, 200):
        seat = rng.choice([s for s in range(WATCHER, len(state.players)) if s != move.seat])
        one, two = state.copy(), with_other_secrets(state, seat, rng)
        if other := another_secret(move, two, rng):
            assert redact(play(one, move), seat) == redact(play(two, other), seat)
            assert view_for(one, seat) == view_for(two, seat)
            compared += 1
    assert compared
