"""The parts that every level leans on, each in a position with one right answer."""

from random import Random

import pytest

from rftg_core import PlayerPosition, Position, explain_layout, moves, parse_move, view_for
from rftg_core.bots import decide
from rftg_core.bots.heuristics import habits
from rftg_core.bots.heuristics.appraisal import phase_odds
from rftg_core.bots.heuristics.layouts import LayoutSearch
from rftg_core.bots.search.deliberation import Deliberation, Effort
from rftg_core.bots.search.judge import Judge
from rftg_core.bots.search.lookahead import Lookahead
from rftg_core.bots.search.network import shipped_network
from rftg_core.dice import PHASES
from rftg_core.record import Record
from rftg_core.tiles import SQUARES, TILES

WHITE = {"pool": ["white"] * 3}
SURE_TO_SETTLE = {
    "pool": ["red"] * 3,
    "credits": 9,
    "worlds": ["deserted-alien-library"],
    "settlers": ["white"] * 5,
}


def view_after(players, *played, seat=0):
    position = Position(round=5, players=[PlayerPosition(**player) for player in players])
    return view_for(Record(position, map(parse_move, played)).state, seat)


def test_a_phase_happens_if_any_rival_or_the_spare_die_brings_it():
    torn = [0, 0.5, 0.5, 0, 0]
    assert phase_odds([torn, torn]) == [0, 0.75, 0.75, 0, 0]
    assert phase_odds([[0, 1, 0, 0, 0]]) == pytest.approx([1 / 3, 1, 1 / 6, 1 / 6, 1 / 6])


def test_a_seats_odds_come_from_its_rivals_and_not_from_itself():
    view, settle = view_after([WHITE, SURE_TO_SETTLE]), PHASES.index("settle")
    first, second = (Judge(shipped_network(), view, player).odds() for player in view.players)
    assert first[settle] > 0.5 > second[settle]


def test_the_search_expects_the_phase_that_a_rival_needs():
    view = view_after([WHITE, SURE_TO_SETTLE], "1: roll white:explore white:explore white:explore")
    best = Deliberation(shipped_network(), view, Random(1), Effort()).ranked[0]
    assert best.move.selected == "explore"
    assert sum(future.share for future in best.futures() if "settle" in future.active) > 0.5


def test_a_layout_is_judged_by_the_best_way_to_play_it_out():
    me = {
        "pool": ["purple"],
        "vp": 11,
        "influence": ["gem-world"],
        "goods": {"gem-world": ["blue"]},
    }
    view = view_after([me, {**WHITE, "vp": 13, "influence": ["old-earth"]}], "1: roll purple:ship")
    best = Deliberation(shipped_network(), view, Random(1), Effort()).ranked[0]
    assert {future.players[0].vp for future in best.futures()} == {14}


def test_a_tile_that_all_of_a_players_dice_cannot_finish_is_unwanted():
    view = view_after([{**WHITE, "developments": ["new-economy"]}, WHITE])
    assert Judge(shipped_network(), view, view.me).unwanted() == ("new-economy",)


def test_the_layout_search_moves_a_pair():
    tile = next(s.id for s in SQUARES.values() if any(p.kind == "reassign_pair" for p in s.powers))
    roll = "1: roll white:ship white:ship white:ship"
    view = view_after([{**WHITE, "influence": [tile]}, WHITE], roll)
    gains = [[0, 1, 2, 3] if phase == "develop" else [0] * 4 for phase in PHASES]
    _, layout = LayoutSearch(view, view.me, gains, [0] * 5).best("develop", 3)[0]
    assert layout.under("develop") == ("white",) * 3
    assert [shift.power for shift in explain_layout(view, layout)].count(tile) == 2


def test_the_die_given_up_is_the_least_useful_one_that_is_not_at_work():
    me = {"pool": ["white", "yellow"], "population": ["white", "green"], "settlers": ["white"]}
    view = view_after([me, WHITE])
    assert habits.removal(view, view.me) == moves.Remove(0, "population", "white")


def last_round():
    """The rival will end the game, and three dice are bound for a tile that needs six."""
    me = {"pool": ["white"] * 4, "developments": ["new-economy"], "vp": 12}
    return view_after(
        [me, {"pool": ["white"], "vp": 13}],
        "1: roll white:explore white:develop white:develop white:develop",
        "2: roll white:develop",
        "1: assign explore, explore white, develop white white white",
        "2: assign develop, develop white",
        "table: extra develop",
    )


def test_in_the_last_round_the_expert_scouts_for_a_tile_that_it_can_still_finish():
    assert decide("expert", last_round(), 1) == moves.Scout(0, "white", ("new-economy",))


def test_a_guessed_tile_is_finished_only_if_the_dice_are_enough():
    view, scout = last_round(), moves.Scout(0, "white", ("new-economy",))
    by_cost = {
        development.cost: number
        for number, (development, _) in TILES.items()
        if not development.bonus
    }
    for costs, built in (((4, 2, 3), [2]), ((2, 3), [3]), ((1, 2), [2, 1]), ((4, 5), [])):
        ahead = Lookahead(view, draws=[by_cost[cost] for cost in costs])
        (end,) = ahead.from_now(view.me, scout)
        assert [SQUARES[tile].cost for tile in end.influence] == built
        assert len(end.hand) == 2 - len(built)
