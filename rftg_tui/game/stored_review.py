"""A review as bytes. Whatever does not read back exactly is no review, and is worked out again."""

from contextlib import suppress
from functools import cache
from hashlib import sha256
from typing import Literal

import msgspec
from msgspec import Raw, Struct

from rftg_core.coach.account import Account
from rftg_core.coach.calibration import CALIBRATION
from rftg_core.coach.findings import (
    Advice,
    Decision,
    Grade,
    Grounds,
    Mark,
    Reason,
    RoundChances,
    Swing,
)
from rftg_core.coach.review import Review
from rftg_core.notation import format_move, parse_move
from rftg_core.record import Record
from rftg_core.state import Step
from rftg_tui import __version__


class _Advice(Struct, array_like=True):
    moves: list[str]
    figures: tuple[float, float, float]
    compared: tuple[str, str | None]
    points: float
    grounds: Grounds


class _Decision(Struct, array_like=True):
    count: int
    round: int
    step: Step
    suggested: bool
    played: _Advice
    best: _Advice
    verdict: tuple[float, float, Mark]


class _Review(Struct):
    seat: int
    rounds: list[RoundChances]
    decisions: list[_Decision]
    swings: list[Swing]
    account: Account | None


class _Stored(Struct):
    format: Literal[2]
    check: str
    """A digest of the review and of the coach that made it."""
    review: Raw


def _digest(*parts: bytes) -> str:
    return sha256(b"\n".join(parts)).hexdigest()[:32]


def moment_key(record: Record, count: int, seat: int) -> str:
    """Names a game's first `count` moves as one seat played them."""
    moves = (format_move(entry.move).encode() for entry in record.entries[:count])
    resignations = [one for one in record.resignations if one.move <= count]
    return _digest(msgspec.msgpack.encode([seat, repr(record.start), *resignations]), *moves)


@cache
def _edition() -> bytes:
    return msgspec.json.encode([__version__, CALIBRATION])


def _packed(advice: Advice) -> _Advice:
    move, other, points, grounds = advice.reason
    compared = (format_move(move), format_move(other) if other else None)
    figures = (advice.chance, advice.error, advice.lead)
    return _Advice(list(map(format_move, advice.moves)), figures, compared, points, grounds)


def _unpacked(advice: _Advice) -> Advice:
    move, other = advice.compared
    compared = (parse_move(move), parse_move(other) if other else None)
    reason = Reason(*compared, advice.points, advice.grounds)
    return Advice(tuple(map(parse_move, advice.moves)), *advice.figures, reason)


def encode_review(review: Review) -> bytes:
    decisions = [
        _Decision(count, number, step, suggested, _packed(g.played), _packed(g.best), g[2:])
        for count, number, step, g, suggested in review.decisions
    ]
    body = msgspec.json.encode(
        _Review(review.seat, review.rounds, decisions, review.swings, review.account)
    )
    return msgspec.json.encode(_Stored(2, _digest(_edition(), body), Raw(body)))


def decode_review(data: bytes) -> Review | None:
    with suppress(ValueError, RecursionError):
        stored = msgspec.json.decode(data, type=_Stored)
        if stored.check == _digest(_edition(), bytes(stored.review)):
            found = msgspec.json.decode(stored.review, type=_Review)
            decisions = [
                Decision(
                    one.count,
                    one.round,
                    one.step,
                    Grade(_unpacked(one.played), _unpacked(one.best), *one.verdict),
                    one.suggested,
                )
                for one in found.decisions
            ]
            return Review(found.seat, found.rounds, decisions, found.swings, found.account)
    return None
