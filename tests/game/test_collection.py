from collections import Counter
from random import Random

from rftg_core import coach, parse_move, view_for
from rftg_core.bots import decide
from rftg_tui.game.collection import PuzzleCollection, as_puzzle, mined_puzzles
from rftg_tui.game.study import Study
from rftg_tui.session.practice import Practice
from rftg_tui.text.catalogue import LANGUAGES, words


def best_of(key):
    [mined] = [one for one in mined_puzzles() if one.id == key]
    return list(map(parse_move, mined.best))


def test_the_collection_is_large_and_varied_and_every_puzzle_opens():
    puzzles = mined_puzzles()
    assert len({one.id for one in puzzles}) == len(puzzles) >= 300
    themes = Counter(one.theme for one in puzzles)
    assert len(themes) == 8 and min(themes.values()) >= 20
    assert max(one.difficulty for one in puzzles) - min(one.difficulty for one in puzzles) > 600
    assert all(as_puzzle(one).table().is_asked(one.seat) for one in puzzles)


def test_the_coach_still_agrees_with_the_answers():
    for mined in Random(1).sample(mined_puzzles(), 12):
        view = view_for(as_puzzle(mined).record.state, mined.seat)
        assert coach.grade(view, best_of(mined.id)).mark == "best", mined.id


def test_the_rating_moves_once_for_a_puzzle_and_the_next_follows_it():
    collection = PuzzleCollection({})
    first = collection.next_puzzle()
    collection.answer(first, 1)
    rating = collection.rating
    collection.answer(first, 0)
    assert collection.rating == rating > 1100
    assert collection.next_puzzle().difficulty > first.difficulty
    assert collection.next_puzzle("ending").theme == "ending"
    assert PuzzleCollection({"progress": b'{"format":1,"mu":1400.5,"tried":["a"]}'}).rating == 1400


def test_damaged_progress_is_set_aside_before_an_answer_replaces_it():
    stored = {"progress": b'{"mu":1400'}
    collection = PuzzleCollection(stored)
    assert collection.rating is None
    collection.answer(collection.next_puzzle(), solved=True)
    assert collection.rating > 1100
    assert stored["progress-damaged"] == b'{"mu":1400'


async def test_a_miss_gets_a_nudge_and_a_second_try_which_is_not_rated():
    ratings = []
    for misses in range(3):
        study = Study()
        run = Practice(study, theme="shipping")
        await run.begin()
        puzzle = run._queue[0]
        view = run.sitting().view
        tries = ([decide("random", view, seed)] for seed in range(50))
        wrong = next(moves for moves in tries if not coach.grade(view, moves).sound)
        if misses:
            assert await run.answer(wrong) is None
            assert all(len(run.current.task(words(language))) > 40 for language in LANGUAGES)
        grade = await run.answer(wrong if misses == 2 else best_of(puzzle.key))
        assert (grade.sound, run.current.number, run.current.nudge) == (misses < 2, 2, None)
        ratings.append(study.collection.rating)
    assert ratings[0] > ratings[1] == ratings[2]


async def test_a_puzzle_does_not_open_on_a_bots_answer():
    for theme in ("sides", "abandon", "shipping"):
        run = Practice(Study(), theme=theme)
        await run.begin()
        while not run.finished:
            question = run.sitting().question()
            assert question.default == question.options[:1]
            run.skip()


async def test_the_nudge_does_not_question_a_phase_that_is_right(monkeypatch):
    run = Practice(Study(), theme="selection")
    await run.begin()
    best = best_of(run._queue[0].key)
    missed = coach.grade(run.sitting().view, best)._replace(mark="mistake")
    monkeypatch.setattr(coach, "grade", lambda *_: missed)
    assert await run.answer(best) is None
    assert "The phase is right" in run.current.task(words("en"))
