"""What someone who arrives needs to know about who they are here."""

from string import digits

from rftg_tui.club.members.people import tidy
from rftg_tui.ssh.transport.session import Session


def namesake(session: Session) -> str | None:
    """Who holds the login name, for as long as this person goes by that name with a number."""
    wanted, name = tidy(session.login.name), session.person.nickname
    if name[-1:].isdigit() and wanted.casefold().startswith(name.rstrip(digits).casefold()):
        holder = session.club.people.named(wanted)
        if holder and holder.id != session.person.id:
            return holder.nickname
    return None


def greetings(session: Session) -> list[str]:
    """A guest's code, or why the nickname is not the login name."""
    arrival, name = session.arrival, session.person.nickname
    if other := namesake(session):
        return [session.t("ssh.namesake", name=name, other=other)]
    if not arrival.is_new:
        return []
    if arrival.unsaved:
        return [session.t("ssh.unsaved")]
    if arrival.guest_code:
        return [session.t("ssh.welcome_guest", name=name, code=arrival.guest_code)]
    return [] if name == session.login.name else [session.t("ssh.renamed", name=name)]
