"""Spreads a match over processes."""

import os
from collections.abc import Callable, Generator
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import closing
from functools import partial
from multiprocessing import active_children

from rftg_tui.arena.games import Match, play_games
from rftg_tui.arena.tally import MatchTally
from rftg_tui.system.workers import serve_parent
from rftg_tui.text.catalogue import Problem

_STEPS_OF_PROGRESS = 200
_MOST_JOBS = 61
"""Windows can wait for no more processes than this."""


def cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def _parts(match: Match, jobs: int) -> Generator[MatchTally, None, None]:
    size = max(1, match.games // match.games_a_deal // _STEPS_OF_PROGRESS) * match.games_a_deal
    batches = [range(at, min(at + size, match.games)) for at in range(0, match.games, size)]
    jobs = min(jobs, len(batches), _MOST_JOBS)
    if jobs == 1:
        yield from map(partial(play_games, match), batches)
        return
    others = set(active_children())
    with ProcessPoolExecutor(jobs, initializer=serve_parent) as pool:
        try:
            for part in [pool.submit(play_games, match, batch) for batch in batches]:
                yield part.result()
        except BaseException:
            # Leaving the block would wait for the games that are left.
            for worker in set(active_children()) - others:
                worker.terminate()
            raise


def run_match(match: Match, jobs: int, on_progress: Callable[[int], None]) -> MatchTally:
    """Play every game, and report now and then how many are done."""
    tally = MatchTally(len(match.bots))
    try:
        with closing(_parts(match, jobs)) as parts:
            for part in parts:
                tally.merge(part)
                on_progress(tally.games)
    except BrokenExecutor as error:
        raise Problem("cmd_simulate.worker_died") from error
    return tally
