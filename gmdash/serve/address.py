"""Where to serve, and how to join. Kept apart from the server, which takes long to import."""

from typing import Any

from msgspec import Struct

from gmdash.core.display.panels import Chart
from gmdash.core.text.message import Text, Value, _


class Serving(Struct, frozen=True):
    host: str = "127.0.0.1"
    port: int = 2222
    keys: str | None = None
    gm_keys: str | None = None

    @classmethod
    def given(cls, options: dict[str, Any]) -> "Serving":
        return cls(**{name: value for name, value in options.items() if value is not None})


class Invitation(Struct, frozen=True):
    command: str
    password: str
    fingerprint: str


class Status(Struct, frozen=True):
    invitation: Invitation | None = None
    viewers: int = 0
    #: Why there is no server.
    error: Text | None = None

    def charts(self) -> list[Chart]:
        rows: list[tuple[Value, Value]] = [(_("not serving"), self.error)] if self.error else []
        invitation = self.invitation
        if invitation:
            rows = [
                (_("Players type"), invitation.command),
                (_("Password"), invitation.password),
                (_("Host key"), invitation.fingerprint),
            ]
        return [Chart(_("Watching over SSH"), rows)] if rows else []
