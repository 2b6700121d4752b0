"""Finds how Reassign powers can carry dice from where they are to where they should be.

Most powers take a die from anywhere, so giving each misplaced die a power is a bipartite
matching. Two kinds do not fit that, and are searched, with the matching as the bound:

- A power limited to dice in one phase is tried on each color in turn. If no such die is there, it
  adds the need for another power to bring one.
- A pair is tried on each two dice. Their ways to the phase where they meet, and on from the
  selected phase, become journeys of their own.

Dice of one color are alike, so a die that lies where one is wanted stays there.
"""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import Literal, NamedTuple, TypeAlias

from rftg_core.dice import COLORS, PHASES, Color, Face, Phase

Spot: TypeAlias = Phase | Literal["dictate"]
Stage: TypeAlias = Literal["free", "to_pair", "from_pair"]


class Slot(NamedTuple):
    """The right to move one die."""

    power: str
    colors: Sequence[Color]
    to: Sequence[Phase]
    source: Phase | None = None
    stages: Sequence[Stage] = ("free", "to_pair", "from_pair")


class Group(NamedTuple):
    """Dice of one color, and as many places to fill."""

    color: Color
    faces: tuple[Face, ...]
    spots: tuple[Spot, ...]
    stage: Stage = "free"


class Hop(NamedTuple):
    power: str
    color: Color
    source: Face
    target: Phase
    stage: Stage


class Pair(NamedTuple):
    source: Phase
    colors: tuple[Color, Color]


class _Needs(NamedTuple):
    group: Group
    spare: list[Face]
    wanted: list[Phase]
    pulls: tuple[Slot, ...] = ()
    relays: tuple[Phase, ...] = ()
    """Phases to which a die must be brought, for a pull to take it on."""


ACTIVATOR = "activator"
_WILD = "wild"


def _needs(group: Group) -> _Needs:
    spare, wanted = list(group.faces), []
    for spot in group.spots:
        if spot != "dictate":
            if spot in spare:
                spare.remove(spot)
            else:
                wanted.append(spot)
    return _Needs(group, spare, wanted)


def _match(needs: list[_Needs], slots: Sequence[Slot]) -> tuple[list[Slot | None], bool]:
    """A slot for each need, earlier slots preferred, and whether all have one."""
    offers: list[tuple[Slot, int]] = []
    late: list[tuple[Slot, int]] = []
    by_color = dict.fromkeys(COLORS, 0)
    by_phase = dict.fromkeys(PHASES, 0)
    by_stage = {"free": 0, "to_pair": 0, "from_pair": 0}
    count = relays = 0
    for need in needs:
        first = count
        for phase in (*need.wanted, *need.relays):
            by_phase[phase] |= 1 << count
            count += 1
        if count == first:
            continue
        own = (1 << count) - (1 << first)
        direct = (1 << first + len(need.wanted)) - (1 << first)
        relays |= own ^ direct
        by_color[need.group.color] |= own
        by_stage[need.group.stage] |= own
        offers += [(Slot(_WILD, (), ()), direct)] * need.spare.count("wild")
        late += [(pull, direct) for pull in need.pulls]
    offers += late
    for slot in slots:
        mask = sum([by_phase[phase] for phase in slot.to])
        if len(slot.colors) < len(COLORS):
            mask &= sum([by_color[color] for color in slot.colors])
        if len(slot.stages) < len(by_stage):
            mask &= sum([by_stage[stage] for stage in slot.stages])
        if slot.power == ACTIVATOR:
            mask &= ~relays
        if mask:
            offers.append((slot, mask))

    holders: list[int] = [-1] * count
    open_needs = (1 << count) - 1
    seen = 0

    def augment(offer: int) -> bool:
        nonlocal open_needs, seen
        mask = offers[offer][1]
        if free := mask & open_needs:
            bit = free & -free
            open_needs ^= bit
            holders[bit.bit_length() - 1] = offer
            return True
        while untried := mask & ~seen:
            bit = untried & -untried
            seen |= bit
            if augment(holders[bit.bit_length() - 1]):
                holders[bit.bit_length() - 1] = offer
                return True
        return False

    for offer in range(len(offers)):
        if not open_needs:
            break
        if augment(offer):
            seen = 0
    return [offers[holder][0] if holder >= 0 else None for holder in holders], not open_needs


def _pulled(need: _Needs, pull: Slot) -> _Needs:
    """The needs of a group once `pull` is promised one of its dice."""
    assert pull.source is not None
    need = need._replace(pulls=(*need.pulls, pull))
    taken = sum(other.source == pull.source for other in need.pulls)
    if taken <= need.spare.count(pull.source):
        return need
    if taken <= need.group.faces.count(pull.source):
        return need._replace(wanted=[*need.wanted, pull.source])
    return need._replace(relays=(*need.relays, pull.source))


def _hops(needs: list[_Needs], matched: list[Slot | None]) -> list[Hop]:
    hops, holders = [], iter(matched)
    for need in needs:
        spare = list(need.spare)
        for source in [pull.source for pull in need.pulls]:
            if source in spare:
                spare.remove(source)
        showing = [face for face in spare if face != "wild"]
        for target in (*need.wanted, *need.relays):
            slot = next(holders)
            assert slot is not None
            if slot.power != _WILD:
                start = slot.source or showing.pop()
                hops.append(Hop(slot.power, need.group.color, start, target, need.group.stage))
    return hops


def _search(needs: list[_Needs], slots: list[Slot], pulls: list[Slot]) -> list[Hop] | None:
    matched, complete = _match(needs, slots + pulls)
    if not complete:
        return None
    if not pulls:
        return _hops(needs, matched)
    # Leaving a pull unused comes first, so the answer never holds a needless one.
    pull, rest = pulls[0], pulls[1:]
    if (hops := _search(needs, slots, rest)) is not None:
        return hops
    for index, need in enumerate(needs):
        if need.wanted and need.group.color in pull.colors and need.group.stage in pull.stages:
            promised = [*needs[:index], _pulled(need, pull), *needs[index + 1 :]]
            if (hops := _search(promised, slots, rest)) is not None:
                return hops
    return None


def _with_activator(groups: Sequence[Group], slots: list[Slot], selected: Phase) -> list[Slot]:
    colors = [g.color for g in groups if g.stage == "free" and selected in g.spots]
    return [Slot(ACTIVATOR, colors, (selected,), stages=("free",)), *slots]


def route(groups: Sequence[Group], slots: list[Slot], selected: Phase) -> list[Hop] | None:
    """The moves that fill every place without a pair, or None."""
    slots = _with_activator(groups, slots, selected)
    if not slots[0].colors:
        return None
    anywhere = [slot for slot in slots if slot.source is None]
    return _search([_needs(g) for g in groups], anywhere, [s for s in slots if s.source])


def unserved(
    groups: Sequence[Group], slots: list[Slot], selected: Phase
) -> list[tuple[Color, Phase]]:
    """The places left empty when these slots take dice from anywhere and do their best."""
    needs = [_needs(group) for group in groups]
    matched, _ = _match(needs, _with_activator(groups, slots, selected))
    places = [(need.group.color, phase) for need in needs for phase in need.wanted]
    return [place for place, slot in zip(places, matched, strict=True) if slot is None]


def _travelers(
    groups: list[Group], meeting: Phase, selected: Phase, relay: Phase | None, partner: bool
) -> Iterator[tuple[Color, list[Group]]]:
    """Each die worth taking into a pair, with the groups once its journeys are split off."""
    for index, group in enumerate(groups):
        if group.stage != "free":
            continue
        need = _needs(group)
        elsewhere = [face for face in need.spare if face not in (meeting, "wild", relay)]
        for face in dict.fromkeys(
            (meeting, "wild", relay, *elsewhere[:1], *(group.faces * partner))
        ):
            if face is None or face not in group.faces:
                continue
            spots: list[Spot | Face | None] = [selected]
            if partner:
                spots += ["dictate", face]
            if partner or relay == selected:
                spots += [*need.wanted, relay]
            for spot in dict.fromkeys(spots):
                if spot is None or spot == "wild" or spot not in group.spots:
                    continue
                faces, places = list(group.faces), list(group.spots)
                faces.remove(face)
                places.remove(spot)
                split = groups.copy()
                split[index] = Group(group.color, tuple(faces), tuple(places))
                if face not in (meeting, "wild"):
                    split.append(Group(group.color, (face,), (meeting,), "to_pair"))
                if spot not in (selected, "dictate"):
                    split.append(Group(group.color, (selected,), (spot,), "from_pair"))
                yield group.color, split


def _timings(groups: list[Group], slots: list[Slot]) -> Iterator[list[Slot]]:
    """A power acts all at once, so it serves either before the pair or after it.

    Only a limited power is held to that: an unlimited one would have made the pair needless.
    """
    if not {"to_pair", "from_pair"} <= {group.stage for group in groups}:
        yield slots
        return
    limited = [
        s.power for s in slots if len(s.to) > 2 and (s.source or len(s.colors) < len(COLORS))
    ]
    repeated = [power for power in dict.fromkeys(limited) if limited.count(power) > 1]
    sides: tuple[Stage, Stage] = ("to_pair", "from_pair")
    for chosen in product(sides, repeat=len(repeated)):
        side = dict(zip(repeated, chosen, strict=True))
        yield [s._replace(stages=("free", side[s.power])) if s.power in side else s for s in slots]


def route_with_pair(
    groups: list[Group], slots: list[Slot], selected: Phase
) -> tuple[list[Hop], Pair] | None:
    """Like `route`, when it fails and two dice may also go from one phase to the selected one."""
    half = Slot("", COLORS, (selected,))
    if unserved(groups, [*slots, half, half], selected):
        return None
    relay = next((slot.source for slot in slots if slot.source), None)
    for meeting in PHASES:
        if meeting == selected:
            continue
        for first, one_split in _travelers(groups, meeting, selected, relay, partner=False):
            if route(one_split, [*slots, half], selected) is None:
                continue
            for second, split in _travelers(one_split, meeting, selected, relay, partner=True):
                for timed in _timings(split, slots):
                    if (hops := route(split, timed, selected)) is not None:
                        return hops, Pair(meeting, (first, second))
    return None
