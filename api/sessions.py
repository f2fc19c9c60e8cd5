"""A browser's session, and the checks that keep other sites from using it."""

import hashlib
import ipaddress
import secrets
from urllib.parse import urlsplit

from flask import Response, request

from ..core.errors import ForbiddenError
from ..core.records import digest
from .services import services
from .tokens import LIFETIMES

CSRF_HEADER = "X-CSRF-Token"


def visitor() -> str | None:
    """Who is signed in, if anyone."""
    return services().tokens.holder(secret, "session") if (secret := _secret()) and _is_own_host() else None


def sign_in(response: Response, name: str) -> None:
    services().tokens.spend(_secret(), "session")
    response.set_cookie(
        _cookie(),
        services().tokens.create(name, "session"),
        max_age=LIFETIMES["session"],
        httponly=True,
        samesite="Lax",
        secure=request.headers.get("X-Forwarded-Proto") == "https",
    )


def sign_out(response: Response) -> None:
    services().tokens.spend(_secret(), "session")
    response.delete_cookie(_cookie())


def csrf_token() -> str:
    """Without a session it is no secret, but no other site can make a browser send any such header."""
    return hashlib.sha256(f"csrf {_secret()}".encode(errors="replace")).hexdigest()


def check_form() -> None:
    if request.method in ("GET", "HEAD", "OPTIONS"):
        return
    given, origin = request.headers.get(CSRF_HEADER, ""), request.origin
    is_own_origin = (
        origin is None or origin.partition("://")[2] == request.host or _is_listed(host_in(origin))
    )
    if not (is_own_origin and secrets.compare_digest(given.encode(), csrf_token().encode())):
        raise ForbiddenError(
            "This did not come from a current Politigraph page. Reload the page and try again."
        )


def check_host() -> None:
    if not _is_own_host():
        raise ForbiddenError(
            f"The pages are not served under the name {host_in(f'//{request.host}')[:100]!r}. If that is "
            "this server's name, put it in POLITIGRAPH_HOSTS."
        )


def host_in(url: str) -> str:
    try:
        return urlsplit(url).hostname or ""
    except ValueError:
        return ""


def _is_own_host() -> bool:
    """Another site can point its name at this server. It cannot do that with an address."""
    host = host_in(f"//{request.host}")
    try:
        return bool(ipaddress.ip_address(host))
    except ValueError:
        return host == "localhost" or _is_listed(host)


def _is_listed(host: str) -> bool:
    return host in (host_in(name if "//" in name else f"//{name}") for name in services().settings.hosts)


def _cookie() -> str:
    # Browsers share cookies among a host's ports, and several homes can run at once.
    return f"politigraph-{digest(services().settings.home)[:8]}"


def _secret() -> str:
    return request.cookies.get(_cookie(), "")
