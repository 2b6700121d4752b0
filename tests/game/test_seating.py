import pytest

from rftg_core.tiles import FACTIONS, HOME_WORLDS
from rftg_tui.game.seating import choose_start, new_table, read_faction, read_home, rematch
from rftg_tui.text.catalogue import Problem, words

t = words("en")


@pytest.mark.parametrize("faction", FACTIONS)
def test_the_first_person_gets_the_chosen_start_whatever_is_dealt_before_them(faction):
    home = HOME_WORLDS[faction - 1].id
    table = new_table(t, [*[("easy", "")] * 4, ("human", "Ann")], "1")
    choose_start(table, faction, home)
    table.advance()
    assert {FACTIONS[faction][0].id, home} < set(table.state.players[4].influence)


def test_a_chosen_seed_or_start_makes_practice_of_that_game_but_not_of_its_rematch():
    seats = [("human", "Ann"), ("easy", "")]
    plain, seeded, chosen = new_table(t, seats), new_table(t, seats, "7"), new_table(t, seats)
    choose_start(plain, None, None)
    choose_start(chosen, None, "old-earth")
    assert [one.practice for one in (plain, seeded, chosen)] == [None, "seed", "start"]
    assert rematch(t, seeded).practice is None


def test_a_start_is_named_by_number_by_either_half_or_in_russian():
    first, second = FACTIONS[3]
    assert {read_faction(t, text) for text in ("3", first.id, second.name.upper())} == {3}
    assert {read_home(t, text) for text in ("Old Earth", "старая земля", "old")} == {"old-earth"}


@pytest.mark.parametrize("text", ["", "0", "10", "-", "Old Earth", "space piracy and more", "²"])
def test_an_unknown_faction_is_refused_with_the_list(text):
    with pytest.raises(Problem) as refusal:
        read_faction(t, text)
    assert "1 Space Piracy, 2 " in refusal.value.describe(t)
