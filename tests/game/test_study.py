import asyncio
from concurrent.futures import BrokenExecutor, Executor
from pathlib import Path
from random import Random

import pytest

from rftg_core import parse_move
from rftg_tui.game import puzzles as puzzles_module
from rftg_tui.game import stored_review
from rftg_tui.game.puzzles import PuzzleBook
from rftg_tui.game.stored_review import decode_review, encode_review
from rftg_tui.game.study import Study
from rftg_tui.game.table import Table
from rftg_tui.session.practice import Practice
from rftg_tui.text.catalogue import Problem
from tests.core.coach.moments import thrown_away

FIXTURES = Path(__file__).parent / "fixtures"
TRADE = parse_move("1: trade purple gem-world blue")
DAY = 24 * 60 * 60


class Broken(Executor):
    def submit(self, *arguments):
        raise BrokenExecutor


class FullDisk(dict):
    def __setitem__(self, key, value):
        raise OSError


def lost_game():
    return Table(thrown_away(), ["human", "normal"], None)


@pytest.fixture(scope="module")
def review():
    return asyncio.run(Study().review(lost_game(), 0))


def mutated(data, rng):
    at = rng.randrange(len(data))
    return data[:at] + rng.choice([b"", b"9", b"-", b"x", b'"', b"[", b"\xff"]) + data[at + 1 :]


async def test_a_review_shows_its_progress_and_is_then_kept(review):
    kept, shares = {}, []
    assert await Study(None, kept).review(lost_game(), 0, lambda _, s: shares.append(s)) == review
    assert shares == sorted(set(shares))
    assert shares[-1] == 1
    assert await Study(Broken(), kept).review(lost_game(), 0) == review
    with pytest.raises(Problem, match="failed"):
        await Study(Broken(), kept).review(lost_game(), 1)


def test_a_changed_review_is_never_believed(review):
    data, rng = encode_review(review), Random(1)
    assert decode_review(data) == review
    assert {decode_review(mutated(data, rng)) in (None, review) for _ in range(300)} == {True}


async def test_a_full_disk_stops_neither_a_review_nor_practice(review):
    study = Study(None, FullDisk(), FullDisk())
    assert await study.review(lost_game(), 0) == review
    run = Practice(study, study.collect(lost_game(), review))
    await run.begin()
    await run.answer([run.current.played])
    assert run.results()[0].result == "missed"


def book_with(review, stored, clock):
    book = PuzzleBook(stored, lambda: clock[0])
    book.add(thrown_away(), review.decisions[-1:])
    return book


def test_a_puzzle_solved_at_sight_never_comes_back(review):
    stored, clock = {}, [0]
    book = book_with(review, stored, clock)
    [puzzle] = book.due()
    assert (puzzle.played, puzzle.table().view(0).me.task) == (TRADE, "ship")
    book.answer(puzzle, solved=True)
    clock[0] += 9 * DAY
    assert book_with(review, stored, clock).due() == []


def test_a_missed_puzzle_comes_back_at_once_and_again_the_next_day(review):
    clock = [0]
    book = book_with(review, {}, clock)
    book.answer(book.due()[0], solved=False)
    (puzzle,) = book.due()
    book.answer(puzzle, solved=True)
    assert (book.due(), book.waiting()) == ([], 1)
    clock[0] += DAY
    book.answer(book.due()[0], solved=True)
    assert (book.due(), book.waiting()) == ([], 0)


def test_a_stand_ins_mistakes_are_not_the_persons(review):
    table = lost_game()
    table.stood_in = set(range(len(table.record)))
    assert Study().collect(table, review) == []


def test_the_book_is_bounded_and_gives_up_solved_puzzles_first(review, monkeypatch):
    monkeypatch.setattr(puzzles_module, "MOST_KEPT", 1)
    stored = {}
    book = book_with(review, stored, [0])
    book.answer(book.due()[0], solved=True)
    book.add(thrown_away(), review.decisions[:1])
    assert len(stored) == len(book.due()) == 1


async def test_with_nothing_due_the_latest_games_are_searched(review):
    study = Study(own_games=lambda: [(lost_game(), 0)])
    assert TRADE in [puzzle.played for puzzle in await study.due_puzzles()]


def test_a_stored_puzzle_opens_and_a_damaged_one_is_passed_over():
    data, rng = (FIXTURES / "puzzle-1.json").read_bytes(), Random(2)
    assert [puzzle.played for puzzle in PuzzleBook({"a": data}).due()] == [TRADE]
    due = [PuzzleBook({"a": mutated(data, rng)}).due() for _ in range(300)]
    assert {len(puzzles) for puzzles in due} == {0, 1}
    assert all(puzzle.table().is_asked(puzzle.played.seat) for found in due for puzzle in found)


def test_a_stored_review_opens_only_for_the_coach_that_made_it(monkeypatch):
    earlier, data = ((FIXTURES / f"review-{version}.json").read_bytes() for version in (1, 2))
    assert decode_review(earlier) is decode_review(data) is None
    monkeypatch.setattr(stored_review, "_edition", lambda: b"an earlier coach")
    assert decode_review(data).decisions[-1].grade.played.move == TRADE
