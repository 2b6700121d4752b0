import ast
from pathlib import Path
from random import Random
from string import Formatter

import pytest

import rftg_core
import rftg_tui
from rftg_core import IllegalMove, InvalidPosition, Refusal, legal_moves, new_game, parse_move, play
from rftg_core.playout import random_move
from rftg_tui.text.catalogue import LANGUAGES, messages, words
from rftg_tui.text.refusals import explain

EN = words("en")
REFUSALS = {"IllegalMove", "UnreadableMove", "InvalidPosition"}


def raised():
    """Each code in the source, with the names of its facts."""
    folder = Path(rftg_tui.__file__).parent
    paths = [
        *Path(rftg_core.__file__).parent.rglob("*.py"),
        folder / "game" / "table.py",
        folder / "game" / "live.py",
    ]
    for path in paths:
        tree = ast.parse(path.read_text(encoding="utf-8"))
        for function in (
            node
            for node in ast.walk(tree)
            if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef)
        ):
            nodes = list(ast.walk(function))
            for call in nodes:
                if isinstance(call, ast.Call) and ast.unparse(call.func) in REFUSALS:
                    for code in codes(call.args[0], nodes):
                        yield code, {keyword.arg for keyword in call.keywords}


def codes(node, nodes):
    if isinstance(node, ast.Constant):
        return [node.value]
    if isinstance(node, ast.IfExp):
        return codes(node.body, nodes) + codes(node.orelse, nodes)
    values = [
        n.value for n in nodes if isinstance(n, ast.Assign) and ast.unparse(n.targets[0]) == node.id
    ]
    assert values, f"cannot tell which codes `{node.id}` stands for"
    return [code for value in values for code in codes(value, nodes)]


def test_every_code_in_the_source_has_a_message_that_its_facts_fill():
    catalogue, found = messages("en", "refusals"), list(raised())
    assert len(found) > 50
    for code, facts in found:
        texts = [text for key, text in catalogue.items() if key.split(".")[1] == code]
        assert texts, code
        asked = {name for text in texts for _, name, _, _ in Formatter().parse(text) if name}
        assert asked <= facts | {"faces"}, code


def test_moves_from_other_moments_are_refused_in_words():
    rng, seen, told = Random(1), [], set()
    for players in (2, 3):
        state = new_game(["Vega", "Rigel", "Sirius"][:players])
        while state.step != "over":
            move = random_move(state, rng)
            seen += [move, *list(legal_moves(state, 0))[:3]]
            alike = [other for other in seen[-400:] if type(other) is type(move)]
            for other in (rng.choice(alike), rng.choice(seen)):
                try:
                    play(state.copy(), other)
                except IllegalMove as refusal:
                    told.add(refusal.code)
                    for language in LANGUAGES:
                        text = explain(words(language), refusal)
                        assert refusal.code not in text.replace("game over", "")
                        assert "'" not in text.replace("Earth's", ""), text
            play(state, move)
    assert len(told) >= 15


def test_a_refusal_says_what_would_work():
    refusal = IllegalMove("unreachable", color="red", phase="ship", may_dictate=True)
    assert explain(EN, refusal) == "No power left can move a red die to Ship. Dictate is free."


@pytest.mark.parametrize(
    ("text", "like"),
    [("stok white", "stock"), ("stock whit", "white"), ("trade red gem wrld blue", "gem-world")],
)
def test_an_unknown_word_gets_its_likely_spelling(text, like):
    with pytest.raises(Refusal) as caught:
        parse_move(text, 0)
    assert explain(EN, caught.value).endswith(f"Did you mean “{like}”?")


def test_facts_cannot_command_a_terminal():
    refusal = InvalidPosition("unknown_tile", word="\x1b[2J{x}", place="players[0].worlds")
    assert explain(EN, refusal) == "players[0].worlds: There is no tile “?[2J{x}”."
