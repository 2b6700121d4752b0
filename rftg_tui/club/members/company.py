"""Whom a person may invite or sit with, given the mutes and the host's sanctions."""

from collections.abc import Iterable

from rftg_tui.club.members.bans import Bans
from rftg_tui.club.members.people import People, Person
from rftg_tui.text.catalogue import Problem


class Company:
    def __init__(self, people: People, bans: Bans) -> None:
        self._people = people
        self._bans = bans

    def check_not_silenced(self, person: Person) -> None:
        if person.id in self._people.silenced():
            raise Problem("club.refused.silenced")

    def check_may_invite(self, person: Person, other: int, name: str) -> None:
        """The refusal does not tell a mute from a ban."""
        self.check_not_silenced(person)
        if self._people.has_muted(person.id, other):
            raise Problem("club.refused.you_muted", name=name)
        if self._people.has_muted(other, person.id) or other in self._bans.people():
            raise Problem("club.refused.cannot_invite", name=name)

    def is_shunned(self, person: Person, others: Iterable[int]) -> bool:
        return not self._people.muting(person).isdisjoint(others)
