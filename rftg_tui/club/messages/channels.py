"""The ways by which the host lets notices go out. A player fills in only the address."""

import logging
import re
from dataclasses import dataclass
from typing import TYPE_CHECKING, Final, Literal, TypeAlias
from urllib.parse import quote, unquote

from rftg_tui.text.catalogue import Problem
from rftg_tui.text.safe import shown

if TYPE_CHECKING:
    from apprise import NotifyBase

Delivery: TypeAlias = Literal["sent", "failed", "refused"]
"""What has failed may work later. What is refused will not."""
PLACEHOLDER = "{address}"
_LABEL = r"[A-Za-z0-9](?:[A-Za-z0-9-]{0,61}[A-Za-z0-9])?"
ADDRESS_FORMS: Final = {
    "email": rf"[A-Za-z0-9_][A-Za-z0-9_.+-]{{0,63}}@(?:{_LABEL}\.){{1,8}}[A-Za-z]{{2,24}}",
    "name": r"-?[A-Za-z0-9][A-Za-z0-9_-]{0,63}",
    "number": r"[+-]?[0-9]{3,20}",
}
"""None of these can hold a URL, a list of addresses or an option."""
_SAMPLES = {
    "email": ("someone@example.org", "another@example.net"),
    "name": ("12345678", "87654321"),
    "number": ("12025550100", "12025550199"),
}
_FINAL_ANSWER = re.compile(r"error=(?!408|425|429)4\d\d\b|\(5\d\d, b['\"]")
"""HTTP's and SMTP's permanent refusals, which Apprise reports only in the words of its log."""
_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Channel:
    name: str
    url: str
    """For Apprise, with `{address}` where the player's address goes."""
    form: str
    about: str = ""
    """The host's words on what to enter."""

    def check(self) -> None:
        """Refuse a URL that, as Apprise reads it, would not send where the host has said."""
        try:
            import apprise  # noqa: F401
        except ImportError as error:
            raise Problem("cmd_serve.config.no_apprise") from error
        machine = re.split("[/?]", self.url.split("://", 1)[-1])[0]
        if PLACEHOLDER not in self.url or PLACEHOLDER in machine + self.url.split("://")[0]:
            raise Problem("cmd_serve.config.channel_url", name=self.name)
        one, other = _SAMPLES[self.form]
        service = self._service(one)
        if service is None:
            raise Problem("cmd_serve.config.channel_rejected", name=self.name)
        # Apprise's identifier holds all that decides a connection, and none of its recipients.
        varied = self._service(one, in_query=other)
        if not (varied and varied.url_identifier == service.url_identifier):
            raise Problem("cmd_serve.config.channel_url", name=self.name)
        host = machine.rpartition("@")[2].partition(":")[0]
        if not service.host and host not in str(service.url_identifier):
            raise Problem("cmd_serve.config.channel_elsewhere", name=self.name, host=shown(host))
        if not _reaches(service, one):
            raise Problem("cmd_serve.config.channel_unused", name=self.name)

    def check_address(self, address: str) -> None:
        self._service_for(address)

    def _service_for(self, address: str) -> "NotifyBase":
        if not re.fullmatch(ADDRESS_FORMS[self.form], address):
            form = Problem(f"club.notify.form.{self.form}")
            raise Problem("club.notify.bad_address", address=shown(address), form=form)
        service = self._service(address)
        if service is None or not _reaches(service, address) or self._has_dropped_it(service):
            raise Problem("club.notify.unusable_address", address=shown(address), name=self.name)
        return service

    def _has_dropped_it(self, service: "NotifyBase") -> bool:
        """Some services keep a recipient in their URL even though they will not send to it."""
        sample = self._service(_SAMPLES[self.form][0])
        return len(getattr(service, "targets", ())) < len(getattr(sample, "targets", ()))

    def _service(self, address: str, in_query: str | None = None) -> "NotifyBase | None":
        from apprise import Apprise

        path, mark, query = self.url.partition("?")
        path = path.replace(PLACEHOLDER, quote(address, safe=""))
        query = query.replace(PLACEHOLDER, quote(in_query or address, safe=""))
        return Apprise.instantiate(path + mark + query)

    def send(self, address: str, title: str, body: str) -> Delivery:
        """Blocks until the message is taken or refused, so it runs in a thread."""
        from apprise import Apprise, NotifyFormat

        try:
            sender = Apprise(self._service_for(address))
        except Problem:
            return "refused"
        # Only its debugging lines have a mail server's answer, and they may hold passwords.
        apprise_log = logging.getLogger("apprise")
        apprise_log.propagate = False
        apprise_log.setLevel(logging.DEBUG)
        result = sender.notify(body, title, body_format=NotifyFormat.TEXT, log_level=logging.DEBUG)
        if result:
            return "sent"
        entries = list(result.logs())
        for entry in entries:
            if entry.level in ("WARNING", "ERROR"):
                _log.warning("the channel %s says: %s", self.name, shown(entry.message, 200))
        is_final = any(_FINAL_ANSWER.search(entry.message) for entry in entries)
        return "refused" if is_final else "failed"


def _reaches(service: "NotifyBase", address: str) -> bool:
    """Apprise drops a recipient that it cannot use, and may then send to the account's owner."""
    url = service.url()  # type: ignore[no-untyped-call]
    understood = f"{unquote(url)} {getattr(service, 'targets', '')}"
    return address.lstrip("+").lower() in understood.lower()
