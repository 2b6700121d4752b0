"""One SSH connection: whether it may log in, and whether it may stay."""

import asyncio
import logging
from collections.abc import Mapping, Sequence
from contextlib import suppress
from ipaddress import ip_address
from typing import Any, Protocol, cast

import asyncssh
from asyncssh.public_key import SSHOpenSSHCertificate

from rftg_tui.club.club import Club
from rftg_tui.club.host.limits import Allowance, Limits
from rftg_tui.club.members.bans import origin_of
from rftg_tui.session.caller import Caller
from rftg_tui.ssh.transport.authorized_keys import AuthorizedKeys, for_login
from rftg_tui.ssh.transport.channel import SshChannel
from rftg_tui.ssh.transport.key_options import KeyLine
from rftg_tui.text.catalogue import Problem, Translator
from rftg_tui.text.safe import shown

_SPARE_CONNECTIONS = 10
"""Past the limits on sessions, this many may still log in to be told why they are refused."""
_MAX_CHANNELS = 10
_MAX_KEY_ATTEMPTS = 60
_BYTES_A_KEY = 512
"""Generous: a key takes about 50 bytes on the wire, and a moving mouse sends more."""
_LEAST_BURST = 64 * 1024
_MAX_BEFORE_SESSION = 128 * 1024
_FAREWELL_SECONDS = 2
_log = logging.getLogger(__name__)


class _ListedKeys(asyncssh.SSHAuthorizedKeys):
    """Lets a private club's own reading of `authorized_keys` answer asyncssh's questions.

    asyncssh goes on to check the signature, and enforces the options that are returned.
    """

    def __init__(self, connection: "Connection") -> None:
        super().__init__()
        self._connection = connection

    def validate(
        self,
        key: asyncssh.SSHKey,
        client_host: str,
        client_addr: str,
        cert_principals: Sequence[str] | None = None,
        ca: bool = False,
    ) -> Mapping[str, object] | None:
        return self._connection.options_for(key, is_authority=ca)


class ConnectionServer(Protocol):
    """What a connection needs of the server."""

    t: Translator
    club: Club
    authorized_keys: AuthorizedKeys | None
    connections: set["Connection"]
    limits: Limits

    def run_session(self, connection: "Connection", channel: SshChannel, command: str) -> None: ...


class Connection(asyncssh.SSHServer):
    """asyncssh refuses every kind of forwarding that is not allowed here, and none is."""

    caller: Caller
    origin: str
    """The address, or for IPv6 its network."""

    def __init__(self, server: ConnectionServer) -> None:
        self.server = server
        self.channels: list[SshChannel] = []
        self._key_attempts = 0
        self._offered_key: asyncssh.SSHKey | None = None
        """The last one, which is nobody's identity until the login succeeds with it."""
        self._certificate: SSHOpenSSHCertificate | None = None
        self._timer: asyncio.TimerHandle | None = None
        rate = server.limits.input_rate * _BYTES_A_KEY
        self._incoming = Allowance(rate, max(_LEAST_BURST, 4 * rate))
        self._before_session = 0
        self._dismissed = False
        self._flooded = False

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._conn = conn
        peer = ip_address(conn.get_extra_info("peername")[0].partition("%")[0])
        address = str(getattr(peer, "ipv4_mapped", None) or peer)
        self.caller = Caller(address)
        self.origin = origin_of(address)
        self._tap_private_parts(conn)
        connections = self.server.connections
        limits = self.server.limits
        neighbours = sum(other.origin == self.origin for other in connections)
        if neighbours >= limits.per_address + _SPARE_CONNECTIONS:
            self._hang_up_in(0, Problem("ssh.refused.per_address", n=limits.per_address))
        elif len(connections) >= 2 * limits.sessions + _SPARE_CONNECTIONS:
            self._hang_up_in(0, Problem("ssh.refused.sessions", n=limits.sessions))
        else:
            connections.add(self)
            self.await_session()

    def _tap_private_parts(self, conn: Any) -> None:
        """What asyncssh has no public way to. These hold `pyproject.toml` to one minor version."""
        # It neither meters what comes in nor shows what the socket has yet to send.
        self._transport: asyncio.Transport = conn._transport
        self._deliver = conn.data_received
        conn.data_received = self._received
        # It shows a certificate's authority, but not the certificate.
        self._validate_certificate = conn._validate_openssh_certificate
        conn._validate_openssh_certificate = self._certificate_offered

    def connection_lost(self, exc: Exception | None) -> None:
        self.server.connections.discard(self)
        self._cancel_timer()
        self._dismissed = True
        del cast(Any, self._conn).data_received
        del cast(Any, self._conn)._validate_openssh_certificate
        if isinstance(exc, asyncssh.Error | OSError):
            _log.info("the connection from %s broke: %s", self.caller.address, shown(exc, 200))
        elif exc:
            _log.error("the connection from %s failed", self.caller.address, exc_info=exc)

    @property
    def unsent(self) -> int:
        return self._transport.get_write_buffer_size()

    def _received(self, data: bytes) -> None:
        if self._flooded:
            return
        self._before_session = self._before_session + len(data) if self._timer else 0
        if self._incoming.take(len(data)) and self._before_session < _MAX_BEFORE_SESSION:
            self._deliver(data)
        else:
            self._flooded = True
            self.dismiss(Problem("ssh.refused.flood"))

    def excuse(self, size: int) -> None:
        """Do not count these bytes towards a flood."""
        self._incoming.take(-size)

    def _cancel_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None

    def _hang_up_in(self, seconds: float, why: Problem) -> None:
        self._cancel_timer()
        self._timer = asyncio.get_running_loop().call_later(seconds, self.hang_up, why)

    def hang_up(self, why: Problem) -> None:
        _log.info("%s is disconnected: %s", self.caller.address, why.key)
        self._conn.disconnect(asyncssh.DISC_BY_APPLICATION, why.describe(self.server.t))

    def dismiss(self, why: Problem) -> None:
        """Tell each session why, and hang up once that has had time to arrive."""
        if not self._dismissed:
            self._dismissed = True
            self._hang_up_in(_FAREWELL_SECONDS if self.channels else 0, why)
            for channel in list(self.channels):
                channel.end(why)

    def channel_started(self, channel: SshChannel, command: str) -> None:
        self.server.run_session(self, channel, command)

    def channel_closed(self, channel: SshChannel) -> None:
        self.channels.remove(channel)
        self.await_session()

    def await_session(self) -> None:
        """A connection with no session running has the login time to start one."""
        if self._dismissed:
            return
        if any(channel.admitted for channel in self.channels):
            self._cancel_timer()
        elif not self._timer:
            seconds = self.server.limits.login_time
            self._hang_up_in(seconds, Problem("ssh.refused.login_time", seconds=seconds))

    def begin_auth(self, username: str) -> bool:
        self.caller.name = username
        if self.server.authorized_keys:
            self._conn.send_auth_banner(self.server.t("ssh.private") + "\r\n")
            self._conn.set_authorized_keys(_ListedKeys(self))
        return True

    def public_key_auth_supported(self) -> bool:
        return True

    def _note_offer(self, key: asyncssh.SSHKey) -> None:
        self._offered_key = key
        self._key_attempts += 1
        if self._key_attempts > _MAX_KEY_ATTEMPTS:
            self.dismiss(Problem("ssh.refused.flood"))

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        """In a private club this is asked only about a key that `options_for` has refused."""
        if self.server.authorized_keys:
            return False
        self._note_offer(key)
        return True

    async def _certificate_offered(
        self, username: str, certificate: SSHOpenSSHCertificate
    ) -> object:
        self._note_offer(certificate.key)
        self._certificate = certificate
        return await self._validate_certificate(username, for_login(certificate, username))

    def options_for(self, key: asyncssh.SSHKey, is_authority: bool) -> Mapping[str, object] | None:
        """On what terms a private club admits a key, or the certificate that this key signed."""
        if not is_authority:
            self._note_offer(key)
        offered = self._certificate if is_authority else key
        listed = self.server.authorized_keys
        if not (offered and listed):
            return None
        line = listed.admitting(offered, self.caller.name, self.caller.address)
        self.caller.by_code = False
        if line:
            return line.enforced_options
        with suppress(Problem):
            if not is_authority and (options := self._options_for_unlisted(key, listed)):
                return options
        _log.info("%s is not admitted with the key %s", self.caller.address, key.get_fingerprint())
        return None

    def _options_for_unlisted(
        self, key: asyncssh.SSHKey, listed: AuthorizedKeys
    ) -> Mapping[str, object] | None:
        """A linked device comes in on the terms of its owner's listed key, and only with that."""
        caller = self.caller
        club = self.server.club
        fingerprint = key.get_fingerprint()
        if line := listed.sponsoring(club.keys.sponsors(fingerprint), caller.address):
            return line.enforced_options
        usual = KeyLine(key).enforced_options
        if club.entrance.has_invited(fingerprint):
            return usual
        caller.by_code = club.entrance.takes_code(caller.name, fingerprint)
        return usual if caller.by_code else None

    def kbdint_auth_supported(self) -> bool:
        """Guests come in this way. If `none` let them in, no client would offer its key."""
        if self.server.authorized_keys is None:
            return True
        with suppress(Problem):
            return self.server.club.entrance.takes_code(self.caller.name, None)
        return False

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> bool:
        # A key that was offered but never signed for must not become this guest's identity.
        self._offered_key = None
        self.caller.by_code = self.server.authorized_keys is not None
        return self.kbdint_auth_supported()

    def auth_completed(self) -> None:
        if self._offered_key:
            self.caller.fingerprint = self._offered_key.get_fingerprint()

    def session_requested(self) -> Any:
        if len(self.channels) >= _MAX_CHANNELS:
            _log.info("%s is refused another channel", self.caller.address)
            reason = self.server.t("ssh.refused.channels", n=_MAX_CHANNELS)
            raise asyncssh.ChannelOpenError(asyncssh.OPEN_RESOURCE_SHORTAGE, reason)
        self.channels.append(SshChannel(self, self.server.limits))
        return self.channels[-1]
