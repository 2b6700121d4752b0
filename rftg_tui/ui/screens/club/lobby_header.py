"""The top of the lobby: the club's name, who you are, and what you should know today."""

from rftg_tui.session.club_views import LobbyView
from rftg_tui.session.visit import Visit
from rftg_tui.session.wording import club_name, league_line, rating_text
from rftg_tui.text.catalogue import Translator
from rftg_tui.text.times import when
from rftg_tui.ui.render.rows import Row, Span, fit, spread, wrap
from rftg_tui.ui.screens.club.rows import change_span


def _title(t: Translator, own_name: str, lobby: LobbyView, width: int) -> Row:
    name = club_name(t, lobby.about)
    if 4 * len(name) < width:
        name = " ".join(name.upper())
    me = [Span(f" {own_name}", "accent bold")]
    if rating := lobby.rating:
        me += [Span(f"  {rating_text(rating)} ", "bold"), change_span(rating.change)]
    return spread([Span(name, "title")], me, width)


def _clipped(text: str, role: str, width: int, height: int) -> list[Row]:
    rows = wrap(text, width, role=role)
    rest = " ".join("".join(span.text for span in row).strip() for row in rows[height - 1 :])
    return [*rows[: height - 1], fit([Span(rest, role)], width)] if len(rows) > height else rows


def header_rows(
    t: Translator, visit: Visit, lobby: LobbyView, width: int, roomy: bool
) -> list[Row]:
    about = lobby.about
    own_name = visit.view.me().name
    rows = [_title(t, own_name, lobby, width)]
    welcome = " ".join(about.welcome).strip()
    if welcome or not about.league:
        rows += _clipped(welcome or t("visit.lobby.welcome"), "dim", width, 2 if roomy else 1)
    if about.league:
        rows += _clipped(league_line(t, about.league, about.now), "dim", width, 1)
    if about.announcement:
        rows += _clipped(t("club.said.host", text=about.announcement), "warn bold", width, 2)
    if about.is_paused:
        rows += _clipped(t("club.paused"), "warn", width, 1)
    elif lobby.holiday_ends:
        rows += _clipped(t("visit.holiday.until", until=when(lobby.holiday_ends)), "warn", width, 1)
    if visit.guest_code:
        rows.append(
            [Span(f"{t('visit.lobby.guest_code')} ", "dim"), Span(visit.guest_code, "warn")]
        )
    elif other := visit.namesake():
        rows += wrap(t("visit.lobby.namesake", name=own_name, other=other), width, role="warn")
    elif visit.is_unsaved:
        rows += wrap(t("visit.unsaved"), width, role="warn")
    return rows
