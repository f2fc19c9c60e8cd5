"""Who may call what."""

import ipaddress
from collections.abc import Callable
from functools import wraps
from typing import Any
from urllib.parse import urlsplit

from apiflask import APIBlueprint
from flask import request

from ..core.errors import UnauthorizedError
from .services import services

# For OpenAPI.
TOKEN_SCHEME = "token"

View = Callable[..., Any]


def caller() -> str:
    """The name of the request's token."""
    scheme, _, secret = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() == "bearer" and (name := services().tokens.holder(secret.strip())):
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


def guard_reads(listens_on_loopback: bool) -> None:
    """Reads are open only on this machine, and under its own name.

    A web page can point its domain at 127.0.0.1, and a proxy can pass outsiders on. Neither hides that.
    """
    proxied = "X-Forwarded-For" in request.headers or "Forwarded" in request.headers
    is_local = (
        listens_on_loopback and not proxied and is_loopback(urlsplit(f"//{request.host}").hostname or "")
    )
    if not is_local and request.path != "/health":
        caller()


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
