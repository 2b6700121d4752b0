import json
from pathlib import Path

import msgspec
import pytest

from rftg_core import Position, Refusal, format_move, parse_move, score, to_position
from rftg_core.record import Record

CASES = [
    pytest.param(case, id=f"{path.stem}: {case['title']}")
    for path in sorted((Path(__file__).parents[1] / "scenarios").glob("*.jsonl"))
    for case in map(json.loads, path.read_text(encoding="utf-8").splitlines())
]


def outcome(case):
    record = Record(case.get("players") or msgspec.convert(case["position"], Position))
    for number, text in enumerate(case["moves"], 1):
        try:
            move = parse_move(text)
            assert parse_move(format_move(move)) == move
            record.play(move)
        except Refusal:
            return {"refused": number}
    return {
        "refused": None,
        "position": msgspec.to_builtins(to_position(record.state)),
        "scores": [score(player) for player in record.state.players],
        "winners": [seat + 1 for seat in record.state.winners],
    }


@pytest.mark.parametrize("case", CASES)
def test_scenario(case):
    result = outcome(case)
    assert result.get("refused") == case["expect"].get("refused")
    assert {key: result[key] for key in case["expect"]} == case["expect"]
