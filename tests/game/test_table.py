import asyncio

import pytest

from rftg_core import IllegalMove, PlayerPosition, Position, bots, format_move, parse_move
from rftg_core.forecast import Yield, forecast
from rftg_core.record import Record
from rftg_tui.game.live import LiveTable
from rftg_tui.game.table import Table
from rftg_tui.game.timeline import branch
from rftg_tui.session.question import question_for
from rftg_tui.settings.preferences import Settings
from tests.ui.tables import table_at


def test_several_moves_are_played_all_or_none():
    table = table_at("place")
    before = table.state.copy()
    with pytest.raises(IllegalMove):
        table.play(parse_move("1: place local-subsidies"), parse_move("1: place gem-world"))
    assert table.state == before


def test_nobody_types_their_own_luck_at_a_seeded_table():
    table = Table(Record(["a", "b"]), ["human", "human"], "1")
    with pytest.raises(IllegalMove, match="table_rolls"):
        table.play(parse_move("1: deal 4 old-earth 17 52"))


def test_undo_stops_at_the_reveal_and_at_what_another_person_has_seen():
    assert not table_at("explore").can_undo(0)
    table = table_at("ship")
    assert format_move(table.undo(0)) == "1: produce white deserted-alien-outpost"
    assert not table.can_undo(1)
    table.seal()
    assert not table.can_undo(0) and not table.can_redo(0)


def test_undoing_and_deciding_again_changes_nothing_that_follows():
    def game(undoing):
        table = Table(Record(["a", "b", "c"]), ["normal", "human", "random"], "5")
        table.run_bots()
        undone = 0
        while not table.over:
            table.play(move := bots.decide("normal", table.view(1), 0))
            table.run_bots()
            if undoing and table.undo(1):
                undone += 1
                table.play(move)
                table.run_bots()
        return table.record.moves, undone

    moves, undone = game(True)
    assert undone > 5 and moves == game(False)[0]


async def test_a_persons_move_waits_for_the_bots_and_a_late_one_is_refused():
    table = Table(Record(["a", "b"]), ["human", "normal"], "1")
    live = LiveTable(table)
    live.start()
    turn, move = table.turn(0), bots.decide("normal", table.view(0), 0)
    first, second = await asyncio.gather(
        *(live.submit(0, turn, [move]) for _ in range(2)), return_exceptions=True
    )
    live.stop()
    assert [m.seat for m in table.record.moves[2:4]] == [1, 0]
    assert first is None and second.code == "too_late"


def test_the_forecast_of_a_layout():
    table = table_at("assign")
    layout = parse_move(
        "1: assign settle, explore white, develop white red, settle red green yellow,"
        " produce white white blue, ship purple brown"
    )
    assert forecast(table.view(0), layout) == {
        "explore": Yield(1, credits=2),
        "develop": Yield(finished=("space-marines",)),
        "settle": Yield(finished=("outlaw-world",), started="lost-species-ark-world", missing=4),
        "produce": Yield(3),
        "ship": Yield(1, credits=5, vp=3, idle=1),
    }


def test_a_move_stands_once_somebody_else_has_been_shown_it():
    table = table_at("ship")
    table.shown_to(0)
    assert table.can_undo(0)
    table.shown_to(1)
    assert not table.can_undo(0)


def managing(settings, rival_vp=0, **own):
    """A table at which Vega's Manage is due, with a die that could be recalled."""
    waiting = {"worlds": ["comet-zone"], "settlers": ["red"]}
    players = [
        PlayerPosition("Vega", pool=["white"], **waiting, **own),
        PlayerPosition("Rigel", pool=["white"], vp=rival_vp),
    ]
    moves = [f"{seat}: roll white:produce" for seat in (1, 2)]
    moves += [f"{seat}: assign produce, produce white" for seat in (1, 2)]
    record = Record(Position(players=players), map(parse_move, [*moves, "table: extra ship"]))
    table = Table(record, ["human", "easy"], "1")
    table.follow_settings([0], settings)
    table.run_bots()
    return table


def test_a_setting_skips_a_manage_that_only_offers_a_recall():
    assert managing(Settings()).state.step == "manage"
    skipped = managing(Settings(skip_recall=True)).state
    assert (skipped.round, skipped.players[0].settlers) == (2, ("red",))
    choice = managing(Settings(skip_recall=True), population=["red", "blue"])
    assert choice.state.step == "manage"


def test_the_last_manage_is_asked_only_in_a_tie_and_its_default_wins_that():
    assert managing(Settings(), vp=24).over
    assert not managing(Settings(confirm_forced=True), vp=24).over
    tied = managing(Settings(), vp=12, rival_vp=12)
    tied.play(*question_for(tied.view(0)).default)
    assert tied.state.winners == (0,)


def test_undo_stops_at_ones_own_drawn_tile():
    assert not table_at("place").can_undo(0)


def test_a_game_played_on_from_an_earlier_move_is_practice():
    assert branch(table_at("ship"), 3, 0).practice == "replay"
