"""How many keys a round takes, for a person at a table of three with two `normal` bots.

Usage: bench_keys.py [GAMES]. One person takes every default. Another wants the moves of `hard`,
and enters each by the shortest keys that a search finds, starting from the default.
"""

import heapq
import sys
from collections import Counter
from copy import deepcopy
from itertools import count
from random import Random

from rftg_core import bots, play, view_for
from rftg_core.moves import Assign, Recall, Recruit, Scout
from rftg_core.record import Record
from rftg_core.view import imagine
from rftg_tui.game.table import Table
from rftg_tui.session.question import question_for
from rftg_tui.text.catalogue import words
from rftg_tui.ui.prompts.asking import prompt_for
from rftg_tui.ui.prompts.assign import AssignPrompt
from rftg_tui.ui.prompts.controls import FIXED_KEYS, Key

# Keys that need Shift are left out, so that each counts as one.
KEYS = (
    Key.CONFIRM,
    Key.TOGGLE,
    Key.RESET,
    *(k for name, k in FIXED_KEYS.items() if "+" not in name),
)
FIXED = ("t", "view", "asked", "ways", "_earlier")


def whole_answer(level, view):
    """Recalls and the recruit after them are one answer."""
    state, moves = imagine(view, Random(0)), [bots.decide(level, view, 0)]
    while isinstance(moves[-1], Recall):
        play(state, moves[-1])
        moves.append(bots.decide(level, view_for(state, view.seat), 0))
    return moves


def parts(move):
    """A move's contents, in no order."""
    if isinstance(move, Assign):
        spots = enumerate((*move.phases, move.dictators))
        return [move.selected, *((spot, die) for spot, dice in spots for die in dice)]
    if isinstance(move, Scout):
        return [move.color, "scout", *move.abandon]
    if isinstance(move, Recruit):
        return move.dice
    return [repr(move)]


def bag(moves):
    return Counter(part for move in moves for part in parts(move))


def draft_of(prompt):
    if isinstance(prompt, AssignPrompt):
        return repr((prompt.draft.spots, prompt.draft.activator, prompt.draft.picked))
    kept = (value for name, value in vars(prompt).items() if name not in FIXED)
    return repr([getattr(value, "__dict__", value) for value in kept])


def copy_of(prompt):
    """A deep copy of the draft alone. The rest never changes, and is slow to copy."""
    fixed = [prompt.t, prompt.view, prompt.asked, *prompt._earlier]
    if isinstance(prompt, AssignPrompt):
        draft = prompt.draft
        fixed += [prompt._offered, draft.roll, draft.yields, draft.shifts, draft.refusal]
    return deepcopy(prompt, {id(part): part for part in fixed})


def astray(prompt, wanted):
    """How many parts of the wanted answer the draft still gets wrong."""
    if isinstance(prompt, AssignPrompt):
        return (wanted - bag([prompt.draft.layout])).total()
    offered = (bag(option.moves) for option in prompt.options())
    return min(max((wanted - parts).total(), (parts - wanted).total()) for parts in offered)


def fewest_keys(first, moves):
    wanted, order = bag(moves), count()
    queue, seen = [(0, 0, 0, first)], {draft_of(first)}
    while queue:
        _, _, keys, prompt = heapq.heappop(queue)
        for key in KEYS:
            twin = copy_of(prompt)
            if answer := twin.press(key):
                if bag(answer) == wanted:
                    return keys + 1
            elif (draft := draft_of(twin)) not in seen:
                seen.add(draft)
                promise = keys + 3 * astray(twin, wanted)
                heapq.heappush(queue, (promise, next(order), keys + 1, twin))
    raise AssertionError(f"no keys give {moves}")


def measure(level, games):
    questions, keys, rounds = Counter(), Counter(), 0
    for game in range(games):
        table = Table(Record(["A", "B", "C"]), ["human", "normal", "normal"], f"keys {game}")
        table.advance()
        while not table.over:
            if turn := table.bot_turn():
                table.play(bots.decide(*turn))
                continue
            view = table.view(0)
            moves = whole_answer(level, view)
            questions[view.me.task] += 1
            keys[view.me.task] += fewest_keys(
                prompt_for(words("en"), view, question_for(view)), moves
            )
            table.play(*moves)
        rounds += table.state.round
    asked, pressed = questions.total() / rounds, keys.total() / rounds
    print(f"As {level}, {rounds} rounds: {asked:.1f} questions and {pressed:.1f} keys a round")
    for task, times in questions.most_common():
        print(f"  {task:8} {times / rounds:4.2f} a round, {keys[task] / times:.1f} keys each")


if __name__ == "__main__":
    for level in ("normal", "hard"):
        measure(level, int(sys.argv[1]) if sys.argv[1:] else 20)
