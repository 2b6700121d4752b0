from rftg_core import score
from rftg_core.moves import Assign
from rftg_core.record import Record
from rftg_tui.game.chronicle import Chronicle
from rftg_tui.game.table import Table


def finished_game():
    table = Table(Record(["A", "B", "C"]), ["normal", "easy", "random"], "chronicle")
    table.run_bots()
    return table.record


def test_the_rounds_add_up_to_the_game():
    record = finished_game()
    rounds = Chronicle(record).rounds(len(record))
    assert [summary.number for summary in rounds] == list(range(1, record.state.round + 1))
    for player in record.state.players:
        deeds = [deed for r in rounds for (seat, _), deed in r.deeds.items() if seat == player.seat]
        assert sum(deed.vp for deed in deeds) == player.vp <= score(player)
        assert [tile for deed in deeds for tile in deed.built] == list(player.influence[3:])
        layouts = [m for m in record.moves if isinstance(m, Assign) and m.seat == player.seat]
        assert [r.selected[player.seat] for r in rounds] == [layout.selected for layout in layouts]


def test_a_round_is_secret_until_its_reveal_wherever_one_comes_from():
    record = finished_game()
    wandering = Chronicle(record)
    for count in (*range(0, 120), *range(120, 0, -7), len(record), 3):
        state, rounds = record.state_at(count), wandering.rounds(count)
        assert rounds == Chronicle(record).rounds(count)
        assert len(rounds) == state.round - (state.step in ("setup", "assign"))
