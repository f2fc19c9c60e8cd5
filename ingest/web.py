"""Fetching a URL that a user or a feed gave: within limits, and never from a private address unless
allowed.
"""

import asyncio
import socket
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from importlib.metadata import version
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address
from urllib.request import getproxies

import httpx

from ..core.errors import InvalidInputError
from ..core.settings import Settings

MAX_BYTES = 10_000_000
MAX_REDIRECTS = 5
# These carry an IPv4 address in their last 32 bits.
_EMBEDDING = tuple(map(IPv6Network, ("::ffff:0:0/96", "::/96", "64:ff9b::/96")))


def user_agent() -> str:
    # Wikimedia and many news sites refuse clients that do not name themselves.
    return f"Politigraph/{version('politigraph')} (political knowledge graph)"


def system_resolver(host: str) -> list[str]:
    return [str(found[4][0]) for found in socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)]


@dataclass(frozen=True)
class Page:
    url: str
    media_type: str
    content: bytes
    # Where the server named the encoding.
    text: str | None


@dataclass(frozen=True)
class Web:
    allowed: Sequence[IPv4Network | IPv6Network] = ()
    trusted_hosts: frozenset[str | None] = frozenset()
    deadline: float = 20
    resolver: Callable[[str], list[str]] = system_resolver

    @classmethod
    def of(cls, settings: Settings) -> Web:
        return cls(settings.fetch_networks)

    def trusting(self, host: str | None) -> Web:
        return replace(self, trusted_hosts=self.trusted_hosts | {host})

    def get(self, url: str) -> Page:
        # Not asyncio.run, which would wait past the deadline for a name server that does not answer.
        loop = asyncio.new_event_loop()
        try:
            return loop.run_until_complete(asyncio.wait_for(self._follow(url), self.deadline))
        except TimeoutError:
            raise InvalidInputError(f"it was not fetched within {self.deadline:g} seconds") from None
        except (
            httpx.HTTPError,
            httpx.InvalidURL,
            OSError,
            UnicodeError,
            OverflowError,
            ExceptionGroup,
        ) as error:
            raise InvalidInputError(
                f"it could not be fetched ({str(error) or type(error).__name__})"
            ) from None
        finally:
            loop.run_until_complete(loop.shutdown_asyncgens())
            loop.close()

    def check(self, url: str) -> None:
        """Whether it may be fetched, without fetching it."""
        try:
            self.checked_addresses(httpx.URL(url))
        except (httpx.InvalidURL, OSError, UnicodeError) as error:
            raise InvalidInputError.from_fields({"url": f"its host could not be found ({error})"}) from None

    def checked_addresses(self, url: httpx.URL) -> list[str]:
        if url.scheme not in ("http", "https") or not url.host:
            raise InvalidInputError("only http and https addresses can be fetched")
        addresses = self.resolver(url.raw_host.decode())
        if url.host not in self.trusted_hosts and not all(
            self._is_allowed(ip_address(found)) for found in addresses
        ):
            raise InvalidInputError(
                f"{url.host} is a loopback, private or link-local address, which is not fetched unless the "
                "operator lists its network in POLITIGRAPH_FETCH_NETWORKS"
            )
        return addresses

    def _is_allowed(self, address: IPv4Address | IPv6Address) -> bool:
        if any(address in network for network in self.allowed):
            return True
        if isinstance(address, IPv6Address):
            if any(address in network for network in _EMBEDDING):
                return self._is_allowed(IPv4Address(int(address) & 0xFFFFFFFF))
            if address.sixtofour or address.teredo or address.is_site_local:
                return False
        return address.is_global and not (address.is_multicast or address.is_reserved)

    async def _follow(self, address: str) -> Page:
        url = httpx.URL(address)
        for _ in range(MAX_REDIRECTS + 1):
            addresses = await asyncio.to_thread(self.checked_addresses, url)
            async with httpx.AsyncClient(timeout=None) as client:
                response = await _send(client, url, addresses)
                if not response.has_redirect_location:
                    return await _read(response, url)
            url = url.join(response.headers["Location"])
        raise InvalidInputError(f"it redirects more than {MAX_REDIRECTS} times")


async def _send(client: httpx.AsyncClient, url: httpx.URL, addresses: list[str]) -> httpx.Response:
    """To an address that was checked, so that the name cannot turn private in between.

    A proxy needs the name.
    """
    headers = {"Host": url.netloc.decode(), "User-Agent": user_agent(), "Accept-Encoding": "gzip"}
    hosts = [url.host] if url.scheme in getproxies() else list(dict.fromkeys(addresses))
    for host in hosts:
        request = client.build_request(
            "GET",
            url.copy_with(host=host),
            headers=headers,
            extensions={"sni_hostname": url.raw_host.decode()},
        )
        try:
            return await client.send(request, stream=True)
        except httpx.ConnectError:
            if host == hosts[-1]:
                raise
    raise OSError("the name has no address")


async def _read(response: httpx.Response, url: httpx.URL) -> Page:
    if response.status_code != httpx.codes.OK:
        raise InvalidInputError(f"the server answered {response.status_code}")
    stated = response.headers.get("Content-Length", "")
    content, too_large = bytearray(), InvalidInputError(f"it is over {MAX_BYTES // 10**6} MB")
    if stated.isdecimal() and int(stated) > MAX_BYTES:
        raise too_large
    if response.headers.get("Content-Encoding", "gzip").lower() not in ("gzip", "identity"):
        # Layers of compression would multiply what one small chunk unpacks to.
        raise InvalidInputError("the server used a compression that was not asked for")
    async for chunk in response.aiter_bytes():
        content += chunk
        if len(content) > MAX_BYTES:
            raise too_large
    text = content.decode(response.encoding or "utf-8", "replace") if response.charset_encoding else None
    return Page(
        str(url),
        response.headers.get("Content-Type", "").partition(";")[0].strip().lower(),
        bytes(content),
        text,
    )
