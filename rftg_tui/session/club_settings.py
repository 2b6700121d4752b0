"""One visit's settings, which a club keeps for the person."""

from collections.abc import Mapping
from copy import deepcopy

from rftg_tui.club.club import Club
from rftg_tui.club.members.people import Person
from rftg_tui.settings.preferences import Settings, language_of
from rftg_tui.text.catalogue import Translator, words


class ClubSettings:
    def __init__(self, club: Club, person: Person, environment: Mapping[str, str]) -> None:
        self._club = club
        self._person = person
        self._environment = environment
        self.current = club.people.settings(person)
        self._stored = deepcopy(self.current)

    @property
    def t(self) -> Translator:
        return words(language_of(self.current, self._environment), self._club.address)

    def reload(self) -> None:
        """Another visit of the same person may have changed them."""
        if (kept := self._club.people.settings(self._person)) != self._stored:
            self.current = kept
            self._stored = deepcopy(kept)

    def follow_nickname(self) -> None:
        """The host, or another visit of the same person, may have changed it."""
        self.current.name = self._person.nickname
        self._stored.name = self._person.nickname

    def store(self) -> None:
        """Only what has changed, since the person may be here from another device too."""
        try:
            if self.current.name != self._stored.name:
                self._club.rename(self._person, self.current.name)
        finally:
            self.follow_nickname()
        kept = self._club.people.settings(self._person)
        for name in Settings.__struct_fields__:
            if getattr(self.current, name) != getattr(self._stored, name):
                setattr(kept, name, getattr(self.current, name))
        self._club.people.store_settings(self._person, kept)
        self._stored = deepcopy(self.current)
