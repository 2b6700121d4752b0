"""Entering posts without a file, and comparing the game with the one that their meaning gives."""

import json
import re

from rftg_core import FACES, format_move
from rftg_core.dice import PHASES
from rftg_tui.forum.entering import Post, make_entry, post_entry
from rftg_tui.forum.receipt import pending_of
from rftg_tui.forum.report import report
from rftg_tui.saves.format import encode
from rftg_tui.saves.opening import decode
from rftg_tui.text.catalogue import LANGUAGES, Problem, words
from rftg_tui.text.names import color_name


def post(table, text, label="1", talk=()):
    """The report, in English. A refusal must leave the game as it was."""
    before = encode(table)
    try:
        receipt = make_entry(table, post_entry(table, Post(text, label, frozenset(talk))))
    except Problem as problem:
        assert encode(table) == before
        assert all("\x1b" not in problem.describe(words(language)) for language in LANGUAGES)
        raise
    reports = {language: report(words(language), table, receipt) for language in LANGUAGES}
    return "\n".join(reports["en"])


def answered(form, label, answer):
    """The form, with this answer on the line whose label begins so."""
    edited, count = re.subn(rf"(?m)^({re.escape(label)}[^:\n]*):.*", rf"\1: {answer}", form)
    assert count == 1, label
    return edited


def with_rolls(form, rng):
    """The form of a game with manual dice, with every blank filled in by rolling."""

    def roll(line):
        label = line[1]
        if re.search("[dд]9", label):
            return f"{label}: {rng.randint(1, 9)}"
        if re.search("[dд]55", label):
            count = 2 if re.match("Two|Две", label) else 6
            return f"{label}: {', '.join(str(rng.randint(1, 55)) for _ in range(count))}"
        if re.match("Activator|Активатор", label):
            return f"{label}: 1"
        pips = rng.randint(1, 6)
        color = next(c for c in FACES if any(color_name(words(x), c) in label for x in LANGUAGES))
        moves = FACES[color][pips - 1] == "wild" or re.match(r"\w+ 1,", label)
        return f"{label}: {pips}" + f" - {rng.choice(PHASES)}" * bool(moves)

    return re.sub(r"(?m)^(\w.*):$", roll, form)


def outcome(before, posts, after=()):
    """The state after seat 1's posts and the others' moves, or the reason for a refusal."""
    table = decode(json.dumps(before)).table
    try:
        for text in posts:
            post(table, text)
            table = decode(encode(table)).table
    except Problem as problem:
        return problem.describe(words("en"))
    if after:
        post(table, "\n".join(after), label=None)
    moves = sorted(format_move(move) for move in table.record.moves[len(before["moves"]) :])
    # A replaced layout stays in the record, so the moves only help to read a failure.
    return Outcome(table.state, moves, pending_of(table).kept)


def _visible(state):
    """Which die scouted matters only to a power that these games do not have."""
    state = state.copy()
    for player in state.players:
        player.scouted_with = ()
    return state


class Outcome:
    def __init__(self, state, moves, kept):
        self.state, self.moves, self.kept = state, moves, kept

    def __eq__(self, other):
        return isinstance(other, Outcome) and _visible(self.state) == _visible(other.state)

    def __repr__(self):
        return f"{[move for move in self.moves if move.startswith('1')]}, {len(self.kept)} kept"


def check(case):
    """A case has the keys of a line of `fixtures/posts.jsonl`."""
    before, after = case["before"], case.get("after", ())
    wanted = case["means"]
    if wanted is not None:
        wanted = outcome(before, ["\n".join(wanted)] if wanted else [], after)
    assert not isinstance(wanted, str), wanted
    got = outcome(before, case["posts"], after)
    if isinstance(got, str):
        assert not wanted or case.get("may_refuse"), f"refused: {got}"
    else:
        assert got == wanted, f"misread as {got}"
