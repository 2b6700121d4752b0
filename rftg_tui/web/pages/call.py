"""One request of a browser that the club knows, and the drawing of a page for it."""

import re
from collections.abc import Awaitable, Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache, cached_property, partial
from typing import Final, TypeAlias
from urllib.parse import urlencode

from aiohttp import web
from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from rftg_core.dice import PHASES
from rftg_core.errors import IllegalMove
from rftg_core.phases.build import missing_dice
from rftg_core.state import Player
from rftg_core.tiles import SQUARES
from rftg_tui.session import wording
from rftg_tui.session.commands.command import Confirmation, Verbatim
from rftg_tui.session.visit import Visit
from rftg_tui.text import coaching, levels, names, outlook, reviews, rules, signs, tiles, times
from rftg_tui.text.catalogue import Problem, Translator
from rftg_tui.text.qr import qr_svg
from rftg_tui.text.refusals import explain
from rftg_tui.text.safe import printable
from rftg_tui.web.browsers import Browser, Flash, Stay

_WORDING: Final[tuple[Callable[..., object], ...]] = (
    *(names.tile_name, names.phase_name, names.color_name, names.die_letter, names.listed),
    *(names.departure_note, tiles.tile_text, tiles.tile_kind, levels.level_name),
    *(outlook.bonus_text, outlook.yield_text, outlook.last_round_text),
    *(coaching.standing, coaching.answer_words, coaching.why),
    *(coaching.tutor_warning, coaching.signed, reviews.summary_lines, reviews.decision_lines),
    *(rules.topic_title, rules.topic_summary, rules.topic_paragraphs),
    *(wording.club_name, wording.kind_of, wording.pace_words, wording.player_kind, wording.seated),
    *(wording.progress, wording.time_left, wording.league_line, wording.about_standing),
    *(wording.clock_words, wording.stopped_clocks, wording.invite_line),
    *(wording.results, names.winners_text),
)
"""Templates call each of these by its name, and the translator is filled in."""
_IN_ZONES: Final = (
    *("credits", "vp", "population", "influence", "goods", "developments", "developers"),
    *("worlds", "settlers", "pool", *PHASES),
)
_ZONES_KEPT: Final = 2000
_drawn_zones: dict[tuple[object, ...], Markup] = {}


@cache
def _templates(t: Translator) -> Environment:
    environment = Environment(
        loader=PackageLoader("rftg_tui.web"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.globals |= {function.__name__: partial(function, t) for function in _WORDING}
    environment.globals |= {
        "t": t,
        "SQUARES": SQUARES,
        "FACES": signs.FACES,
        "SHAPES": signs.SHAPES,
        "rating_text": wording.rating_text,
        "when": times.when,
        "day": times.day,
        "chat_time": times.zoned_chat_time,
        "qr_svg": lambda url: Markup(qr_svg(url)),
    }
    environment.globals |= {"missing_dice": missing_dice, "zones": partial(_zones, t)}
    environment.filters["sentence"] = lambda text: text[:1].upper() + text[1:]
    # A page has dozens of dice, and only a few kinds.
    draw_die = environment.get_template("die.html").render
    environment.globals["die"] = cache(
        lambda color, face="", look="": Markup(draw_die(color=color, face=face, look=look))
    )
    return environment


def _zones(t: Translator, player: Player) -> Markup:
    """A player's three zones are most of a page, and change with few of the taps."""
    key = (t, *(getattr(player, field) for field in _IN_ZONES))
    if key not in _drawn_zones:
        if len(_drawn_zones) >= _ZONES_KEPT:
            del _drawn_zones[next(iter(_drawn_zones))]
        _drawn_zones[key] = Markup(
            _templates(t).get_template("three_zones.html").render(player=player)
        )
    return _drawn_zones[key]


def render(
    t: Translator, page: str, values: Mapping[str, object], status: int = 200
) -> web.Response:
    html = _templates(t).get_template(page).render(values)
    return web.Response(
        body=html.encode(errors="replace"), status=status, content_type="text/html", charset="utf-8"
    )


def own_path(given: str) -> str:
    """A form says where to go back to, which must not be another site."""
    return given if re.fullmatch(r"/(?!/)[\w/?=&%.~-]{0,300}", given, re.ASCII) else "/"


def see(path: str) -> web.Response:
    return web.Response(status=303, headers={"Location": path})


class Call:
    """`form` has the query's fields, or a POST's."""

    def __init__(
        self, request: web.Request, form: dict[str, list[str]], browser: Browser, club_url: str
    ) -> None:
        self.request = request
        self.browser = browser
        self.club_url = club_url
        self.has_script = "X-Page" in request.headers
        self.is_refresh = request.headers.get("X-Page") == "refresh"
        """The script asks by itself, and the person has done nothing."""
        self._form = form

    def fields(self, name: str) -> list[str]:
        in_path = self.request.match_info.get(name)
        return list(map(printable, [in_path] if in_path else self._form.get(name, [])))

    def field(self, name: str) -> str:
        return next(iter(self.fields(name)), "")

    def number(self, name: str) -> int | None:
        return int(given) if re.fullmatch("[0-9]{1,9}", given := self.field(name)) else None

    def draft_query(self) -> str:
        """Keeps a layout in the making across a form. It counts only while its question stands."""
        kept = {name: self.field(name) for name in ("token", "draft")}
        return f"?{urlencode(kept)}" if kept["draft"] else ""

    def stay_at(self, table: int | None) -> Stay:
        stay = self.browser.stay(table)
        stay.touch(by_person=not self.is_refresh)
        return stay

    @cached_property
    def stay(self) -> Stay:
        """At the table that the path names, or else anywhere else in the club."""
        return self.stay_at(self.number("table") if "table" in self.request.match_info else None)

    @property
    def visit(self) -> Visit:
        return self.stay.visit

    @contextmanager
    def flashing_refusals(self) -> Iterator[None]:
        """The next page says why a command or a move was refused."""
        try:
            yield
        except Problem as problem:
            self.browser.flash = Flash(problem)
        except IllegalMove as refusal:
            why = explain(self.visit.settings.t, refusal)
            self.browser.flash = Flash(Problem("web.refused.move", why=why))

    def show(self, page: str, **values: object) -> web.Response:
        visit = self.visit
        # A page that has just been opened shows for itself whatever was news.
        news = [one for one in visit.take_news() if one.message and self.is_refresh]
        flash = None
        if not self.is_refresh:
            flash, self.browser.flash = self.browser.flash, None
        outcome = flash and flash.outcome
        around = {
            "me": visit.view.me(),
            "now": visit.view.now(),
            "path": own_path(self.request.raw_path),
            "once": self.browser.once,
            "at": visit.table.id if visit.table else "",
            "version": self.stay.version,
            "club_url": self.club_url,
            "news": news,
            "flash": flash,
            "is_problem": isinstance(outcome, Problem),
            "is_verbatim": isinstance(outcome, Verbatim),
            "is_confirmation": isinstance(outcome, Confirmation),
        }
        return render(visit.settings.t, page, around | values)


Page: TypeAlias = Callable[[Call], Awaitable[web.StreamResponse]]
Route: TypeAlias = tuple[str, str, Page]
