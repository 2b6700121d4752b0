"""Legal rounds, posted in many styles: each is read rightly or refused."""

from collections import Counter
from functools import cache
from itertools import islice
from random import Random

import pytest

from rftg_core import forced_move, format_move, legal_moves, play, to_position
from rftg_core.events import Activated
from rftg_core.moves import Chance, Draw
from rftg_core.record import Record
from rftg_tui.game.table import Options, Table
from rftg_tui.text.catalogue import Problem, words
from tests.forum.posting import post
from tests.forum.styles import Writer

NAMES = ["Вега", "Ригель", "Сириус"]


@cache
def rounds(level, seed):
    """Each round's start, active phases, moves with their alternatives, and end."""
    table = Table(Record(NAMES), [level] * len(NAMES), str(seed))
    table.run_bots()
    record, found = table.record, []
    for number in range(1, record.state.round):
        start, end = record.round_start(number), record.round_start(number + 1)
        state, played = record.state_at(start), []
        for entry in record.entries[start:end]:
            move = entry.move
            if isinstance(move, Draw):
                # A draw names its tile, so that scouts may change order.
                played.append((Draw(move.seat, entry.events[0].number), []))
            elif isinstance(move, Chance) or not forced_move(state, move.seat):
                played.append((move, list(islice(legal_moves(state, move.seat), 30))))
            play(state, move)
        events = [event for entry in record.entries[start:end] for event in entry.events]
        active = next(event.phases for event in events if isinstance(event, Activated))
        # Once the bag runs out, which tile a roll gives depends on who scouts first.
        if sum(isinstance(move, Draw) for move, _ in played) <= record.state_at(start).in_bag:
            found.append((record.moves[:start], active, played, to_position(state)))
    return found


def verdict(rng, language, earlier, active, played, end):
    table = Table(Record(NAMES, earlier), ["human"] * len(NAMES), None, Options(dice="manual"))
    seat = rng.randrange(len(NAMES))
    text = Writer(rng, language, active).post([pair for pair in played if pair[0].seat == seat])
    rivals = "\n".join(format_move(move) for move, _ in played if move.seat != seat)
    # The post comes before the rivals', so that its orders are kept, or after theirs.
    posts = [(text, str(seat + 1)), (rivals, None)][:: rng.choice([1, -1])]
    try:
        told = [post(table, text, label) for text, label in posts]
    except Problem as problem:
        return "refused", f"{text}\n{problem.describe(words('en'))}"
    return "right" if to_position(table.state) == end else "misread", "\n".join([text, *told])


def verdicts(language, seeds):
    for seed in seeds:
        rng = Random(f"{language} {seed}")
        for each in rounds(("random", "normal")[seed % 2], seed % 8):
            yield verdict(rng, language, *each)


@pytest.mark.parametrize("language", ["en", "ru"])
def test_a_round_is_read_rightly_or_refused(language):
    counts = Counter()
    for kind, story in verdicts(language, range(4)):
        assert kind != "misread", story
        counts[kind] += 1
    assert counts["right"] > 30 * counts["refused"]
