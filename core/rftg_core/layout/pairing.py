"""Finds a use for the power that takes exactly two dice from one phase to the selected one.

A die's way to the phase where the two meet, and its way on from the selected phase, become
journeys of their own for `route`. Trying every two dice with every two ends is far too slow, so
the dice are first tried as if they had been rolled in the selected phase, which leaves their ends
to the matching. That forgets only the order of steps, so it seldom lets a wrong pair through.

A pair is needed only if one of its dice, the leader, gains by it and could not have gone straight
to its end: so that one lies in the meeting phase, or a narrow power brings it there.
"""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from rftg_core.dice import COLORS, PHASES, Color, Face, Phase
from rftg_core.layout.routing import (
    Group,
    Hop,
    Slot,
    Spot,
    Stage,
    loosened,
    needs_of,
    route,
    unserved,
)


class Pair(NamedTuple):
    source: Phase
    colors: tuple[Color, Color]


class _Die(NamedTuple):
    group: int
    face: Face


class _Trip(NamedTuple):
    meeting: Phase
    selected: Phase
    pulled_from: Phase | None

    def faces(self, group: Group) -> list[Face]:
        """The faces worth taking. One spare die of no special face is as good as any other."""
        special = (self.meeting, "wild", self.pulled_from)
        shown = dict.fromkeys(group.faces)
        plain = [face for face in needs_of(group).spare if face not in special][:1]
        others = plain or [face for face in shown if face not in special]
        return [face for face in shown if face in special] + others

    def is_far(self, die: _Die) -> bool:
        return die.face not in (self.meeting, "wild")

    def leader_ends(self, group: Group) -> list[Spot]:
        wanted = needs_of(group).wanted
        if wanted and self.pulled_from == self.selected:
            return [spot for spot in dict.fromkeys((self.selected, *wanted)) if spot in group.spots]
        return [self.selected] if self.selected in wanted else []

    def arrived(self, groups: list[Group], die: _Die) -> list[Group]:
        """The groups, had the die been rolled in the selected phase."""
        groups, group = groups.copy(), groups[die.group]
        faces = list(group.faces)
        faces[faces.index(die.face)] = self.selected
        groups[die.group] = Group(group.color, tuple(faces), group.spots)
        return groups

    def way_in(self, groups: list[Group], die: _Die) -> list[Group]:
        journey = Group(groups[die.group].color, (die.face,), (self.meeting,), "to_pair")
        return [journey] if self.is_far(die) else []

    def split(self, groups: list[Group], die: _Die, end: Spot) -> list[Group]:
        """The groups once the die's journeys are split off."""
        groups, group = groups + self.way_in(groups, die), groups[die.group]
        faces, spots = list(group.faces), list(group.spots)
        faces.remove(die.face)
        spots.remove(end)
        groups[die.group] = Group(group.color, tuple(faces), tuple(spots))
        if end not in (self.selected, "dictate"):
            groups.append(Group(group.color, (self.selected,), (end,), "from_pair"))
        return groups


def _timings(groups: list[Group], slots: list[Slot]) -> Iterator[list[Slot]]:
    """A power acts all at once, so it serves either before the pair or after it.

    Only a limited power is held to that: an unlimited one would have made the pair needless.
    """
    if not {"to_pair", "from_pair"} <= {group.stage for group in groups}:
        yield slots
        return
    wide = [slot for slot in slots if len(slot.to) == len(PHASES)]
    by_color = [slot.power for slot in wide if len(slot.colors) < len(COLORS)]
    held = list(dict.fromkeys(s.power for s in wide if s.source or by_color.count(s.power) > 1))
    sides: tuple[Stage, Stage] = ("to_pair", "from_pair")
    for chosen in product(sides, repeat=len(held)):
        side = dict(zip(held, chosen, strict=True))
        yield [s._replace(stages=("free", side[s.power])) if s.power in side else s for s in slots]


def _leaders(
    groups: list[Group], slots: list[Slot], trip: _Trip, far: bool
) -> Iterator[tuple[_Die, list[Slot]]]:
    """Each possible leader, with the slots that are left once it is at the meeting."""
    for index, group in enumerate(groups):
        if not trip.leader_ends(group):
            continue
        if not far:
            if trip.meeting in group.faces:
                yield _Die(index, trip.meeting), slots
            continue
        for at, slot in enumerate(slots):
            if (
                len(slot.to) < len(PHASES)
                and trip.meeting in slot.to
                and group.color in slot.colors
            ):
                for face in trip.faces(group):
                    if trip.is_far(die := _Die(index, face)):
                        yield die, slots[:at] + slots[at + 1 :]


def _partners(groups: list[Group], slots: list[Slot], trip: _Trip, leader: _Die) -> Iterator[_Die]:
    led = trip.arrived(groups, leader)
    alone = route(led, slots, trip.selected) is not None
    half = Slot("", COLORS, (trip.selected,))
    if not alone and route(led, [*slots, half], trip.selected) is None:
        return
    rest = trip.split(groups, leader, trip.leader_ends(groups[leader.group])[0])
    dice = [
        _Die(index, face)
        for index, group in enumerate(groups)
        if alone or trip.leader_ends(group)
        for face in dict.fromkeys(trip.faces(group) + trip.faces(rest[index]))
        if face in rest[index].faces
    ]
    for die in sorted(dice, key=trip.is_far):
        if route(trip.arrived(led, die) + trip.way_in(led, die), slots, trip.selected) is not None:
            yield die


def _exact_route(
    groups: list[Group], slots: list[Slot], trip: _Trip, leader: _Die, partner: _Die
) -> list[Hop] | None:
    for leader_end in trip.leader_ends(groups[leader.group]):
        led = trip.split(groups, leader, leader_end)
        for end in dict.fromkeys(led[partner.group].spots):
            split = trip.split(led, partner, end)
            for timed in _timings(split, slots):
                if (hops := route(split, timed, trip.selected)) is not None:
                    return hops
    return None


def route_with_pair(
    groups: list[Group], slots: list[Slot], selected: Phase
) -> tuple[list[Hop], Pair] | None:
    """Like `route`, when it fails and two dice may also go from one phase to the selected one."""
    half = Slot("", COLORS, (selected,))
    if unserved(groups, [*loosened(slots), half, half], selected):
        return None
    pulled_from = next((slot.source for slot in slots if slot.source), None)
    trips = [_Trip(meeting, selected, pulled_from) for meeting in PHASES if meeting != selected]
    for far, trip in product((False, True), trips):
        for leader, left in _leaders(groups, slots, trip, far):
            for partner in _partners(groups, left, trip, leader):
                if (hops := _exact_route(groups, slots, trip, leader, partner)) is not None:
                    colors = groups[leader.group].color, groups[partner.group].color
                    return hops, Pair(trip.meeting, colors)
    return None
