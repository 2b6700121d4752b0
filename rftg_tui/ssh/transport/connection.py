"""One SSH connection: whether it may log in, and whether it may stay."""

import asyncio
import logging
from contextlib import suppress
from ipaddress import ip_address
from typing import Any, Protocol, cast

import asyncssh
from asyncssh.kex import get_default_kex_algs
from asyncssh.public_key import SSHOpenSSHCertificate, decode_ssh_certificate, decode_ssh_public_key

from rftg_tui.club.limits import Allowance
from rftg_tui.ssh.transport.authorized_keys import AuthorizedKeys
from rftg_tui.ssh.transport.login import Login
from rftg_tui.ssh.transport.session import Session, SessionServer
from rftg_tui.text.catalogue import Problem, Translator

KEY_EXCHANGES = sorted(
    (name.decode() for name in get_default_kex_algs() if not name.startswith(b"gss-")),
    key=lambda name: name != "curve25519-sha256",
)
"""Dropbear guesses that this one comes first, and asyncssh mishandles a wrong guess. The client's
order decides, so the others still get a post-quantum method."""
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


def _decoded(data: bytes) -> asyncssh.SSHKey | SSHOpenSSHCertificate | None:
    with suppress(ValueError):
        return decode_ssh_public_key(data)
    with suppress(ValueError):
        certificate = decode_ssh_certificate(data)
        return certificate if isinstance(certificate, SSHOpenSSHCertificate) else None
    return None


class ConnectionServer(SessionServer, Protocol):
    """What a connection needs of the server."""

    t: Translator
    authorized_keys: AuthorizedKeys | None
    connections: set["Connection"]


class Connection(asyncssh.SSHServer):
    """asyncssh refuses every kind of forwarding that is not allowed here, and none is."""

    login: Login

    def __init__(self, server: ConnectionServer) -> None:
        self.server = server
        self.sessions: list[Session] = []
        self._key_attempts = 0
        self._timer: asyncio.TimerHandle | None = None
        rate = server.limits.input_rate * _BYTES_A_KEY
        self._incoming = Allowance(rate, max(_LEAST_BURST, 4 * rate))
        self._before_session = 0
        self._dismissed = self._flooded = False

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._conn = conn
        peer = ip_address(conn.get_extra_info("peername")[0].partition("%")[0])
        address = str(getattr(peer, "ipv4_mapped", None) or peer)
        self.login = Login(self.server.club, address)
        # asyncssh neither meters what comes in nor shows what the socket has yet to send.
        self._transport: asyncio.Transport = cast(Any, conn)._transport
        self._deliver = conn.data_received
        cast(Any, conn).data_received = self._received
        # Nor does it show the certificate that it is asked about.
        self._verify = conn.validate_public_key
        cast(Any, conn).validate_public_key = self._check_key
        connections, limits = self.server.connections, self.server.limits
        neighbours = sum(other.login.origin == self.login.origin for other in connections)
        if neighbours >= limits.per_address + _SPARE_CONNECTIONS:
            self._hang_up_in(0, Problem("ssh.refused.per_address", n=limits.per_address))
        elif len(connections) >= 2 * limits.sessions + _SPARE_CONNECTIONS:
            self._hang_up_in(0, Problem("ssh.refused.sessions", n=limits.sessions))
        else:
            connections.add(self)
            self.await_session()

    def connection_lost(self, exc: Exception | None) -> None:
        self.server.connections.discard(self)
        self._cancel_timer()
        self._dismissed = True
        del cast(Any, self._conn).data_received, cast(Any, self._conn).validate_public_key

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
        _log.info("%s is disconnected: %s", self.login.address, why.key)
        self._conn.disconnect(asyncssh.DISC_BY_APPLICATION, why.describe(self.server.t))

    def dismiss(self, why: Problem) -> None:
        """Tell each session why, and hang up once that has had time to arrive."""
        if not self._dismissed:
            self._dismissed = True
            self._hang_up_in(_FAREWELL_SECONDS if self.sessions else 0, why)
            for session in list(self.sessions):
                session.end(why)

    def session_closed(self, session: Session) -> None:
        self.sessions.remove(session)
        self.await_session()

    def await_session(self) -> None:
        """A connection with no session running has the login time to start one."""
        if self._dismissed:
            return
        if any(session.admitted for session in self.sessions):
            self._cancel_timer()
        elif not self._timer:
            seconds = self.server.limits.login_time
            self._hang_up_in(seconds, Problem("ssh.refused.login_time", seconds=seconds))

    def begin_auth(self, username: str) -> bool:
        if self.server.authorized_keys:
            self._conn.send_auth_banner(self.server.t("ssh.private") + "\r\n")
        return True

    def public_key_auth_supported(self) -> bool:
        return True

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        """asyncssh asks this about a key that no line of `authorized_keys` has admitted."""
        return self.server.authorized_keys is None

    async def _check_key(self, username: str, data: bytes, signed: bytes, signature: bytes) -> bool:
        """Asked of every key or certificate offered, at first without a signature."""
        self._key_attempts += 1
        if self._key_attempts > _MAX_KEY_ATTEMPTS:
            self.dismiss(Problem("ssh.refused.flood"))
        if (offered := _decoded(data)) is None:
            return False
        if keys := self.server.authorized_keys:
            if (grant := keys.grant(offered, username, self.login.address)) is None:
                return False
            self._conn.set_authorized_keys(grant)
        valid = await self._verify(username, data, signed, signature)
        if valid and signed:
            key = offered.key if isinstance(offered, SSHOpenSSHCertificate) else offered
            self.login.fingerprint = key.get_fingerprint()
        return valid

    def kbdint_auth_supported(self) -> bool:
        """Guests come in this way. If `none` let them in, no client would offer its key."""
        return self.server.authorized_keys is None

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> bool:
        return self.kbdint_auth_supported()

    def auth_completed(self) -> None:
        self.login.name = self._conn.get_extra_info("username")

    def session_requested(self) -> Any:
        if len(self.sessions) >= _MAX_CHANNELS:
            reason = self.server.t("ssh.refused.channels", n=_MAX_CHANNELS)
            raise asyncssh.ChannelOpenError(asyncssh.OPEN_RESOURCE_SHORTAGE, reason)
        self.sessions.append(Session(self.server, self))
        return self.sessions[-1]
