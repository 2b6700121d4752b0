import pytest

from rftg_core import IllegalMove, PlayerPosition, Position, from_position, moves, new_game, play

ROLL = (("white", "ship"), ("red", "wild"))


@pytest.fixture
def state():
    return from_position(Position(players=[PlayerPosition(pool=["red", "white"])] * 2))


@pytest.mark.parametrize(
    "move",
    [
        "1: done",
        None,
        moves.Stock("0", "white"),
        moves.Stock(0, "pink"),
        moves.Draw(0, 5.0),
        moves.Deal(0, 1, "old-earth", (1, 2, 3)),
        moves.RollDice(1, (("white", "up"), ("red", "wild"))),
        moves.RollDice(1, ("white", "red")),
        moves.Extra(0, "ship"),
        moves.Assign(0, "ship", (("white", "red"),)),
        moves.Assign(0, "nap", ((), (), (), (), ("white", "red"))),
        moves.Place(0, object()),
        moves.Place(0, "\ud800"),
    ],
    ids=lambda move: type(move).__name__,
)
def test_nonsense_is_refused(state, move):
    play(state, moves.RollDice(0, ROLL))
    before = state.copy()
    with pytest.raises(IllegalMove, match="malformed_move"):
        play(state, move)
    assert state == before


def test_dice_may_come_in_any_order_and_in_lists(state):
    play(state, moves.RollDice(0, list(reversed(ROLL))))
    play(state, moves.Assign(0, "ship", [[], [], [], [], ["red", "white"]]))
    assert state.players[0].rolled == ROLL
    assert state.players[0].layout == moves.Assign(0, "ship", ((), (), (), (), ("white", "red")))


@pytest.mark.parametrize("seat", [-1, 2])
def test_a_seat_must_be_at_the_table(seat):
    with pytest.raises(IllegalMove, match="no_such_seat"):
        play(new_game(["Vega", "Rigel"]), moves.Deal(seat, 1, "old-earth", (1, 2)))
