from itertools import repeat

import pytest

from rftg_core import coach, parse_move
from rftg_tui.plain.console import Console
from rftg_tui.plain.lessons import take_lessons
from rftg_tui.settings.preferences import Settings
from rftg_tui.text.catalogue import LANGUAGES, words
from rftg_tui.tutorial.lessons import RULES_LESSONS
from tests.plain.driving import Script, against_bot, own_moves, played

BLUNDER = "assign produce, produce white, settle white, ship white"


def one_die_short():
    """Selecting Settle finishes a world that costs 6. Rigel is not going to select it."""
    site = {"worlds": ["lost-species-ark-world"], "settlers": ["red"] * 3}
    return against_bot("white:settle white:ship white:explore", **site)


@pytest.mark.parametrize(
    ("opening", "label"),
    [
        ("rolled", "As rolled: Explore with 1 white; Settle 1 white; Ship 1 white"),
        ("basic", "Basic suggestion: "),
        ("coach", "Coach's suggestion: "),
    ],
)
async def test_the_suggestion_says_whose_it_is(opening, label):
    table = one_die_short()
    text = await played(table, [], settings=Settings(opening_layout=opening))
    assert f"  6. {label}" in text
    assert table.practice == ("hints" if label.startswith("Coach") else None)


async def test_a_hint_gives_reasons_and_grades_the_layout_that_is_set_up():
    table = one_die_short()
    text = await played(table, ["hint", "produce", "", "hint"])
    before, after = text.split("Is that your layout?")
    assert "Yours: " not in before and after.count("Yours: ") == 1
    assert before.count("  Type: ") == 3
    assert table.practice == "hints"
    assert "Yours: " in await played(one_die_short(), [f"hint {BLUNDER}"])


async def test_phase_chances_are_read_out():
    text = await played(one_die_short(), [], settings=Settings(phase_chances=True))
    assert text.count("%") == 5


@pytest.mark.parametrize(
    ("answers", "is_played"), [(["think again"], False), (["play it"], True), (["", BLUNDER], True)]
)
async def test_the_tutor_stops_a_blunder_once(monkeypatch, answers, is_played):
    table = one_die_short()
    grade = coach.grade(table.view(0), [parse_move(BLUNDER, 0)])
    blunder = grade._replace(mark="blunder")
    monkeypatch.setattr(coach, "grade", lambda *_: blunder)
    text = await played(table, [BLUNDER, *answers], settings=Settings(tutor=True))
    assert text.count("Play it anyway?") == 1
    assert any(move.startswith("assign produce") for move in own_moves(table)) == is_played


@pytest.mark.parametrize("language", LANGUAGES)
async def test_lessons_are_passed_with_enter_and_taken_up_where_they_were_left(language):
    settings, stored = Settings(), []

    async def take(lines):
        script = Script(lines)
        console = Console(script, words(language))
        return await take_lessons(["A", "B"], console, settings, lambda: stored.append(1)), script

    assert not (await take(repeat("", 8)))[0]
    assert (settings.lessons_done, stored) == (["assign"], [1])
    finished, script = await take(repeat("", 100))
    assert finished and "1/10" not in script.text and "{" not in script.text
    assert settings.lessons_done == [lesson.name for lesson in RULES_LESSONS]
