"""How the rest of the round differs after two moves, over the futures that the search played."""

from collections.abc import Callable, Iterator, Sequence
from math import fsum
from typing import Final, TypeAlias

from msgspec import structs

from rftg_core.bots.search.tally import Future
from rftg_core.coach.chances import phase_chances
from rftg_core.coach.findings import Fact, FactKind, PastRound
from rftg_core.dice import Phase
from rftg_core.moves import Assign, Move
from rftg_core.powers import Side
from rftg_core.scoring import ending, ranks, rivals_of, score
from rftg_core.state import Board, Player
from rftg_core.tiles import SQUARES
from rftg_core.view import View

Outcome: TypeAlias = tuple[Move, list[Future]]
"""A move, and the ways in which the round can end after it."""

_BUILT_IN: Final[dict[Side, Phase]] = {"development": "develop", "world": "settle"}
_LEAST_CHANCE: Final = 0.2
_LEAST_AMOUNT: Final = 0.3
"""Smaller differences may be accidents of the search's guesses."""
_LIKELY: Final = 0.5
_UNLIKELY: Final = 0.42


def tile_numbers(player: Player) -> set[int]:
    """The numbers of the known tiles in a player's hand and zones."""
    tiles = (*player.developments, *player.worlds, *player.influence)
    return {*player.hand, *(SQUARES[tile].number for tile in tiles)} - {0}


def _holds(player: Player, tile: str) -> bool:
    return SQUARES[tile].number in tile_numbers(player)


def _tile_count(player: Player) -> int:
    return len((*player.hand, *player.developments, *player.worlds, *player.influence))


def tiles_drawn(start: Player, end: Player) -> int:
    abandoned = len(tile_numbers(start) - tile_numbers(end))
    return _tile_count(end) + abandoned - _tile_count(start)


def _share(futures: list[Future], holds: Callable[[Future], bool]) -> float:
    return fsum(future.share for future in futures if holds(future))


class RoundFacts:
    def __init__(
        self, view: View, line: Outcome, other: Outcome, earlier: Sequence[PastRound]
    ) -> None:
        self._view = view
        self._lines = (line, other)
        self._phase_chances = phase_chances(view, earlier) if view.step == "assign" else {}
        self._own_ends = [f.players[view.seat] for _, futures in self._lines for f in futures]
        self._endings = [self._ending(futures) for _, futures in self._lines]
        self.last = min(map(sum, self._endings)) > _LIKELY
        """Whether the game most likely ends with this round, whichever move is made."""
        self.ends_sooner = round(sum(self._endings[0]) - sum(self._endings[1]), 2)

    def facts(self) -> list[Fact]:
        found = [*self._finishes(), *self._ends(), *self._rivals(), *self._own_amounts()]
        return [fact for fact in found if fact]

    def premise(self) -> Fact | None:
        """Between two selections: that the other happens anyway, or that this one may not."""
        (move, futures), (other, _) = self._lines
        if not isinstance(move, Assign) or not isinstance(other, Assign):
            return None
        if move.selected == other.selected:
            return None
        phase = other.selected
        if (chance := self._phase_chances[phase]) >= _LIKELY and move.under(phase):
            return Fact("happens", chance, phase=phase, tile=self._finished_in(phase, futures))
        if (chance := self._phase_chances[move.selected]) <= _UNLIKELY:
            return Fact("happens", chance, phase=move.selected)
        return None

    def _finished_in(self, phase: Phase, futures: list[Future]) -> str:
        """The top tile that the phase finishes whenever it happens, if there is one."""
        seat = self._view.seat
        ends = [future.players[seat] for future in futures if phase in future.active]
        for side, built_in in _BUILT_IN.items():
            for tile in self._view.me.stack(side)[:1]:
                if built_in == phase and ends and all(tile in end.influence for end in ends):
                    return tile
        return ""

    def _finish_chance(self, line: Outcome, seat: int, tile: str) -> float:
        """A phase that is not sure to happen counts with the chance that the table shows."""
        move, futures = line
        phase = _BUILT_IN[SQUARES[tile].side]
        active = _share(futures, lambda future: phase in future.active)
        finished = _share(futures, lambda future: tile in future.players[seat].influence)
        if isinstance(move, Assign) and move.selected != phase and active:
            return finished / active * self._phase_chances[phase]
        return finished

    def _finish(self, kind: FactKind, seat: int, tile: str) -> Fact | None:
        value, other = (round(self._finish_chance(line, seat, tile), 2) for line in self._lines)
        if abs(value - other) < _LEAST_CHANCE:
            return None
        rival = None if seat == self._view.seat else seat
        exact = rival is None and 1 in (value, other)
        return Fact(kind, value, other, exact, tile, seat=rival)

    def _finishes(self) -> Iterator[Fact | None]:
        me = self._view.me
        known = tile_numbers(me)
        built = [tile for end in self._own_ends for tile in end.influence[len(me.influence) :]]
        for tile in dict.fromkeys(built):
            if SQUARES[tile].number in known:
                yield self._finish("finish", me.seat, tile)

    def _ending(self, futures: list[Future]) -> tuple[float, float]:
        """The chances that the game ends now with a win, and with a loss."""
        won = lost = 0.0
        for future in futures:
            board = Board(list(future.players))
            if ending(board) and ranks(board)[self._view.seat] == 1:
                won += future.share
            elif ending(board):
                lost += future.share
        return round(won, 2), round(lost, 2)

    def _ends(self) -> Iterator[Fact]:
        kinds: tuple[FactKind, ...] = ("ends_ahead", "ends_behind")
        for kind, value, other in zip(kinds, *self._endings, strict=True):
            if abs(value - other) >= _LEAST_CHANCE / 2:
                yield Fact(kind, value, other)

    def _rivals(self) -> Iterator[Fact | None]:
        if self._view.step != "assign":
            return
        for rival in rivals_of(self._view, self._view.seat):
            for tile in (*rival.developments[:1], *rival.worlds[:1]):
                yield self._finish("rival_finish", rival.seat, tile)
            yield self._amount("rival_points", score, score(rival), rival.seat)

    def _amount(
        self,
        kind: FactKind,
        measure: Callable[[Player], int],
        start: int = 0,
        rival: int | None = None,
        tile: str = "",
    ) -> Fact | None:
        seat = self._view.seat if rival is None else rival
        means, steady = [], True
        for _, futures in self._lines:
            amounts = [measure(future.players[seat]) - start for future in futures]
            means.append(round(fsum(f.share * n for f, n in zip(futures, amounts, strict=True)), 2))
            steady = steady and len(set(amounts)) == 1
        value, other = means
        if abs(value - other) < _LEAST_AMOUNT:
            return None
        # A recall can still add to the pool, and the search makes none ahead of time.
        exact = steady and self._foreseen() and (kind != "dice" or self._view.step == "manage")
        return Fact(kind, value, other, exact, tile, seat=rival)

    def _foreseen(self) -> bool:
        """Whether the seat's round holds no more surprises: no reveal, and no tile to draw."""
        return self._view.step != "assign" and not any(map(self._drawn, self._own_ends))

    def _drawn(self, end: Player) -> int:
        return tiles_drawn(self._view.me, end)

    def _tiles(self) -> Fact | None:
        fact = self._amount("tiles", self._drawn)
        if fact and self._view.step != "assign":
            me = self._view.me
            last_explorer = me.task == "explore" and len(me.explore + me.extras) == 1
            return structs.replace(fact, exact=last_explorer)
        if fact and fact.value > fact.other:
            return structs.replace(fact, tile=self._most_abandoned())
        return fact

    def _most_abandoned(self) -> str:
        """The dearest tile that a scout mostly abandons after this layout, and not the other."""
        me = self._view.me
        for tile in sorted((*me.developments, *me.worlds), key=lambda tile: -SQUARES[tile].cost):
            here, there = (
                fsum(f.share for f in futures if not _holds(f.players[me.seat], tile))
                for _, futures in self._lines
            )
            if here - there >= _LIKELY:
                return tile
        return ""

    def _own_amounts(self) -> Iterator[Fact | None]:
        me = self._view.me
        if self.last:
            yield self._amount("points", score, score(me))
            return
        yield self._amount("dice", lambda end: len(end.pool))
        yield self._amount("credits", lambda end: end.credits)
        yield self._amount("goods", lambda end: len(end.goods))
        yield self._amount("vp", lambda end: end.vp, me.vp)
        yield self._tiles()
        for side in _BUILT_IN:
            yield self._waiting(side)

    def _waiting(self, side: Side) -> Fact | None:
        """Progress on a top tile that neither move finishes or gives up."""
        top = self._view.me.stack(side)[:1]
        if not top or any(end.stack(side)[:1] != top for end in self._own_ends):
            return None
        return self._amount("waiting", lambda end: len(end.waiting(side)), tile=top[0])
