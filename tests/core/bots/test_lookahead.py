"""The lookahead plays one player's round alone. It must end where the engine does."""

from collections import Counter
from random import Random

import pytest
from msgspec import structs

from rftg_core import PlayerPosition, Position, chance_due, moves, parse_move, play, view_for
from rftg_core.bots.heuristics import habits
from rftg_core.bots.search.lookahead import Breadth, Lookahead
from rftg_core.bots.search.work import Workload
from rftg_core.engine import TASK_OF
from rftg_core.events import GotCredits, GotVp
from rftg_core.phases import manage
from rftg_core.playout import random_chance, random_decision
from rftg_core.position import from_position
from rftg_core.record import Record
from rftg_core.tiles import SQUARES
from tests.core.bots.tables import decisions, new_record, odd_position

NO_SCOUTS = Breadth(placings=0, scouts=0, trades=1)
NEXT_ROUNDS = {"task": None, "rolled": (), "layout": None, "scouted_with": (), "drawn": 0}
INCOME_TILES = {s.id for s in SQUARES.values() if any(p.kind == "phase_income" for p in s.powers)}


def habit(state, player, trade):
    match player.task:
        case "explore" if player.explore or player.extras:
            return moves.Stock(player.seat, habits.explorer(player, scouting=False))
        case "explore":
            return moves.Done(player.seat)
        case "build":
            return habits.builders(state, player)
        case "remove":
            return habits.removal(state, player)
        case "produce":
            return habits.production(player)
        case "ship":
            return habits.sale(player) if trade else habits.consumption(player)
        case "manage" if habits.may_recruit(player):
            return habits.recruits(player)
        case "manage":
            return next(manage.recalls(player))
    return random_decision(state, player.seat, Random(0))


def engines_end(state, trades):
    """The players and events at the end of the round. With `trades`, each trades its first good."""
    state, number, events, traded = state.copy(), state.round, [], set()
    while state.round == number and not state.winners:
        if due := chance_due(state):
            move = random_chance(state, due[0], Random(0))
        else:
            seat = state.awaiting[0]
            move = habit(state, state.players[seat], trades and seat not in traded)
            if isinstance(move, moves.Trade):
                traded.add(seat)
        events += play(state, move)
    return [structs.replace(player, **NEXT_ROUNDS) for player in state.players], events


def foreseeable(player):
    """An extra tile is unknown, and a prize for the most tiles depends on the rivals' rounds."""
    squares = [SQUARES[tile] for tile in player.influence]
    prizes = [p for s in squares for p in s.powers if "sole" in (getattr(p, "per", "") or "")]
    return not (prizes or player.powers.extra_tile)


def reveals(record, seed):
    """Each round of a game: the state at its last layout, and once the active phases are known."""
    for view, move in decisions(record, ["normal"] * 5, seed):
        if isinstance(move, moves.Assign) and len(view.awaiting) == 1:
            before = record.state.copy()
            before.players[move.seat].layout = move
            after = record.state.copy()
            play(after, move)
            if after.step == "extra":
                play(after, random_chance(after, moves.TABLE, Random(seed + view.round)))
            yield before, after


def test_the_lookahead_ends_a_round_where_the_engine_does():
    records = [new_record(2 + seed % 4) for seed in range(8)]
    records += [Record(odd_position(Random(seed))) for seed in range(40)]
    seen = Counter()
    for seed, record in enumerate(records):
        for before, after in reveals(record, seed):
            for trades in (0, 1):
                ends, events = engines_end(after, trades)
                for player, end in zip(before.players, ends, strict=True):
                    if not foreseeable(end):
                        continue
                    work = Workload(player).of(player.layout, after.active)
                    foreseen = [
                        Lookahead(before, NO_SCOUTS).from_reveal(player, work),
                        Lookahead(after, NO_SCOUTS).from_now(after.players[player.seat]),
                    ]
                    for ways in foreseen:
                        way = ways[-1] if trades else ways[0]
                        assert structs.replace(way, **NEXT_ROUNDS) == end, (seed, before.round)
                    own = [event for event in events if getattr(event, "seat", None) == player.seat]
                    seen.update(type(event).__name__ for event in own)
                    paid = [event for event in own if isinstance(event, GotCredits | GotVp)]
                    seen["income"] += sum(event.source in INCOME_TILES for event in paid)
    assert min(seen[kind] for kind in ("income", "Built", "Removed", "Produced", "Shipped")) > 10


@pytest.mark.parametrize("abandon", [(), ("gem-world",), ("new-economy", "gem-world")])
def test_a_scout_draws_as_many_unknown_tiles_as_the_engine_asks_for(abandon):
    me = PlayerPosition(pool=["white"], developments=["new-economy"], worlds=["gem-world"])
    state = from_position(Position(players=[me, PlayerPosition(pool=["white"])]))
    for seat in (1, 2):
        play(state, parse_move(f"{seat}: roll white:explore"))
        play(state, parse_move(f"{seat}: assign explore, explore white"))
    play(state, parse_move("table: extra explore"))
    view, scout = view_for(state, 0), moves.Scout(0, "white", abandon)
    (end,) = Lookahead(view).from_now(view.me, scout)
    assert view == view_for(state, 0)
    play(state, scout)
    scouted = state.players[0]
    assert end.hand == (0,) * scouted.to_draw
    assert (end.developments, end.worlds) == (scouted.developments, scouted.worlds)


def test_every_move_of_a_game_answers_the_task_that_the_engine_names():
    for view, move in decisions(new_record(3), ["random"] * 3, 1):
        assert TASK_OF[type(move)] == view.me.task
