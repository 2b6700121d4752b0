from functools import cache
from itertools import groupby

import pytest

from rftg_core import forced_move, play, to_position
from rftg_core.moves import Chance, Draw
from rftg_core.record import Record
from rftg_tui.forum.amending import amend
from rftg_tui.forum.entering import Post, make_entry, post_entry
from rftg_tui.forum.journal import made_entries
from rftg_tui.game.table import Options, Table
from rftg_tui.orders.phrasing import typed_form
from rftg_tui.saves.format import encode
from rftg_tui.text.catalogue import words
from tests.forum.posting import post

NAMES = ["Вега", "Ригель", "Сириус", "Альтаир", "Денеб"]


@cache
def played(level, players):
    table = Table(Record(NAMES[:players]), [level] * players, "forum")
    table.run_bots()
    return table.record


def written(record, language, with_forced):
    """Each move's entry and its words. A draw names its tile, so that scouts may change order."""
    state = record.state_at(0)
    for entry in record.entries:
        move = entry.move
        forced = not isinstance(move, Chance) and forced_move(state, move.seat)
        play(state, move)
        if isinstance(move, Draw):
            move = Draw(move.seat, entry.events[0].number)
        if with_forced or not forced:
            yield entry, typed_form(words(language), move)


def test_a_five_player_manual_game_with_a_post_a_round_from_each(game):
    record = played("normal", 5)
    game.ok("new", "--human", *NAMES, "--dice", "manual")

    def post_of(item):
        entry = item[0]
        return entry.round, entry.step != "setup", (entry.move.seat + entry.round) % 5

    for _, own in groupby(sorted(written(record, "ru", False), key=post_of), post_of):
        entries, lines = zip(*own, strict=True)
        told = game.move("--seat", NAMES[entries[0].move.seat], stdin="\n".join(lines))
        assert "illegal" not in told
        assert "Lapsed" not in told
    assert to_position(game.table.state) == to_position(record.state)
    assert "the standings" in told
    assert f"1. {NAMES[record.state.winners[0]]}:" in game.ok("post")
    assert "over" in game.refused("1: stock white")


@pytest.mark.parametrize(
    ("players", "language", "with_forced", "batch"),
    [(2, "en", True, 1), (2, "ru", False, 1), (3, "ru", True, 7), (3, "en", False, 5000)],
)
def test_a_game_ends_the_same_however_it_is_entered(players, language, with_forced, batch):
    record = played("random", players)
    table = Table(Record(record.names), ["human"] * players, None, Options(dice="manual"))
    lines = [
        f"{entry.move.seat + 1 or 'table'}: {line}"
        for entry, line in written(record, language, with_forced)
    ]
    for at in range(0, len(lines), batch):
        make_entry(table, post_entry(table, Post("\n".join(lines[at : at + batch]))))
    assert table.over
    assert to_position(table.state) == to_position(record.state)


def test_an_entry_amended_to_itself_changes_nothing():
    record = played("random", 3)
    table = Table(Record(record.names), ["human"] * 3, None, Options(dice="manual"))
    lines = [f"{entry.move.seat + 1}: {line}" for entry, line in written(record, "ru", False)]
    for at in range(0, 120, 5):
        post(table, "\n".join(lines[at : at + 5]), label=None)
    before = encode(table)
    amendment = amend(table, 3, Post(made_entries(table)[2].post))
    assert (len(amendment.again), amendment.misfit) == (21, None)
    assert encode(table) == before
