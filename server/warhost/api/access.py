"""Who may reach a shard, and with what."""

import ipaddress
import secrets
from collections.abc import Collection
from dataclasses import dataclass
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send

FORWARDING = ("forwarded", "x-forwarded", "x-real-ip", "via", "cf-connecting-ip", "true-client-ip")


def _as_address(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(host)
    except ValueError:
        return None


def is_loopback(host: str) -> bool:
    return address.is_loopback if (address := _as_address(host)) else host == "localhost"


def _hostname(url: str) -> str:
    try:
        return urlsplit(url).hostname or ""
    except ValueError:
        return ""


def _host_of(headers: Headers) -> str:
    return _hostname(f"//{headers.get('host', '')}")


def bearer_of(headers: Headers) -> str:
    scheme, _, token = headers.get("authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""


def _matches(token: str, wanted: str) -> bool:
    return secrets.compare_digest(token.encode(), wanted.encode()) and bool(token)


@dataclass(frozen=True)
class Access:
    admin_token: str
    bound_to: str
    allowed_hosts: Collection[str] = ()
    guests: str = "local"  # or "anyone" or "none"
    read_token: str = ""
    backend_token: str = ""

    def is_admin(self, token: str) -> bool:
        return _matches(token, self.admin_token)

    def may_read_figures(self, token: str) -> bool:
        return _matches(token, self.read_token) or self.is_admin(token)

    def is_backend(self, token: str) -> bool:
        return _matches(token, self.backend_token) or self.is_admin(token)

    def trusts_as_local(self, headers: Headers) -> bool:
        """Whether a request is surely from this machine, and not passed on by a proxy on it."""
        origins = map(_hostname, headers.getlist("origin"))
        return (
            self.guests != "none"
            and all(map(is_loopback, [self.bound_to, _host_of(headers), *origins]))
            and not any(name.startswith(FORWARDING) for name in headers)
        )

    def admits_guest(self, headers: Headers) -> bool:
        return self.guests == "anyone" or self.trusts_as_local(headers)

    def objection(self, headers: Headers) -> str | None:
        """Why a request must be turned away, if a web page could have tricked a browser into it."""
        host = _host_of(headers)
        # A page can point its own name at this server, and so look like one of ours.
        is_particular = is_loopback(self.bound_to) or self.allowed_hosts
        if is_particular and not (self._is_trusted(host) or _as_address(host)):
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
