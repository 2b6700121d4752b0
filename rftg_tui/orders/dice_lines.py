"""Words about a seat's dice: `roll white 5`, `blue * - ship (activator)`, `Develop: 1W, 2R`."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeAlias

from rftg_core.dice import Color, Face, Phase
from rftg_core.errors import IllegalMove
from rftg_core.tiles import FACES
from rftg_tui.orders.parts import count_of, counts_first
from rftg_tui.orders.tokens import attached, unexpected
from rftg_tui.orders.vocabulary import Word
from rftg_tui.text.catalogue import Problem
from rftg_tui.text.problems import Refused

Spot: TypeAlias = Phase | Literal["dictate"]
LAYOUT_MARKS = ("activator", "dictator", "move", "aside", "as_rolled")


class DieNote(NamedTuple):
    """What was said of one die. A field is None if it was not said."""

    color: Color | None
    face: Face | None = None
    spot: Spot | None = None
    activator: bool = False


def face_of(color: Color, word: Word) -> Face:
    if word.face and word.face not in FACES[color]:
        raise Refused(IllegalMove("no_such_face", color=color, face=word.face))
    if word.face:
        return word.face
    if word.number is None:
        raise unexpected(word)
    if not 1 <= word.number <= len(FACES[color]):
        raise Problem("orders.bad_pips", word=word.raw)
    return FACES[color][word.number - 1]


def phase_of(word: Word) -> Phase:
    if not word.as_phase:
        raise unexpected(word)
    return word.as_phase


def is_row(words: Sequence[Word]) -> bool:
    """Whether a phase is followed by dice that have no faces, as in `Develop: 1W, 2R`."""
    if len(words) < 2 or not words[0].as_phase:
        return False
    if words[0].color and not (":" in words[1].gap or words[1].after_dash):
        return False
    dice = [word for word in words[1:3] if word.number is None]
    # «К - К» is a red die that goes to Settle.
    is_a_die = words[0].color and words[1].face and words[1].after_dash
    return bool(dice and dice[0].color and not is_a_die)


def read_rows(words: Sequence[Word]) -> list[DieNote]:
    """Each phase, or the Dictator, followed by its dice."""
    words = counts_first(words)
    notes: list[DieNote] = []
    spot: Spot | None = None
    for at, word in enumerate(words):
        following = attached(words, at)
        counted = at > 0 and words[at - 1].number is not None
        leads = ":" in following.gap or (word.after_comma and following.number is not None)
        if word.mark == "dictator":
            spot = "dictate"
        elif word.face and (spot is None or not word.color or (leads and not counted)):
            spot = phase_of(word)
        elif word.color:
            notes += [DieNote(word.color, spot=spot)] * (count_of(words[at - 1]) if counted else 1)
        elif word.mark == "activator" and notes and notes[-1].spot == spot != "dictate":
            notes[-1] = notes[-1]._replace(activator=True)
        elif word.number is None or not following.color:
            raise unexpected(word)
    return notes


@dataclass
class _Group:
    """A color and the words that go with it."""

    color: Word | None = None
    count: int | None = None
    faces: list[Word] = field(default_factory=list)
    spot: Spot | None = None
    activator: bool = False
    set_aside: bool = False

    def _is_count(self, word: Word, following: Word) -> bool:
        opens = word.after_comma or not (self.color or self.faces)
        return word.number is not None and not word.sides and opens and bool(following.color)

    def _is_color(self, word: Word, following: Word) -> bool:
        """A letter that is also a face is a color where a die begins, with its face after it."""
        if not (word.color and word.face):
            return bool(word.color)
        described = bool(following.face or following.number is not None or following.mark)
        if self.color is None:
            return self.count is not None or self.set_aside or (described and not self.faces)
        in_letters = len(self.color.raw) == 1 and bool(self.faces) and not word.after_dash
        return described and (word.after_comma or (in_letters and not following.mark))

    def _is_spot(self, previous: Word, word: Word, following: Word, rolling: bool) -> bool:
        """Whether a phase's name says where the die goes, and not what it shows."""
        if word.link == "to" or (word.after_dash and (self.faces or not rolling)):
            return True
        if self.color is None and not self.faces:
            return self.activator or following.mark == "activator"
        return previous.mark == "activator"

    def ends_before(self, word: Word, following: Word) -> bool:
        if self._is_color(word, following):
            return bool(self.color or (word.after_comma and (self.spot or self.faces)))
        if not word.after_comma:
            return False
        if word.mark in ("activator", "dictator"):
            # In `white 1 - develop, activator`, the last word is about the same die.
            return following != Word()
        # In `white 1, 3, 4` the faces go on.
        is_face = word.face is not None or word.number is not None
        goes_on = is_face and self.faces and not self.spot and following.link != "to"
        return self._is_count(word, following) or not goes_on

    def add(self, previous: Word, word: Word, following: Word, rolling: bool) -> None:
        if self._is_color(word, following):
            self.color = word
        elif self._is_count(word, following):
            self.count = count_of(word)
        elif word.mark == "activator":
            self.activator = True
        elif word.mark in ("dictator", "aside", "abandon"):
            self.set_aside = True
        elif word.face is None and word.number is None:
            if word.mark != "move":
                raise unexpected(word)
        elif word.as_phase and self._is_spot(previous, word, following, rolling):
            if self.spot:
                raise unexpected(word)
            self.spot = word.as_phase
        elif self.color and self.color.color and self.faces and "(" in word.gap:
            # Both the number and the face that it stands for: `white 5 (produce)`.
            if face_of(self.color.color, self.faces[-1]) != word.face:
                raise unexpected(word)
        else:
            self.faces.append(word)

    def notes(self) -> list[DieNote]:
        color = self.color.color if self.color else None
        faces = [face_of(color, word) if color else word.face for word in self.faces]
        if self.set_aside and self.spot:
            raise Problem("orders.which_dictator")
        if not (color or faces or self.activator):
            raise Problem("orders.die_goes_nowhere")
        spot = "dictate" if self.set_aside else self.spot
        if len(faces) > 1 and (spot or self.activator or self.count not in (None, len(faces))):
            raise Problem("orders.roll_needs_faces")
        if not (faces or spot or self.activator):
            raise Problem("orders.roll_needs_faces")
        if len(faces) <= 1:
            faces = (faces or [None]) * (1 if self.count is None else self.count)
        return [
            DieNote(color, face, spot, self.activator and at == 0) for at, face in enumerate(faces)
        ]


def _without_rest(words: Sequence[Word]) -> list[Word]:
    """The words without `the rest as rolled`, which goes without saying."""
    end = next((at for at, word in enumerate(words) if word.mark == "as_rolled"), None)
    if end is None:
        return list(words)
    start = end
    while start and words[start - 1].mark in ("rest", "all", "keep"):
        start -= 1
    if start == end and start:
        raise unexpected(words[end])
    return [*words[:start], *words[end + 1 :]]


def read_dice(words: Sequence[Word], rolling: bool, only_color: Color | None) -> list[DieNote]:
    """With `rolling`, the words are a roll's. A pool of `only_color` needs no colors named."""
    words = _without_rest([word for word in words if not word.verb])
    groups = [_Group()] if words else []
    for at, word in enumerate(words):
        following = attached(words, at)
        if groups[-1].ends_before(word, following) and groups[-1] != _Group():
            groups.append(_Group())
        groups[-1].add(words[at - 1], word, following, rolling)
    for group in groups:
        if group.color is None and only_color and group.faces:
            group.color = Word(color=only_color)
        if group.color is None and any(word.face is None for word in group.faces):
            raise Problem("orders.roll_needs_colors")
    return [note for group in groups for note in group.notes()]
