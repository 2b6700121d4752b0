"""`expert` in the last round, against every way in which the engine lets that round go on."""

import json
from collections import Counter
from pathlib import Path
from random import Random

import msgspec
import pytest

from rftg_core import (
    PlayerPosition,
    Position,
    format_move,
    legal_moves,
    moves,
    parse_move,
    play,
    score,
    view_for,
)
from rftg_core.bots import decide
from rftg_core.phases.produce import holds_goods
from rftg_core.position import from_position
from rftg_core.record import Record
from rftg_core.tiles import SQUARES, TILES

DICE = ("white", "blue", "purple", "green")


def close_finish(rng):
    """Two players a point or two apart, with few squares or VP left. Nothing is hidden."""
    tiles = rng.sample(list(TILES.values()), len(TILES))
    players = []
    for _ in range(2):
        influence = [rng.choice(tiles.pop()).id for _ in range(rng.choice([8, 10, 11]))]
        stocked = [world for world in influence if holds_goods(world)][:2]
        players.append(
            PlayerPosition(
                credits=rng.randint(1, 3),
                pool=rng.choices(DICE, k=3),
                population=["white"],
                developments=[tiles.pop()[0].id],
                developers=["white"] * rng.randint(0, 1),
                influence=influence,
                goods={world: [rng.choice(DICE)] for world in stocked},
            )
        )
    state = from_position(Position(round=9, players=players))
    first, second = state.players
    earned = rng.randint(18, 23)
    first.vp = min(
        earned, max(0, (earned + score(second) - score(first) + rng.randint(-2, 2)) // 2)
    )
    second.vp = earned - first.vp
    for player in state.players:
        play(state, moves.RollDice(player.seat, tuple((c, rolled(c, rng)) for c in player.pool)))
    for player in state.players:
        under = dict.fromkeys(("explore", "develop", "settle", "produce", "ship"), ())
        for number, (color, face) in enumerate(player.rolled):
            under["ship" if face == "wild" or not number else face] += (color,)
        play(state, moves.Assign(player.seat, "ship", tuple(under.values())))
    play(state, moves.Extra(moves.TABLE, "develop"))
    return state


def rolled(color, rng):
    return {"white": rng.choice(["develop", "ship"]), "green": "wild"}.get(color, "ship")


def after(state, move):
    state = state.copy()
    play(state, move)
    return state


def surely(state, winners, known, own_choice):
    """Whether the round ends with these winners, if the first seat picks `any` or `all` ways."""
    if state.winners or state.round > 9:
        return state.winners == winners
    key = repr([(p.task, p.vp, p.credits, p.pool, p.goods, p.population) for p in state.players])
    key += repr([(p.ship, p.extras, p.developers, p.develop) for p in state.players]) + state.step
    if key not in known:
        seat = state.awaiting[0]
        found = (
            surely(after(state, m), winners, known, own_choice) for m in legal_moves(state, seat)
        )
        known[key] = all(found) if seat else own_choice(found)
    return known[key]


def test_the_expert_takes_every_certain_win_and_avoids_every_certain_loss():
    seen = Counter()
    for seed in range(60):
        state = close_finish(Random(seed))
        won, lost = {}, {}
        while state.round == 9 and not state.winners:
            seat = state.awaiting[0]
            legal = list(legal_moves(state, seat))
            if seat:
                play(state, Random(seed).choice(legal))
                continue
            move = decide("expert", view_for(state, 0), seed)
            wins = [m for m in legal if surely(after(state, m), (0,), won, any)]
            losses = [m for m in legal if surely(after(state, m), (1,), lost, all)]
            if 0 < len(wins) < len(legal):
                seen["wins"] += 1
                assert move in wins, seed
            if 0 < len(losses) < len(legal):
                seen["losses"] += 1
                assert move not in losses, seed
            play(state, move)
    assert min(seen["wins"], seen["losses"]) >= 10, seen


def view_after(first, second, *played):
    players = [PlayerPosition(**first), PlayerPosition(**second)]
    return view_for(Record(Position(round=9, players=players), map(parse_move, played)).state, 0)


@pytest.mark.parametrize(("rivals_vp", "ends_the_game"), [(-1, True), (1, False)])
def test_a_layout_ends_the_game_when_that_wins_by_a_point_and_not_when_it_loses(
    rivals_vp, ends_the_game
):
    influence = [world.id for _, world in TILES.values() if world.number > 20][:11]
    me = {"pool": ["yellow"] * 4, "credits": 9, "influence": influence}
    me |= {"developments": ["galactic-federation"], "worlds": ["star-nomad-lair"]}
    last_score = sum(SQUARES[tile].cost for tile in influence) + 1
    rivals_tiles = [world.id for _, world in TILES.values() if world.number < 11]
    vp = last_score + rivals_vp - sum(SQUARES[tile].cost for tile in rivals_tiles)
    rival = {"pool": ["white"], "influence": rivals_tiles, "vp": max(vp, 0)}
    me["vp"] = max(-vp, 0)
    view = view_after(me, rival, "1: roll" + " yellow:wild" * 4)
    layout = decide("expert", view, 1)
    assert (layout.selected == "settle") == ends_the_game


def test_the_expert_lifts_the_tile_that_wins_and_then_stops():
    influence = ["advanced-logistics", *(w.id for _, w in TILES.values() if 20 < w.number < 31)]
    me = {"pool": ["white"], "influence": influence, "developments": ["galactic-federation"]}
    view = view_after(
        me,
        {"pool": ["white"]},
        "1: roll white:settle",
        "2: roll white:ship",
        "1: assign settle, settle white",
        "2: assign ship, ship white",
        "table: extra explore",
    )
    assert format_move(decide("expert", view, 1)) == "1: lift artist-colony"


def test_explorers_in_the_last_round_with_an_empty_bag_draw_only_what_they_abandon():
    first, second, *rest = (tile[0].id for tile in TILES.values())
    players = [
        PlayerPosition(pool=["white"] * 3, vp=12, developments=[first, second]),
        PlayerPosition(pool=["white"], vp=11, developments=rest),
    ]
    played = [
        *("1: roll white:explore white:explore white:explore", "2: roll white:ship"),
        *("1: assign explore, explore white white white", "2: assign ship, ship white"),
        "table: extra ship",
    ]
    state = from_position(Position(round=9, players=players))
    for move in played:
        play(state, parse_move(move))
    state.players[1].vp = 12
    assert not state.in_bag and state.step == "explore"
    play(state, decide("expert", view_for(state, 0), 0))


def test_a_lost_game_with_more_lifts_than_can_be_tried_still_ends():
    given = json.loads(Path(__file__).with_name("lost-with-lifts.json").read_text())
    state = Record(
        msgspec.convert(given["position"], Position), map(parse_move, given["moves"])
    ).state
    for _ in range(10):
        if state.step == "explore":
            play(state, decide("expert", view_for(state, state.awaiting[0]), 0))
    assert state.step != "explore"
