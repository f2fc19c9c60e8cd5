"""Who may call what."""

import ipaddress
from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Any

from apiflask import APIBlueprint
from flask import request

from ..core.errors import UnauthorizedError
from .services import services
from .sessions import check_form, check_host, host_in, visitor

# For OpenAPI.
TOKEN_SCHEME = "token"
ALWAYS_OPEN = (
    "health",
    "index",
    "pages.static",
    "pages.start.sign_in_form",
    "pages.start.sign_in_with_token",
)

View = Callable[..., Any]


def caller() -> str:
    """The name of the request's token, or of whoever is signed in to the page that sent it."""
    scheme, _, secret = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() == "bearer" and (name := services().tokens.holder(secret.strip())):
        return name
    if not secret and (name := visitor()):
        check_form()
        return name
    problem = "That token is unknown or revoked." if secret else "This needs a token."
    raise UnauthorizedError(
        f"{problem} Make one with `politigraph token create NAME`; send `Authorization: Bearer TOKEN`."
    )


def needs_token(routes: APIBlueprint) -> Callable[[View], View]:
    """Put it above the route's `input`, so that the token is checked before the body is."""

    def decorate(view: View) -> View:
        @wraps(view)
        def guarded(*args: Any, **kwargs: Any) -> Any:
            caller()
            return view(*args, **kwargs)

        return routes.doc(security=TOKEN_SCHEME, responses=[401])(guarded)

    return decorate


def is_page() -> bool:
    return request.path in ("/ui", "/docs") or request.path.startswith("/ui/")


def guard_reads(listens_on_loopback: bool) -> None:
    """Reads are open only on this machine, under its own name, and not to other sites' pages.

    A web page can point its domain at 127.0.0.1, and a proxy can pass outsiders on. Neither hides that.
    """
    if is_page():
        check_host()
        check_form()
    proxied = "X-Forwarded-For" in request.headers or "Forwarded" in request.headers
    hosts = [f"//{request.host}", *filter(None, [request.origin])]
    is_local = listens_on_loopback and not proxied and all(is_loopback(host_in(host)) for host in hosts)
    if not is_local and request.endpoint not in ALWAYS_OPEN and not is_preflight():
        caller()


def is_preflight() -> bool:
    """A browser asks what it may send, and Flask answers without running the route."""
    return request.method == "OPTIONS" and request.blueprint == "reconciliation"


@lru_cache
def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
