"""Who may reach a shard, and with what."""

import ipaddress
import secrets
from collections.abc import Collection
from dataclasses import dataclass
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _hostname(url: str) -> str:
    try:
        return urlsplit(url).hostname or ""
    except ValueError:
        return ""


@dataclass(frozen=True)
class Access:
    admin_token: str
    bound_to: str
    allowed_hosts: Collection[str] = ()

    def is_admin(self, token: str) -> bool:
        return secrets.compare_digest(token.encode(), self.admin_token.encode())

    def objection(self, headers: Headers) -> str | None:
        """Why a request must be turned away, if a web page could have tricked a browser into it."""
        host = _hostname(f"//{headers.get('host', '')}")
        # A page can point its own name at 127.0.0.1, and so look like one of ours.
        if is_loopback(self.bound_to) and not self._is_trusted(host):
            return "This shard does not answer to that host name. Start it with --allow-host NAME."
        if (
            "origin" in headers
            and (origin := _hostname(headers["origin"])) != host
            and not self._is_trusted(origin)
        ):
            return (
                "This shard does not serve pages from that origin. Start it with --allow-host NAME."
            )
        return None

    def _is_trusted(self, host: str) -> bool:
        return is_loopback(host) or host in map(str.lower, self.allowed_hosts)


class Gatekeeper:
    """Checks Host and Origin on requests and on websockets, which CORS leaves unguarded."""

    def __init__(self, app: ASGIApp, access: Access) -> None:
        self._app, self._access = app, access

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        objection = scope["type"] != "lifespan" and self._access.objection(Headers(scope=scope))
        await (PlainTextResponse(objection, 403) if objection else self._app)(scope, receive, send)
