from rftg_tui.game.study import Study
from rftg_tui.plain.console import Console
from rftg_tui.plain.study import offer_review, practice
from rftg_tui.session.practice import Practice
from rftg_tui.text.catalogue import words
from tests.game.test_study import lost_game
from tests.plain.driving import Script
from tests.session.sittings import sitting_at


def reader(*lines, language="en"):
    script = Script(lines)
    return script, Console(script, words(language), echo=True)


async def test_a_review_is_offered_and_enter_declines_it():
    script, console = reader("")
    await offer_review(console, sitting_at(lost_game()))
    assert "Review the game for Vega?" in script.text
    assert "Skill" not in script.text


async def test_a_review_tells_skill_luck_and_mistakes_with_their_reasons():
    script, console = reader("7", "what", "да", "1", language="ru")
    await offer_review(console, sitting_at(lost_game()))
    for part in ("Идёт разбор", "Мастерство:", "Удача:", "Употребите продукт", "ход 4."):
        assert part in script.text


async def test_a_missed_puzzle_is_set_again_until_it_is_solved():
    study = Study()
    found = await study.review(lost_game(), 0)
    puzzles = study.book.add(lost_game().record, found.decisions[-1:])
    answers = ("hint", "trade purple gem-world red", "trade purple gem-world blue")
    script, console = reader(*answers, answers[-1], "consume purple gem-world blue")
    await practice(console, Practice(study, puzzles))
    told = ["Puzzle 1 of 1.", "Not that", "Not solved", "Solved. ", "0 at the first", "tomorrow"]
    places = [script.text.index(part) for part in told]
    assert places == sorted(places)


async def test_a_skipped_or_unfinished_puzzle_stays_due():
    study = Study(own_games=lambda: [(lost_game(), 0)])
    for lines in (["skip"] * 3, ["quit"], []):
        script, console = reader(*lines)
        await practice(console, Practice(study))
        assert "kept for next time" in script.text
