from rftg_core import PlayerPosition, Position, parse_move
from rftg_core.record import Record
from rftg_core.view import view_for
from rftg_tui.game.draft import Draft, Way


def draft_of(roll, *influence):
    pool = [die.partition(":")[0] for die in roll.split()]
    players = [
        PlayerPosition("Vega", pool=pool, influence=list(influence)),
        PlayerPosition("Rigel", pool=["white"]),
    ]
    record = Record(Position(players=players), [parse_move(f"1: roll {roll}")])
    return Draft(view_for(record.state, 0))


def test_each_moved_die_names_its_own_power():
    draft = draft_of(
        "white:explore white:settle white:ship red:explore red:settle", "isolation-policy"
    )
    draft.adopt(parse_move("1: assign settle, develop white white, settle red red, dictate white"))
    movers = [draft.moved_by(die) for die, spot in enumerate(draft.spots) if spot == "develop"]
    assert sorted(movers) == ["dictate", "isolation-policy"]
    assert sorted(draft.spent_powers()) == ["dictate", "isolation-policy"]
    assert draft.moved_by(draft.activator) is None


def test_the_ways_to_move_a_die():
    draft = draft_of("white:explore white:settle red:wild red:develop")
    draft.start_from(0, "ship")
    wild = draft.roll.index(("red", "wild"))
    assert list(draft.ways(wild, "produce")) == [Way("nothing")]
    ways = list(draft.ways(1, "produce"))
    assert {way.needs for way in ways} == {"dictator"}
    draft.move_by(1, "produce", ways[0])
    assert draft.refusal is None and draft.layout.under("produce") == ("white",)


def test_the_old_activator_goes_home_when_another_die_takes_over():
    draft = draft_of("white:explore white:settle")
    draft.start_from(0, "ship")
    draft.activate(1)
    assert (draft.spots, draft.selected, draft.refusal) == (["explore", "settle"], "settle", None)
