from random import Random

import pytest

from rftg_core import PlayerPosition, Position, from_position, new_game, parse_move, play, redact
from rftg_core import events as e
from rftg_core.playout import random_move
from rftg_core.resigning import end_early
from rftg_core.view import REFEREE, WATCHER
from rftg_tui.text.catalogue import LANGUAGES, words
from rftg_tui.text.events import narrate
from rftg_tui.text.moves import describe_move
from rftg_tui.text.names import tile_name, winners_text

EN, NAMES = words("en"), ["Vega", "Rigel"]


def told(*events, dice=None):
    return [line.text for line in narrate(EN, events, NAMES, dice)]


def test_payments_fold_into_their_move_but_a_phases_income_does_not():
    assert told(
        e.Shipped(0, "trade", "white", "gem-world", "blue"),
        e.GotCredits(0, 3, 0, "trade"),
        e.GotCredits(0, 1, 1, "export-duties"),
        e.Banked(0, "galactic-bankers"),
        e.GotVp(0, 1, "galactic-salon"),
    ) == [
        "Vega: trades 1 blue from Gem World with 1 white: +$3, +$1 (Export Duties), "
        "$1 buys 1 VP (Galactic Bankers), $1 lost over the cap",
        "Vega: Galactic Salon gives +1 VP",
    ]


def test_a_tile_that_pays_after_its_own_phase_is_not_taken_for_a_gift():
    built = e.Built(1, "galactic-investors", ("red",) * 5, ())
    assert told(built, e.GotCredits(1, 2, 0, "galactic-investors")) == [
        "Rigel: develops Galactic Investors",
        "Rigel: Galactic Investors gives +$2",
    ]


def test_dice_that_come_back_say_why_and_use_the_given_rendering():
    returns = e.Returned(0, ("red",), "dictator"), e.Returned(0, ("white",), "inactive", "ship")
    assert told(*returns, dice="+".join) == ["Vega: white+red back to the pool (Dictator; no Ship)"]


def test_hidden_events_read_naturally():
    events = [e.Rolled(1, (("red", "wild"),)), e.Drew(1, 7), e.Drew(1, 9)]
    events.append(e.Placed(1, "gem-world", "world", False))
    assert [(line.kind, line.body) for line in narrate(EN, redact(events, 0), NAMES)] == [
        ("routine", "rolls"),
        ("action", "draws 2 tiles"),
        ("action", "puts a tile under the worlds"),
    ]


@pytest.mark.parametrize("t", [*map(words, LANGUAGES)], ids=LANGUAGES)
def test_whole_games_are_told_and_every_paying_tile_is_named(t):
    rng = Random(4)
    for names in (NAMES, [*NAMES, "Sirius", "Deneb"]):
        state = new_game(names)
        while state.step != "over":
            move = random_move(state, rng)
            assert describe_move(t, move)
            events = play(state, move)
            for seat in (WATCHER, REFEREE):
                lines = narrate(t, redact(events, seat), names)
                assert bool(lines) == bool(events)
                assert all(line.body for line in lines)
            text = " ".join(line.text for line in lines)
            for event in events:
                if isinstance(event, e.GotCredits | e.GotVp) and "-" in event.source:
                    removing = any(isinstance(other, e.Removed) for other in events)
                    assert removing or tile_name(t, event.source) in text
        assert lines[-1].kind == "end"


def test_a_layout_is_described_from_its_selected_phase():
    move = parse_move("1: assign ship, develop white red, ship blue, dictate white")
    assert describe_move(EN, move) == (
        "Select Ship with 1 blue; Develop 1 white, 1 red; Dictate 1 white"
    )


def test_a_win_on_the_tie_break_is_told_with_its_figures():
    players = [
        PlayerPosition(name, pool=["white"], credits=n) for name, n in (("Vega", 2), ("Rigel", 5))
    ]
    state = from_position(Position(players=players))
    end_early(state)
    assert winners_text(EN, state) == "Rigel wins the tie on pool dice and credits, 6 to 3"
