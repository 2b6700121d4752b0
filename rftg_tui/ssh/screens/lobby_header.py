"""The top of the lobby: the club's name, who you are, and what you should know today."""

from rftg_tui.club.overview import Overview
from rftg_tui.club.reports import rating_text
from rftg_tui.club.wording import league_line
from rftg_tui.ssh.greetings import namesake
from rftg_tui.ssh.screens.rows import change_span
from rftg_tui.ssh.transport.session import Session
from rftg_tui.text.catalogue import Translator
from rftg_tui.text.safe import printable
from rftg_tui.ui.render.rows import Row, Span, fit, spread, wrap


def club_name(t: Translator, session: Session) -> str:
    return printable(session.club.config.name) or t("club.default_name")


def _title(t: Translator, session: Session, overview: Overview, width: int) -> Row:
    name = club_name(t, session)
    if 4 * len(name) < width:
        name = " ".join(name.upper())
    me = [Span(f" {session.person.nickname}", "accent bold")]
    if rating := overview.rating:
        me += [Span(f"  {rating_text(rating)} ", "bold"), change_span(rating.change)]
    return spread([Span(name, "title")], me, width)


def _clipped(text: str, role: str, width: int, height: int) -> list[Row]:
    rows = wrap(text, width, role=role)
    rest = " ".join("".join(span.text for span in row).strip() for row in rows[height - 1 :])
    return [*rows[: height - 1], fit([Span(rest, role)], width)] if len(rows) > height else rows


def header_rows(
    t: Translator, session: Session, overview: Overview, width: int, roomy: bool
) -> list[Row]:
    club, height = session.club, 2 if roomy else 1
    rows = [_title(t, session, overview, width)]
    welcome = " ".join(map(printable, club.config.welcome.split("\n"))).strip()
    if welcome or not overview.league:
        rows += _clipped(welcome or t("ssh.lobby.welcome"), "dim", width, height)
    if overview.league:
        rows += _clipped(league_line(t, overview.league, club.now()), "dim", width, 1)
    if announcement := club.announcement:
        rows += _clipped(f"{t('ssh.chat.host')} {announcement}", "warn bold", width, 2)
    if code := session.arrival.guest_code:
        rows.append([Span(f"{t('ssh.lobby.guest_code')} ", "dim"), Span(code, "warn")])
    elif other := namesake(session):
        names = {"name": session.person.nickname, "other": other}
        rows += wrap(t("ssh.lobby.namesake", **names), width, role="warn")
    elif session.arrival.unsaved:
        rows += wrap(t("ssh.unsaved"), width, role="warn")
    return rows
