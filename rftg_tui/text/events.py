"""The log: what happened and why, a line for each thing that a player did."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import Literal, NamedTuple, TypeAlias

from rftg_core import events as e
from rftg_core.dice import handful
from rftg_core.events import Event
from rftg_core.state import HIDDEN
from rftg_core.tiles import FACTIONS, SQUARES, TILES
from rftg_tui.text.catalogue import Translator
from rftg_tui.text.moves import DiceText, layout_text, roll_text
from rftg_tui.text.names import dice_words, listed, phase_name, tile_name, zone_name
from rftg_tui.text.safe import printable

Kind: TypeAlias = Literal["round", "step", "reveal", "action", "routine", "departure", "end"]
_Gain: TypeAlias = e.GotCredits | e.GotVp | e.GotDice | e.Banked


class Line(NamedTuple):
    """`routine` lines, such as a rival's hidden roll, can be left out without loss."""

    seat: int | None
    text: str
    kind: Kind
    body: str = ""
    """The text without the player's name."""
    by_bot: bool = False
    """Whether a bot did it for a person."""


def narrate(
    t: Translator, events: Iterable[Event], names: Sequence[str], dice: DiceText | None = None
) -> list[Line]:
    """The lines for whole moves' events, redacted or not. `dice` renders a handful."""
    narrator = _Narrator(t, [printable(name) for name in names], dice or partial(dice_words, t))
    groups: list[list[Event]] = []
    for event in events:
        if groups and _belongs(event, groups[-1]):
            groups[-1].append(event)
        else:
            groups.append([event])
    return [narrator.line(first, rest) for first, *rest in groups]


def _belongs(event: Event, group: list[Event]) -> bool:
    """Whether an event is told in the line that the group's first event opens."""
    first = group[0]
    if not isinstance(event, e.SeatEvent) or event.seat != getattr(first, "seat", None):
        return False
    match first, event:
        case e.Drew(number=0), e.Drew():
            return True
        case e.Returned(why="dictator" | "inactive"), e.Returned(why="inactive"):
            return True
        case e.Recruited(), e.GotCredits(source="minimum"):
            return True
        case _, e.GotCredits() | e.GotVp() | e.GotDice() | e.Banked():
            return _pays_for(first, event.source)
    return False


def _pays_for(first: Event, source: str) -> bool:
    """Income at the end of a phase follows the last move's payments, but is not one of them."""
    kinds = {power.kind for power in SQUARES[source].powers} if source in SQUARES else set()
    match first:
        case e.Stocked():
            return source == "stock" or "stock_bonus" in kinds
        case e.Shipped():
            return source == first.how or bool(kinds & {f"{first.how}_bonus", "bank"})
        case e.Built():
            return "build_income" in kinds or (source == first.tile and not kinds)
        case e.Removed() | e.GotCredits() | e.GotVp() | e.GotDice():
            return source == first.source
    return False


class _Narrator:
    def __init__(self, t: Translator, names: Sequence[str], dice: DiceText) -> None:
        self.t = t
        self.names = names
        self.dice = dice
        self.tile = partial(tile_name, t)
        self.phase = partial(phase_name, t)

    def line(self, event: Event, rest: list[Event]) -> Line:
        if not isinstance(event, e.SeatEvent):
            text, kind = self._table_line(event)
            return Line(None, text, kind, text)
        body = self._deed(event, rest)
        if gains := [gain for gain in (event, *rest) if isinstance(gain, _Gain)]:
            own = getattr(event, "source", None) or getattr(event, "tile", "")
            told = self._gains(gains, own)
            if body:
                body = self.t("events.with_gains", deed=body, gains=told)
            elif own in SQUARES:
                body = self.t("events.income", tile=self.tile(own), gains=told)
            else:
                body = told
        return Line(event.seat, f"{self.names[event.seat]}: {body}", _kind(event), body)

    def _table_line(self, event: Event) -> tuple[str, Kind]:
        t = self.t
        match event:
            case e.RoundBegan():
                return t("events.round", n=event.round), "round"
            case e.StepBegan():
                return self.phase(event.step), "step"
            case e.ExtraRolled():
                return t("events.extra", phase=self.phase(event.phase)), "reveal"
            case e.Activated():
                return t("events.active", phases=", ".join(map(self.phase, event.phases))), "reveal"
        assert isinstance(event, e.GameEnded)
        winners = listed(t, (self.names[seat] for seat in event.winners))
        result = t("events.win" if len(event.winners) == 1 else "events.shared_win", names=winners)
        if not event.winners:
            result = f"{t('names.no_winner')}."
        return f"{t(f'events.ended.{event.why}')} {result}", "end"

    def _deed(self, event: Event, rest: list[Event]) -> str:
        t = self.t
        dice = self.dice
        tile = self.tile
        match event:
            case e.Dealt():
                faction = " / ".join(tile(square.id) for square in FACTIONS[event.faction])
                return t("events.dealt", faction=faction, home=tile(event.home))
            case e.Drew():
                if event.number:
                    sides = " / ".join(tile(square.id) for square in TILES[event.number])
                    text = t("events.drew", number=event.number, sides=sides)
                else:
                    text = t("events.drew_hidden", n=1 + len(rest))
                return f"{text} ({tile(event.source)})" if event.source else text
            case e.Placed():
                where = "hidden" if event.tile == HIDDEN else "top" if event.on_top else "bottom"
                return t(f"events.placed.{event.side}.{where}", tile=tile(event.tile))
            case e.Rolled() if event.dice:
                return t("events.rolled", roll=roll_text(t, event.dice, dice))
            case e.Rolled():
                return t("events.rolled_hidden")
            case e.Assigned():
                return t("events.assigned")
            case e.Revealed():
                return t("events.revealed", layout=layout_text(t, event.layout, dice))
            case e.Returned():
                return self._returned([back for back in (event, *rest) if type(back) is e.Returned])
            case e.ExtraWorkersCame():
                return t("events.extra_workers", dice=dice(event.dice), tile=tile(event.source))
            case e.Stocked():
                return t("events.stocked", die=dice((event.color,)))
            case e.Scouted():
                key = "events.scouted_abandon" if event.abandoned else "events.scouted"
                return t(key, die=dice((event.color,)), tiles=listed(t, map(tile, event.abandoned)))
            case e.Lifted():
                return t(f"events.lifted.{SQUARES[event.tile].side}", tile=tile(event.tile))
            case e.Built():
                text = t(f"events.built.{SQUARES[event.tile].side}", tile=tile(event.tile))
                return t("events.kept", deed=text, dice=dice(event.kept)) if event.kept else text
            case e.Waiting():
                progress = {"total": event.total, "cost": event.cost}
                return t("events.waiting", dice=dice(event.dice), tile=tile(event.tile), **progress)
            case e.Removed() | e.Recalled():
                key = "events.removed" if isinstance(event, e.Removed) else "events.recalled"
                return t(key, die=dice((event.color,)), zone=zone_name(t, event.zone))
            case e.Produced():
                return t("events.produced", die=dice((event.color,)), world=tile(event.world))
            case e.Shipped():
                good = dice((event.good,))
                shipper = dice((event.shipper,))
                return t(f"events.{event.how}", good=good, world=tile(event.world), shipper=shipper)
            case e.Recruited() if event.dice:
                return t("events.recruited", dice=dice(event.dice), n=len(event.dice))
            case e.Recruited():
                return t("events.recruited_none")
            case e.Resigned():
                return t("events.forfeited" if event.forfeited else "events.resigned")
        return ""

    def _returned(self, returns: list[e.Returned]) -> str:
        first = returns[0]
        if first.why in ("unused", "no_tile"):
            return self.t(f"events.returned.{first.why}", dice=self.dice(first.dice))
        held = handful(color for back in returns for color in back.dice)
        reasons = [self.t("events.returned.dictator")] if first.why == "dictator" else []
        if idle := [self.phase(back.phase) for back in returns if back.phase]:
            reasons.append(self.t("events.returned.inactive", phases=", ".join(idle)))
        return self.t("events.returned.line", dice=self.dice(held), why="; ".join(reasons))

    def _gains(self, gains: list[_Gain], own: str) -> str:
        """Each gain, with the tile that paid it unless the line already names that tile."""
        t = self.t
        parts = []
        for gain in gains:
            match gain:
                case e.GotCredits(source="minimum"):
                    part = t("events.gain.minimum", n=gain.amount)
                case e.GotCredits():
                    part = "+" + t("names.credits", n=gain.amount)
                case e.GotVp():
                    part = "+" + t("names.vp", n=gain.amount)
                case e.GotDice():
                    part = t(f"events.gain.{gain.zone}", dice=self.dice(gain.dice))
                case e.Banked():
                    part = t("events.gain.banked")
            named = gain.source in SQUARES and gain.source != own
            parts.append(f"{part} ({self.tile(gain.source)})" if named else part)
        if lost := sum(gain.lost for gain in gains if isinstance(gain, e.GotCredits)):
            parts.append(t("events.gain.lost", n=lost))
        return ", ".join(parts)


def _kind(event: Event) -> Kind:
    match event:
        case e.Rolled(dice=()) | e.Assigned():
            return "routine"
        case e.Revealed():
            return "reveal"
        case e.Resigned():
            return "departure"
    return "action"
