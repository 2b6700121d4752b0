"""The form that a seat would be sent now, filled in with its own answers or with sensible ones."""

from hashlib import sha256
from typing import NamedTuple, get_args

import msgspec
from msgspec import structs

from rftg_core.dice import Color, distinct, plus
from rftg_core.moves import Assign, Consume, Place, Start, Trade
from rftg_core.phases.ship import matches
from rftg_core.tiles import TILES
from rftg_tui.forum.form.answers import answers_text
from rftg_tui.forum.holdings import figures_line
from rftg_tui.forum.markup import Verbatim
from rftg_tui.forum.receipt import pending_of
from rftg_tui.forum.timing import phases_known
from rftg_tui.game import plan as topics
from rftg_tui.game.defaults import default_move
from rftg_tui.game.draft import Draft
from rftg_tui.game.plan import TOPICS_OF, Topic
from rftg_tui.game.plan_moves import MustAsk, question_left_by, standing_rolls
from rftg_tui.game.plan_suggestion import may_come, suggested_plan
from rftg_tui.game.table import Table
from rftg_tui.orders.phrasing import payout, quoted_tile
from rftg_tui.text.catalogue import Problem, Translator
from rftg_tui.text.names import color_name, phase_name, player_names, tile_name


def key_of(topic: Topic) -> str:
    return topic.__name__.lower()


TOPICS: dict[str, Topic] = {key_of(topic): topic for topic in get_args(topics.Answer)}
_LISTS = ("builders", "removal", "production", "shipping", "recruits")
_NOT_BRACES = str.maketrans("{}", "()")


class Field(NamedTuple):
    key: str
    """One of `TOPICS`, or `faction`, `home`, `tiles`, `start`, `die`, `activator` and so on."""
    label: str
    answer: str
    notes: tuple[str, ...] = ()
    """What stands before it in braces, and is never read."""
    color: Color | None = None
    """A die's."""


class Form:
    def __init__(self, t: Translator, table: Table, seat: int, fresh: bool = False) -> None:
        """A `fresh` form is the one from before the seat sent any answers in this round."""
        self.t = t
        self.view = table.view(seat)
        self.by_hand = table.options.dice == "manual"
        pending = pending_of(table)
        self.plan = next((plan for plan in pending.plans if plan.seat == seat), None)
        """The answers that stand."""
        self._fresh = fresh
        has_dealt = any((order.seat, order.verb) == (seat, "deal") for order in pending.kept)
        away = table.bot_at(seat) or any(bot.seat == seat for bot in pending.stand_ins)
        self.fields = [] if away or has_dealt or table.over else self._fields()

    @property
    def code(self) -> str:
        """It names the moment: another layout leaves it as it is, and any other move does not."""
        view = self.view
        me = view.me
        laying_out = view.step == "assign"
        facts = (
            view.step,
            None if laying_out else me.task,
            () if self.by_hand else me.rolled,
            (me.credits, me.vp, me.pool, me.population, me.extras, me.goods),
            (me.developments, me.worlds, me.influence, me.hand),
        )
        check = sha256(msgspec.json.encode(facts)).hexdigest()[:4].upper()
        return f"{view.seat + 1}-{view.round}-{check}"

    @property
    def asked(self) -> MustAsk | None:
        """Why the seat's answers do not settle what it is being asked."""
        return question_left_by(self.plan, self.view) if self.plan else None

    @property
    def unused_rolls(self) -> tuple[int, ...]:
        return standing_rolls(self.plan, self.view.me)

    def _field(self, key: str, answer: str = "", *notes: str) -> Field:
        hint = f"form.hint.{key}"
        notes += (self.t(hint),) if self.t.has(hint) else ()
        return Field(key, self.t(f"form.label.{key}"), answer, notes)

    def _fields(self) -> list[Field]:
        view = self.view
        if view.me.task == "deal":
            return [self._field(key) for key in ("faction", "home", "tiles")]
        if view.step == "setup":
            return [self._start()] if view.me.task else []
        fields = self._dice() if view.step == "assign" else []
        if view.me.task == "place":
            fields.append(self._place())
        return fields + self._standing()

    def _start(self) -> Field:
        t = self.t
        first, second = (TILES[number] for number in self.view.me.hand)
        options = [
            t("form.start", development=tile_name(t, own[0].id), world=tile_name(t, other[1].id))
            for own, other in ((first, second), (second, first))
        ]
        move = default_move(self.view)
        assert isinstance(move, Start)
        return self._field("start", quoted_tile(t, move.development), *options)

    def _place(self) -> Field:
        t = self.t
        answers = []
        for number in self.view.me.hand:
            view = self.view.with_player(structs.replace(self.view.me, hand=(number,)))
            move = default_move(view)
            assert isinstance(move, Place)
            top = f" {t('orders.say.top')}" if move.top else ""
            answers.append(quoted_tile(t, move.tile) + top)
        sides = [
            t("form.sides", development=tile_name(t, sides[0].id), world=tile_name(t, sides[1].id))
            for sides in map(TILES.__getitem__, self.view.me.hand)
        ]
        return self._field("place", ", ".join(answers), *sides)

    def die_answer(self, face: str, spot: str) -> str:
        where = phase_name(self.t, spot)
        return f"{phase_name(self.t, face)} - {where}" if self.by_hand else where

    def _dice(self) -> list[Field]:
        t = self.t
        me = self.view.me
        answers = [""] * len(me.pool)
        activator = ""
        if me.rolled and not (self.by_hand and self._fresh):
            layout = me.layout if me.layout and not self._fresh else default_move(self.view)
            assert isinstance(layout, Assign)
            draft = Draft(self.view)
            draft.adopt(layout)
            laid = zip(me.rolled, draft.spots, strict=True)
            answers = [self.die_answer(face, spot) for (_, face), spot in laid]
            activator = str(draft.activator + 1)
        fields = []
        for at, (color, answer) in enumerate(zip(me.pool, answers, strict=True)):
            label = t("form.label.die", n=at + 1, color=color_name(t, color))
            if not self.by_hand:
                label += ", " + t(f"form.rolled.{me.rolled[at][1]}")
            hint = t("form.hint.die_by_hand" if self.by_hand else "form.hint.die")
            fields.append(Field("die", label, answer, () if at else (hint,), color))
        return [*fields, self._field("activator", activator)]

    def _asked_topics(self) -> list[Topic]:
        """All that the present question leaves to the player, so that one trip settles it."""
        plan = self.plan
        asked = self.asked
        if plan is None or asked is None or self.view.me.task == "place":
            return []
        together = TOPICS_OF.get(self.view.me.task, ())
        return [asked.topic, *(one for one in together if not plan.answer(one, self.view.active))]

    def _standing(self) -> list[Field]:
        me = self.view.me
        suggested = suggested_plan(self.view)
        asked = self._asked_topics()
        fields: list[Field] = []
        for key, topic in TOPICS.items():
            if not may_come(topic, self.view):
                continue
            own = self.plan.on(topic) if self.plan and not (self._fresh or topic in asked) else []
            answer = answers_text(self.t, own or suggested.on(topic), me)
            notes = self._payouts() if topic is topics.Shipping else []
            if key in _LISTS and not any(field.key in _LISTS for field in fields):
                notes.insert(0, self.t("form.lists"))
            fields.append(self._field(key, answer, *notes))
        if self.by_hand and any(field.key == "sides" for field in fields):
            rolls = () if self._fresh else self.unused_rolls
            fields.insert(0, self._field("rolls", ", ".join(map(str, rolls))))
        if fields:
            fields[0] = fields[0]._replace(notes=(self.t("form.standing"), *fields[0].notes))
        return fields

    def _payouts(self) -> list[str]:
        """What each good would pay, with the shippers that the seat has or could have."""
        t = self.t
        me = self.view.me
        shippers = plus(me.ship, me.extras) if phases_known(self.view) else me.pool
        notes = []
        for world, good in dict.fromkeys(me.goods):
            consumed = payout(t, me, Consume(me.seat, "white", world, good))
            for color in distinct(shippers):
                if matches(color, world):
                    pay = payout(t, me, Consume(me.seat, color, world, good))
                    consumed += f" ({t(f'orders.with_color.{color}')} {pay})"
            traded = payout(t, me, Trade(me.seat, "white", world, good))
            name = tile_name(t, world)
            color_word = color_name(t, good)
            notes.append(
                t("form.pays", world=name, good=color_word, trade=traded, consume=consumed)
            )
        if me.powers.bank:
            notes.append(t("form.bank"))
        return notes

    def section(self) -> Verbatim:
        t = self.t
        view = self.view
        name = player_names(view)[view.seat]
        if not self.fields:
            raise Problem("form.nothing_to_decide", name=name)
        about = [t("form.about", name=name.translate(_NOT_BRACES), round=view.round)]
        if view.step != "setup":
            about.append(figures_line(t, view.me))
        lines = [f"=== {t('form.begins')} {self.code} ===", *(f"{{{note}}}" for note in about)]
        for field in self.fields:
            if field.notes:
                lines += ["", *(f"{{{note}}}" for note in field.notes)]
            lines.append(f"{field.label}: {field.answer}".rstrip())
        return Verbatim("", [*lines, f"=== {t('form.ends')} ==="])


def label_of(topic: Topic) -> Problem:
    return Problem(f"form.label.{key_of(topic)}")


def why_asked(asked: MustAsk) -> Problem:
    label = label_of(asked.topic)
    return Problem("form.impossible" if asked.impossible else "form.asked", label=label)
