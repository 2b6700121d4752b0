"""The ways by which the host lets notices go out. A player fills in only the address."""

import re
from dataclasses import dataclass
from typing import Final
from urllib.parse import quote

from rftg_tui.text.catalogue import Problem
from rftg_tui.text.safe import shown

PLACEHOLDER = "{address}"
_LABEL = r"[A-Za-z0-9](?:[A-Za-z0-9-]{0,61}[A-Za-z0-9])?"
ADDRESS_FORMS: Final = {
    "email": rf"[A-Za-z0-9_][A-Za-z0-9_.+-]{{0,63}}@(?:{_LABEL}\.){{1,8}}[A-Za-z]{{2,24}}",
    "name": r"-?[A-Za-z0-9][A-Za-z0-9_-]{0,63}",
    "number": r"[+-]?[0-9]{3,20}",
}
"""None of these can hold a URL, a list of addresses or an option."""
_NAMES_THE_MACHINE = r"^[^/?]*(//[^/?]*)?\{address}|[?&](smtp|host|server|port)=[^&]*\{address}"
_SAMPLES = {"email": "someone@example.org", "name": "12345678", "number": "+12025550100"}


@dataclass(frozen=True)
class Channel:
    name: str
    url: str
    """For Apprise, with `{address}` where the player's address goes."""
    form: str
    about: str = ""
    """The host's words on what to enter."""

    def check(self) -> None:
        """Refuse a URL in which an address could choose the machine, or that Apprise rejects."""
        if PLACEHOLDER not in self.url or re.search(_NAMES_THE_MACHINE, self.url, re.IGNORECASE):
            raise Problem("cmd_serve.config.channel_url", name=self.name)
        try:
            from apprise import Apprise
        except ImportError as error:
            raise Problem("cmd_serve.config.no_apprise") from error
        if not Apprise().add(self._url_for(_SAMPLES[self.form])):
            raise Problem("cmd_serve.config.channel_rejected", name=self.name)

    def check_address(self, address: str) -> None:
        if not re.fullmatch(ADDRESS_FORMS[self.form], address):
            form = Problem(f"club.notify.form.{self.form}")
            raise Problem("club.notify.bad_address", address=shown(address), form=form)

    def _url_for(self, address: str) -> str:
        return self.url.replace(PLACEHOLDER, quote(address, safe=""))

    def send(self, address: str, title: str, body: str) -> bool:
        """Blocks until the message is taken or refused, so it runs in a thread."""
        from apprise import Apprise, NotifyFormat

        self.check_address(address)
        sender = Apprise()
        if not sender.add(self._url_for(address)):
            return False
        return bool(sender.notify(body, title, body_format=NotifyFormat.TEXT))
