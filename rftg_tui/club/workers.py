"""The processes in which bots think. Moves, hints and reviews never wait in each other's queue."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from functools import partial
from typing import Any, NamedTuple, ParamSpec, TypeVar

from rftg_tui.system.workers import serve_parent
from rftg_tui.text.catalogue import Problem

_P = ParamSpec("_P")
_T = TypeVar("_T")
_ATTEMPTS = 3
_WAITING_FOR_EACH = 4
_MOVES_NICENESS = 2
_HINTS_NICENESS = 10
_REVIEWS_NICENESS = 19


def _prepare_worker(niceness: int) -> None:
    serve_parent()
    if os.name == "posix":
        # A closed terminal signals the whole process group, and the server says when to stop.
        signal.signal(signal.SIGHUP, signal.SIG_IGN)
        os.nice(niceness)


class _Worker:
    """One process, which starts when it is needed, and again when it has died."""

    def __init__(self, niceness: int) -> None:
        self._niceness = niceness
        self._pool: ProcessPoolExecutor | None = None

    def run(self, work: Callable[[], _T]) -> _T:
        for _ in range(_ATTEMPTS):
            try:
                # A forked worker would keep the visitors' sockets and the server's lock open.
                self._pool = self._pool or ProcessPoolExecutor(
                    1, multiprocessing.get_context("spawn"), _prepare_worker, (self._niceness,)
                )
                return self._pool.submit(work).result()
            except (BrokenExecutor, OSError):
                self.stop()
        raise Problem("club.refused.worker")

    def stop(self) -> None:
        if self._pool:
            self._pool.shutdown()
            self._pool = None


class _Job(NamedTuple):
    person: int | None
    work: Callable[[], Any]
    future: Future[Any]


class _Lane:
    """A queue with workers of its own, in which one job runs at a time for each person."""

    def __init__(self, size: int, niceness: int | None) -> None:
        self._size = size
        self._niceness = niceness
        """None runs the jobs in threads of this process."""
        self._waiting: list[_Job] = []
        self._running: list[_Job] = []
        self._threads: list[threading.Thread] = []
        self._changed = threading.Condition()
        self._closed = False

    def submit(self, person: int | None, work: Callable[[], _T]) -> Future[_T]:
        job = _Job(person, work, Future())
        with self._changed:
            own = sum(one.person == person and not one.future.done() for one in self._waiting)
            if person is not None and own >= _WAITING_FOR_EACH:
                raise Problem("club.refused.busy")
            self._waiting.append(job)
            if len(self._threads) < min(self._size, len(self._waiting) + len(self._running)):
                self._threads.append(threading.Thread(target=self._serve, daemon=True))
                self._threads[-1].start()
            self._changed.notify()
        return job.future

    def _take(self) -> _Job | None:
        with self._changed:
            while not self._closed:
                busy = {job.person for job in self._running} - {None}
                if job := next((one for one in self._waiting if one.person not in busy), None):
                    self._waiting.remove(job)
                    self._running.append(job)
                    return job
                self._changed.wait()
        return None

    def _serve(self) -> None:
        worker = None if self._niceness is None else _Worker(self._niceness)
        while job := self._take():
            if job.future.set_running_or_notify_cancel():
                try:
                    job.future.set_result(worker.run(job.work) if worker else job.work())
                except Exception as error:
                    job.future.set_exception(error)
            with self._changed:
                self._running.remove(job)
                # The person's other jobs go behind everyone else's.
                if job.person is not None:
                    self._waiting.sort(key=lambda one: one.person == job.person)
        if worker:
            worker.stop()

    def close(self) -> None:
        with self._changed:
            self._closed = True
            for job in self._waiting:
                job.future.cancel()
            self._changed.notify_all()
        for thread in self._threads:
            thread.join()


class _LaneExecutor(Executor):
    def __init__(self, lane: _Lane, person: int | None) -> None:
        self._lane = lane
        self._person = person

    def submit(self, fn: Callable[_P, _T], /, *args: _P.args, **kwargs: _P.kwargs) -> Future[_T]:
        return self._lane.submit(self._person, partial(fn, *args, **kwargs))


class Workers:
    """`count` processes for bots' moves, and half as many each for hints and for reviews.

    The system's scheduler makes hints give way to moves, and reviews to both.
    With a count of 0, everything runs in threads.
    """

    def __init__(self, count: int) -> None:
        def lane(size: int, niceness: int) -> _Lane:
            return _Lane(max(1, size), niceness if count else None)

        self._moves = lane(count, _MOVES_NICENESS)
        self._hints = lane(count // 2, _HINTS_NICENESS)
        self._reviews = lane(count // 2, _REVIEWS_NICENESS)
        self.moves: Executor = _LaneExecutor(self._moves, None)

    def hints(self, person: int) -> Executor:
        return _LaneExecutor(self._hints, person)

    def reviews(self, person: int) -> Executor:
        return _LaneExecutor(self._reviews, person)

    def close(self) -> None:
        for lane in (self._moves, self._hints, self._reviews):
            lane.close()
