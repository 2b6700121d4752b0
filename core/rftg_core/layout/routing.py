"""Finds how Reassign powers can carry dice from where they are to where they should be.

Most powers take a die from anywhere, so giving each misplaced die a power is a bipartite
matching. A pull, which is a power limited to dice in one phase, joins the matching last, with
whichever die there helps. Only fetching a die to that phase first, for a pull to take it on, is
searched, a color at a time.

Dice of one color are alike, so a die that lies where one is wanted stays there.
"""

from collections.abc import Sequence
from itertools import combinations_with_replacement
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


class Needs(NamedTuple):
    group: Group
    spare: list[Face]
    wanted: list[Phase]
    fetched: tuple[Phase, ...] = ()
    """Where a pull finds a die that is not spare: one that is brought there, or replaced."""
    relays: tuple[Phase, ...] = ()
    """Phases to which a die must be brought, for a pull to take it on."""


ACTIVATOR = "activator"
_WILD = Slot("wild", COLORS, PHASES)


def needs_of(group: Group) -> Needs:
    spare, wanted = list(group.faces), []
    for spot in group.spots:
        if spot != "dictate":
            if spot in spare:
                spare.remove(spot)
            else:
                wanted.append(spot)
    return Needs(group, spare, wanted)


class _Matching:
    """Needs are bits, and an offer is a slot with the needs that it could meet."""

    def __init__(self, count: int) -> None:
        self.holders: list[tuple[Slot, int] | None] = [None] * count
        self.open = (1 << count) - 1
        self._seen = 0

    def add(self, offer: tuple[Slot, int]) -> bool:
        """Meet one more need, if moving earlier offers about makes room."""
        if free := offer[1] & self.open:
            bit = free & -free
            self.open ^= bit
            self.holders[bit.bit_length() - 1] = offer
            self._seen = 0
            return True
        while untried := offer[1] & ~self._seen:
            index = (untried & -untried).bit_length() - 1
            self._seen |= 1 << index
            if (holder := self.holders[index]) and self.add(holder):
                self.holders[index] = offer
                return True
        return False


def _match(needs: list[Needs], slots: Sequence[Slot]) -> list[Slot | None]:
    """A slot for as many needs as can have one, earlier slots preferred and pulls last."""
    by_color = dict.fromkeys(COLORS, 0)
    by_phase = dict.fromkeys(PHASES, 0)
    by_stage = {"free": 0, "to_pair": 0, "from_pair": 0}
    directs = []
    count = 0
    for need in needs:
        first = count
        for phase in (*need.wanted, *need.relays):
            by_phase[phase] |= 1 << count
            count += 1
        own = (1 << count) - (1 << first)
        by_color[need.group.color] |= own
        by_stage[need.group.stage] |= own
        directs.append((1 << first + len(need.wanted)) - (1 << first))

    unrelayed = sum(directs)

    def reach(slot: Slot) -> int:
        # An unrestricted power reaches any phase directly, so it needs no relay.
        narrow = len(slot.to) < len(PHASES)
        mask = sum(map(by_phase.__getitem__, slot.to)) if narrow else unrelayed
        if slot.power == ACTIVATOR:
            mask &= unrelayed
        if len(slot.colors) < len(COLORS):
            mask &= sum(map(by_color.__getitem__, slot.colors))
        if len(slot.stages) < len(by_stage):
            mask &= sum(map(by_stage.__getitem__, slot.stages))
        return mask

    matching = _Matching(count)
    for need, direct in zip(needs, directs, strict=True):
        for _ in range(need.spare.count("wild")):
            matching.add((_WILD, direct))
    for slot in slots:
        if matching.open and not slot.source:
            matching.add((slot, reach(slot)))
    pulls = [slot for slot in slots if slot.source] if matching.open else []
    if pulls:
        # Backwards, so that a pair's journeys, which fewer powers may serve, choose first.
        within = [(d, [*need.spare, *need.fetched]) for need, d in zip(needs, directs, strict=True)]
        for pull in pulls:
            mask = reach(pull)
            for direct, faces in reversed(within):
                if pull.source in faces and matching.add((pull, mask & direct)):
                    faces.remove(pull.source)
                    break
    return [holder[0] if holder else None for holder in matching.holders]


def _fetching(need: Needs, phase: Phase) -> Needs:
    """The needs of a group that has one more die in `phase` for a pull to take."""
    need = need._replace(fetched=(*need.fetched, phase))
    if need.spare.count(phase) + need.fetched.count(phase) <= need.group.faces.count(phase):
        return need._replace(wanted=[*need.wanted, phase])
    return need._replace(relays=(*need.relays, phase))


def _hops(needs: list[Needs], matched: list[Slot]) -> list[Hop]:
    hops, holders = [], iter(matched)
    for need in needs:
        journeys = [(target, next(holders)) for target in (*need.wanted, *need.relays)]
        showing = [face for face in need.spare if face != "wild"]
        for _, slot in journeys:
            if slot.source in showing:
                showing.remove(slot.source)
        for target, slot in journeys:
            if slot is not _WILD:
                start = slot.source or showing.pop()
                hops.append(Hop(slot.power, need.group.color, start, target, need.group.stage))
    return hops


def loosened(slots: list[Slot]) -> list[Slot]:
    """The slots, if pulls took dice from anywhere."""
    return [
        Slot(s.power, s.colors, [to for to in s.to if to != s.source], None, s.stages)
        if s.source
        else s
        for s in slots
    ]


def _search(needs: list[Needs], slots: list[Slot]) -> list[Hop] | None:
    """Breadth first, so that the answer never fetches a die needlessly."""
    sources = [slot.source for slot in slots if slot.source]
    tries = [(needs, 0, 0)]
    for tried, first, fetched in tries:
        matched = _match(tried, slots)
        used = [slot for slot in matched if slot]
        missing = len(matched) - len(used)
        if not missing:
            return _hops(tried, used)
        idle = len(sources) - sum([slot.source is not None for slot in used])
        if missing > min(idle, len(sources) - fetched):
            continue
        for source in dict.fromkeys(sources):
            fetchers = _fetchers(slots, source)
            counts = range(missing, min(len(fetchers), len(sources)) - fetched + 1)
            if not _may_fetch(tried, slots, source, counts):
                continue
            for index, need in enumerate(tried[first:], first):
                more = _fetching(need, source)
                able = [slot for slot in fetchers if need.group.color in slot.colors]
                relaying = [slot for slot in able if slot.power != ACTIVATOR]
                if len(more.fetched) <= len(able) and len(more.relays) <= len(relaying):
                    tries.append(([*tried[:index], more, *tried[index + 1 :]], index, fetched + 1))
    return None


def _may_fetch(needs: list[Needs], slots: list[Slot], source: Phase, counts: range) -> bool:
    """Whether fetching some number of dice would do, if colors fetched alike were one color."""
    # The activator relays nothing, but may replace a die that is pulled, which comes to the same.
    slots = [Slot("", s.colors, s.to) if s.power == ACTIVATOR else s for s in slots]
    fetchers = _fetchers(slots, source)
    alike: dict[tuple[bool, ...], list[Color]] = {}
    for color in COLORS:
        alike.setdefault(tuple([color in slot.colors for slot in fetchers]), []).append(color)
    onward = [phase for phase in PHASES if phase != source]
    uses = [
        (pull, colors)
        for pull in dict.fromkeys(slot for slot in slots if slot.source == source)
        for kind in alike.values()
        if (colors := [color for color in kind if color in pull.colors])
    ]
    for count in counts:
        for chosen in combinations_with_replacement(uses, count):
            trial, left = needs.copy(), slots.copy()
            for pull, colors in chosen:
                if pull not in left:
                    break
                left[left.index(pull)] = Slot("", colors, onward, None, pull.stages)
                trial.append(Needs(Group(colors[0], (), ()), [], [], relays=(source,)))
            else:
                if None not in _match(trial, left):
                    return True
    return False


def _fetchers(slots: list[Slot], source: Phase) -> list[Slot]:
    return [slot for slot in slots if len(slot.to) < len(PHASES) and source in slot.to]


def _with_activator(groups: Sequence[Group], slots: list[Slot], selected: Phase) -> list[Slot]:
    colors = [g.color for g in groups if g.stage == "free" and selected in g.spots]
    return [Slot(ACTIVATOR, colors, (selected,), stages=("free",)), *slots]


def route(groups: Sequence[Group], slots: list[Slot], selected: Phase) -> list[Hop] | None:
    """The moves that fill every place without a pair, or None."""
    slots = _with_activator(groups, slots, selected)
    if not slots[0].colors:
        return None
    return _search([need for need in map(needs_of, groups) if need.wanted], slots)


def unserved(
    groups: Sequence[Group], slots: list[Slot], selected: Phase
) -> list[tuple[Color, Phase]]:
    """The places left empty when these slots do their best, and fetch nothing."""
    needs = [needs_of(group) for group in groups]
    matched = _match(needs, _with_activator(groups, slots, selected))
    places = [(need.group.color, phase) for need in needs for phase in need.wanted]
    return [place for place, slot in zip(places, matched, strict=True) if slot is None]


def in_turn(hops: list[Hop], slots: list[Slot]) -> tuple[list[Hop], list[Hop]]:
    """The hops before a pair and after it, each power's together, and pulls after their relays."""
    pulls = {slot.power for slot in slots if slot.source}
    late = pulls - {hop.power for hop in hops if hop.stage == "to_pair"}
    late.update(hop.power for hop in hops if hop.stage == "from_pair")
    hops = sorted(hops, key=lambda hop: (hop.power != ACTIVATOR, hop.power in pulls, hop.power))
    return [h for h in hops if h.power not in late], [h for h in hops if h.power in late]
