"""A form that has come back, read as orders for now and a plan for the rest of the round."""

from typing import NamedTuple

from msgspec import structs

from rftg_core.dice import in_order
from rftg_core.moves import Draw
from rftg_core.tiles import TILES
from rftg_tui.forum.form.answers import answer_words, answers_text, read_answers
from rftg_tui.forum.form.blank import TOPICS, Field, Form
from rftg_tui.forum.form.finding import FoundForm, Written
from rftg_tui.forum.receipt import Answered, pending_of
from rftg_tui.forum.stand_ins import stand_in_at
from rftg_tui.game.plan import Abandon, Answer, Plan, Scouts
from rftg_tui.game.table import Table
from rftg_tui.orders.dealing import deal_order
from rftg_tui.orders.dice_lines import DieNote, Spot, face_of, phase_of
from rftg_tui.orders.grammar import read_orders
from rftg_tui.orders.layouts import layout_order
from rftg_tui.orders.order import Order
from rftg_tui.orders.refusing import AtLine, Unreadable
from rftg_tui.orders.throws import with_throws_read
from rftg_tui.orders.tokens import between_commas, unexpected
from rftg_tui.orders.vocabulary import Word
from rftg_tui.text.catalogue import Problem, words


class FilledForm(NamedTuple):
    seat: int
    orders: list[Order]
    plan: Plan | None
    answers: list[Answered]
    remarks: list[tuple[int, str]]
    """The player's own words in braces, by line."""


def _numbers(said: list[Word]) -> list[Word]:
    """Rolls, as bare numbers or as a dice roller gives them."""
    numbers = [word for word in with_throws_read(said) if not word.verb or not word.sides]
    for word in numbers:
        if word.number is None:
            raise unexpected(word)
    return numbers


class _FormReader:
    def __init__(self, form: Form) -> None:
        self.form = form
        self.me = form.view.me
        self.orders: list[Order] = []
        self.answers: list[Answer] = []
        self.rolls: tuple[int, ...] = ()
        self._deal: list[Word] = []
        self._dice: list[DieNote] = []

    def read(self, field: Field, text: str) -> str:
        """Take in a field's answer, and give it back as it was understood."""
        said = answer_words(text)
        if field.key == "rolls":
            self._read_rolls([] if [word.mark for word in said] == ["none"] else said)
        elif not said:
            raise Problem("form.blank")
        elif field.key in TOPICS:
            answers = read_answers(TOPICS[field.key], said, self.me)
            self.answers += answers
            self._check_abandonment(answers[0])
            return answers_text(self.form.t, answers, self.me)
        elif field.key == "die":
            self._read_die(field, said)
        elif field.key == "activator":
            self._read_activator(said)
        elif field.key == "start":
            self.orders += read_orders("start", None, said)
        elif field.key == "place":
            for item in between_commas(said):
                self.orders += read_orders("place", None, item)
        else:
            self._deal += [
                word._replace(mark=field.key.removesuffix("s")) for word in _numbers(said)
            ]
            if field.key == "tiles":
                self.orders.append(deal_order(self._deal))
        return text

    def _check_abandonment(self, answer: Answer) -> None:
        never_scouts = self.answers[0] == Scouts(len(self.me.scouted_with))
        if isinstance(answer, Abandon) and answer.tiles and never_scouts:
            raise Problem("form.abandon_needs_scout")

    def _read_rolls(self, said: list[Word]) -> None:
        for word in _numbers(said):
            if word.number not in TILES or word.sides not in (None, len(TILES)):
                raise Problem("form.bad_roll")
            self.rolls += (word.number or 0,)
        made = self.form.unused_rolls
        self.rolls = self.rolls or made
        if self.rolls[: len(made)] != made:
            raise Problem("form.other_rolls", rolls=", ".join(map(str, made)))

    def _read_die(self, field: Field, said: list[Word]) -> None:
        assert field.color
        # Even a die that cannot be read keeps the others' numbers right.
        self._dice.append(DieNote(field.color))
        if self.form.by_hand:
            said = [word for word in with_throws_read(said) if word.verb != "roll"] or said
            face = face_of(field.color, said.pop(0))
        else:
            face = self.me.rolled[len(self._dice) - 1][1]
        if len(said) > 1:
            raise unexpected(said[1])
        if not said and face == "wild":
            raise Problem("form.wild_needs_phase")
        where = said[0] if said else Word(face=face)
        spot: Spot = "dictate" if where.mark == "dictator" else phase_of(where)
        self._dice[-1] = DieNote(field.color, face, spot)

    def _read_activator(self, said: list[Word]) -> None:
        number = said[0].number if len(said) == 1 else None
        if number is None or not 1 <= number <= len(self._dice):
            raise Problem("form.which_activator", n=len(self._dice))
        selected = self._dice[number - 1].spot
        if selected == "dictate":
            raise Problem("form.dictator_activates")
        if selected and all(die.spot for die in self._dice):
            roll = in_order((die.color, die.face) for die in self._dice if die.color and die.face)
            self.orders += [Order("roll", roll=roll), layout_order(selected, self._dice)]


def _plan(table: Table, reader: _FormReader) -> Plan | None:
    view = reader.form.view
    if view.step == "setup":
        return None
    drawn = [
        entry.move.roll
        for entry in table.record.entries
        if isinstance(entry.move, Draw)
        and (entry.round, entry.move.seat) == (view.round, view.seat)
    ]
    rolls = (*drawn, *reader.rolls) if reader.rolls else ()
    return Plan(view.seat, view.round, tuple(reader.answers), rolls)


def _remarks(form: Form, found: FoundForm) -> list[tuple[int, str]]:
    def wording(text: str) -> str:
        # The figures in a note may have changed since it was sent.
        return "".join(filter(str.isalpha, text)).casefold().replace("ё", "е")

    sent = {wording(line) for line in form.section().lines}
    return [
        (line, " ".join(note.split()))
        for line, note in found.notes
        if wording(note) and wording(note) not in sent
    ]


def _written_answers(table: Table, form: Form, found: FoundForm, amending: bool) -> list[Written]:
    if found.round != table.state.round:
        raise found.first.refusal(
            Problem("form.other_round", was=found.round, now=table.state.round)
        )
    if stand_in_at(table, pending_of(table), found.seat):
        raise found.first.refusal(Problem("form.bot_has_seat"))
    if not form.fields or not (amending or found.code == form.code):
        raise found.first.refusal(Problem("form.stale"))
    try:
        return found.answers([field.label for field in form.fields])
    except AtLine:
        if found.code == form.code:
            raise
        raise found.first.refusal(Problem("form.amended_away")) from None


def read_form(table: Table, found: FoundForm, amending: bool) -> FilledForm:
    """After an amendment a seat's credits or dice may differ, and its later forms still count."""
    t = words(found.language)
    # Until the reveal, what a player edits is the form that they were first sent.
    form = Form(t, table, found.seat, fresh=table.state.step == "assign")
    written = _written_answers(table, form, found, amending)
    reader = _FormReader(form)
    orders: list[Order] = []
    answered = []
    faults = []
    for at, (field, answer) in enumerate(zip(form.fields, written, strict=True)):
        try:
            text = reader.read(field, answer.text)
        except Problem as problem:
            faults.append(AtLine((answer.line,), f"{field.label}: {answer.text}", problem))
            continue
        if text:
            answered.append(Answered(field.label, text, text.casefold() == field.answer.casefold()))
        # A layout and a deal are blamed on all of their lines, which begin the form.
        own = written[: at + 1] if field.key in ("activator", "tiles") else [answer]
        lines = tuple(each.line for each in own)
        source = "; ".join(each.text for each in own)
        for order in reader.orders[len(orders) :]:
            orders.append(structs.replace(order, seat=found.seat, lines=lines, text=source))
    if faults:
        raise Unreadable(faults)
    return FilledForm(found.seat, orders, _plan(table, reader), answered, _remarks(form, found))
