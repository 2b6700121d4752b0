import os
import threading
from contextlib import closing

import pytest

from rftg_tui.club.workers import Workers
from rftg_tui.text.catalogue import Problem

PATIENCE = 60


@pytest.fixture
def release():
    return threading.Event()


@pytest.fixture
def workers(release):
    with closing(Workers(0)) as workers:
        yield workers
        release.set()


def test_moves_wait_for_no_hint_and_hints_for_no_review(workers, release):
    reviews = [workers.reviews(person).submit(release.wait) for person in range(40)]
    assert workers.hints(1).submit(int).result(PATIENCE) == 0
    hint = workers.hints(1).submit(release.wait)
    assert workers.moves.submit(int).result(PATIENCE) == 0
    assert not any(job.done() for job in (hint, *reviews))


def test_one_persons_reviews_are_limited_and_take_turns_with_others(workers, release):
    order, started = [], threading.Event()
    workers.reviews(1).submit(lambda: (started.set(), release.wait()))
    started.wait(PATIENCE)
    jobs = [workers.reviews(person).submit(order.append, person) for person in (1, 1, 1, 1, 2)]
    with pytest.raises(Problem, match="busy"):
        workers.reviews(1).submit(int)
    jobs[0].cancel()
    release.set()
    jobs[3].result(PATIENCE)
    assert order == [2, 1, 1, 1]


@pytest.mark.skipif(os.name != "posix", reason="needs signals and niceness")
def test_a_killed_worker_is_replaced_and_its_job_done_again(tmp_path):
    once = tmp_path / "died"
    die_once = f"test -e '{once}' || {{ touch '{once}'; kill -9 $PPID; }}"
    with closing(Workers(1)) as workers:
        assert workers.hints(1).submit(os.system, die_once).result(PATIENCE) == 0
        assert once.exists()
        assert workers.hints(1).submit(os.nice, 0).result(PATIENCE) == min(19, os.nice(0) + 10)
