"""A form that has come back, read as orders for now and a plan for the rest of the round."""

from msgspec import structs

from rftg_core.moves import Draw
from rftg_core.record import Record
from rftg_core.tiles import TILES
from rftg_tui.forum.form.answers import answer_words, answers_text, read_answers
from rftg_tui.forum.form.blank import TOPICS, Field, Form
from rftg_tui.forum.form.finding import FoundForm, Written
from rftg_tui.forum.receipt import pending_of
from rftg_tui.forum.stand_ins import stand_in_at
from rftg_tui.game.plan import Abandon, Answer, Plan, Scouts
from rftg_tui.game.table import Table
from rftg_tui.orders.dealing import deal_order
from rftg_tui.orders.dice_lines import DieNote, Spot, face_of, phase_of
from rftg_tui.orders.grammar import read_orders
from rftg_tui.orders.layouts import layout_order, roll_of
from rftg_tui.orders.order import Order
from rftg_tui.orders.refusing import AtLine, Unreadable
from rftg_tui.orders.throws import with_throws_read
from rftg_tui.orders.tokens import between_commas, unexpected
from rftg_tui.orders.vocabulary import Word
from rftg_tui.text.catalogue import Message, Problem, words


def _numbers(said: list[Word]) -> list[Word]:
    """Rolls, as bare numbers or as a dice roller gives them."""
    numbers = [word for word in with_throws_read(said) if not word.verb or not word.sides]
    for word in numbers:
        if word.number is None:
            raise unexpected(word)
    return numbers


def _remarks(form: Form, found: FoundForm) -> list[Written]:
    """The player's own words in braces."""

    def wording(text: str) -> str:
        # The figures in a note may have changed since it was sent.
        return "".join(filter(str.isalpha, text)).casefold().replace("ё", "е")

    sent = {wording(line) for line in form.section().lines}
    return [
        Written(line, " ".join(note.split()))
        for line, note in found.notes
        if wording(note) and wording(note) not in sent
    ]


def _written_answers(table: Table, form: Form, found: FoundForm, amending: bool) -> list[Written]:
    """After an amendment a seat's credits or dice may differ, and its later forms still count."""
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


class FilledForm:
    def __init__(self, table: Table, found: FoundForm, amending: bool) -> None:
        # Until the reveal, what a player edits is the form that they were first sent.
        form = Form(words(found.language), table, found.seat, fresh=table.state.step == "assign")
        self.form = form
        self.me = form.view.me
        self.orders: list[Order] = []
        self.answers: list[Message] = []
        """Its lines for a receipt, each with the answer as it was understood."""
        self.lines: dict[str, Written] = {}
        """As they were written, by their fields' keys."""
        self._standing: list[Answer] = []
        self._rolls: tuple[int, ...] = ()
        self._deal: list[Word] = []
        self._dice: list[DieNote] = []
        written = _written_answers(table, form, found, amending)
        faults = []
        for at, (field, answer) in enumerate(zip(form.fields, written, strict=True)):
            # A layout and a deal are blamed on all of their lines, which begin the form.
            source = written[: at + 1] if field.key in ("activator", "tiles") else [answer]
            line = self.lines[field.key] = Written(answer.line, f"{field.label}: {answer.text}")
            if field.color:
                # Even a die that cannot be read keeps the others' numbers right.
                self._dice.append(DieNote(field.color))
            try:
                self._read(field, answer.text, source)
            except Problem as problem:
                faults.append(line.refusal(problem))
        if faults:
            raise Unreadable(faults)
        self.plan = None if table.state.step == "setup" else self._plan(table.record)
        self.remarks = _remarks(form, found)

    def _read(self, field: Field, text: str, source: list[Written]) -> None:
        said = answer_words(text)
        if field.key == "rolls":
            self._read_rolls([] if [word.mark for word in said] == ["none"] else said)
        elif not said:
            raise Problem("form.blank")
        elif field.key in TOPICS:
            answers = read_answers(TOPICS[field.key], said, self.me)
            self._standing += answers
            never_scouts = self._standing[0] == Scouts(len(self.me.scouted_with))
            if isinstance(answers[0], Abandon) and answers[0].tiles and never_scouts:
                raise Problem("form.abandon_needs_scout")
            text = answers_text(self.form.t, answers, self.me)
        elif field.key == "die":
            text = self._read_die(field, said)
        else:
            lines = tuple(each.line for each in source)
            quoted = "; ".join(each.text for each in source)
            self.orders += [
                structs.replace(order, seat=self.me.seat, lines=lines, text=quoted)
                for order in self._read_orders(field.key, said)
            ]
        if text:
            is_unchanged = text.casefold() == field.answer.casefold()
            key = "forum.answer_unchanged" if is_unchanged else "forum.answer"
            self.answers.append(Message(key, label=field.label, answer=text))

    def _read_orders(self, key: str, said: list[Word]) -> list[Order]:
        if key == "activator":
            return self._read_activator(said)
        if key == "start":
            return read_orders("start", None, said)
        if key == "place":
            items = between_commas(said)
            return [order for item in items for order in read_orders("place", None, item)]
        self._deal += [word._replace(mark=key.removesuffix("s")) for word in _numbers(said)]
        return [deal_order(self._deal)] if key == "tiles" else []

    def _read_rolls(self, said: list[Word]) -> None:
        for word in _numbers(said):
            if word.number not in TILES or word.sides not in (None, len(TILES)):
                raise Problem("form.bad_roll")
            self._rolls += (word.number or 0,)
        made = self.form.unused_rolls
        self._rolls = self._rolls or made
        if self._rolls[: len(made)] != made:
            raise Problem("form.other_rolls", rolls=", ".join(map(str, made)))

    def _read_die(self, field: Field, said: list[Word]) -> str:
        """Returns the answer as it is understood."""
        assert field.color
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
        return self.form.die_answer(face, spot)

    def _read_activator(self, said: list[Word]) -> list[Order]:
        number = said[0].number if len(said) == 1 else None
        if number is None or not 1 <= number <= len(self._dice):
            raise Problem("form.which_activator", n=len(self._dice))
        selected = self._dice[number - 1].spot
        if selected == "dictate":
            raise Problem("form.dictator_activates")
        roll = roll_of(self._dice)
        if not (selected and roll):
            return []
        return [Order("roll", roll=roll), layout_order(selected, self._dice)]

    def _plan(self, record: Record) -> Plan:
        seat = self.me.seat
        number = record.state.round
        moves = (entry.move for entry in record.entries if entry.round == number)
        drawn = [move.roll for move in moves if isinstance(move, Draw) and move.seat == seat]
        rolls = (*drawn, *self._rolls) if self._rolls else ()
        return Plan(seat, number, tuple(self._standing), rolls)
