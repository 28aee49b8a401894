"""The SSH server: logins, limits, and the journals that it follows."""

import asyncio
import errno
import hmac
import socket
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NamedTuple

import asyncssh

from gmdash.core.refusal import Refusal
from gmdash.core.text import _
from gmdash.share.access import Access, load_access
from gmdash.share.address import Invitation, Serving, Status
from gmdash.share.audience import Audience
from gmdash.share.viewer import Viewer
from gmdash.storage.journal import Journal

POLL_SECONDS = 0.03


class Limits(NamedTuple):
    viewers: int = 64
    #: Connections that are logging in, or that have logged in and watch nothing. The oldest gives way.
    idle_connections: int = 128
    login_seconds: float = 60
    wrong_password_seconds: float = 1
    keepalive_seconds: float = 15


class Gate(asyncssh.SSHServer):
    """One connection. Whatever is not allowed here, such as forwarding, asyncssh refuses."""

    def __init__(self, access: Access, audience: Audience, limits: Limits, gates: dict["Gate", None]) -> None:
        self._access, self._audience, self._limits, self._gates = access, audience, limits, gates
        # A key is offered before its signature is checked. So the GM is whoever logs in having shown
        # nothing acceptable but GM keys, whichever of them did it.
        self._shown_roles: set[str] = set()
        self._sessions = 0

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._connection = conn
        idle = [gate for gate in self._gates if not gate._sessions]
        if len(idle) >= self._limits.idle_connections:
            del self._gates[idle[0]]
            idle[0]._connection.abort()
        self._gates[self] = None

    def connection_lost(self, exc: Exception | None) -> None:
        self._gates.pop(self, None)

    def public_key_auth_supported(self) -> bool:
        return bool(self._access.keys or self._access.gm_keys)

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        address = self._connection.get_extra_info("peername")[0]
        for role, listed in (("gm", self._access.gm_keys), ("player", self._access.keys)):
            if listed and listed.validate(key, address, address) is not None:
                self._shown_roles.add(role)
                return True
        return False

    def password_auth_supported(self) -> bool:
        return True

    def kbdint_auth_supported(self) -> bool:
        return False

    async def validate_password(self, username: str, password: str) -> bool:
        # The pause is owed even if the client does not wait for the answer before its next try.
        loop = asyncio.get_running_loop()
        await asyncio.sleep(self._not_before - loop.time())
        if hmac.compare_digest(password.encode(), self._access.password.encode()):
            self._shown_roles.add("player")
            return True
        self._not_before = loop.time() + self._limits.wrong_password_seconds
        await asyncio.sleep(self._limits.wrong_password_seconds)
        return False

    _not_before = 0.0

    def session_requested(self) -> Viewer | bool:
        if self._sessions > self._limits.viewers:
            return False
        self._sessions += 1
        return Viewer(self._audience, is_gm=self._shown_roles == {"gm"}, on_close=self._session_closed)

    def _session_closed(self) -> None:
        self._sessions -= 1


async def serve(
    journals: Sequence[Journal],
    serving: Serving,
    report: Callable[[Status], None],
    wake: asyncio.Event | None = None,
    limits: Limits = Limits(),  # noqa: B008
) -> None:
    """Serve until cancelled. Setting `wake` has the journals read at once, rather than at the next poll."""
    access, wake = load_access(serving.keys, serving.gm_keys), wake or asyncio.Event()
    audience = Audience(journals, limits.viewers, lambda count: report(Status(invitation, count)))
    gates: dict[Gate, None] = {}
    listener = await _listen(serving, access, limits, lambda: Gate(access, audience, limits, gates))
    host = socket.gethostname() if serving.host in ("", "0.0.0.0", "::") else serving.host
    command = f"ssh -p {listener.get_port()} {_('player')}@{host}"
    invitation = Invitation(command, access.password, access.host_key.get_fingerprint())
    report(Status(invitation))
    try:
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(POLL_SECONDS):
                    await wake.wait()
            wake.clear()
            audience.catch_up()
    finally:
        listener.close()
        await audience.dismiss()
        for gate in list(gates):
            gate._connection.close()


async def _listen(
    serving: Serving, access: Access, limits: Limits, gate: Callable[[], Gate]
) -> asyncssh.SSHAcceptor:
    try:
        return await asyncssh.listen(
            serving.host,
            serving.port,
            server_factory=gate,
            server_host_keys=[access.host_key],
            login_timeout=limits.login_seconds,
            max_auth_tries=20,  # An agent offers every key that it holds.
            keepalive_interval=limits.keepalive_seconds,
            keepalive_count_max=4,
            line_editor=False,
            agent_forwarding=False,
            x11_forwarding=False,
            gss_host=None,
            errors="replace",
        )
    except (OSError, UnicodeError) as error:
        place = f"{serving.host}:{serving.port}"
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise Refusal(_("{place} is already in use; choose another with --port", place=place)) from None
        raise Refusal(_("cannot listen on {place}; check --host and --port", place=place)) from None
