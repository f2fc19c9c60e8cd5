"""Commands that run the service and let people into it."""

import shlex
import signal
import sys
from contextlib import ExitStack, suppress
from threading import Event
from typing import TYPE_CHECKING, Annotated

import typer

from .output import say, table
from .workspace import analyst

if TYPE_CHECKING:
    from ..api.server import Server
    from ..api.tokens import Tokens

token = typer.Typer(no_args_is_help=True, help="Manage the tokens that allow writes.")


def serve(
    host: Annotated[
        str, typer.Option(help="On anything but loopback, reads need a token too.")
    ] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 8000,
    worker: Annotated[bool, typer.Option(help="Run training jobs here too.")] = True,
) -> None:
    """Start Neo4j, the pages, the API and the worker, and print their addresses."""
    from ..api.server import start_server
    from ..core.progress import terminal_progress
    from ..core.settings import load_settings

    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt), ExitStack() as running:
        with terminal_progress() as progress:
            server = running.enter_context(
                start_server(settings := load_settings(), host, port, worker, progress)
            )
        say(_welcome(server, _sign_in_link(server.url, analyst(settings))))
        server.run()


def _sign_in_link(url: str, name: str) -> str:
    return f"{url.rstrip('/')}/ui/sign-in?code={_tokens().create(name, 'link')}"


def _welcome(server: Server, sign_in_link: str) -> str:
    lines = [
        f"Workbench      {sign_in_link}",
        "               That link signs you in, once, within the hour.",
        f"API            {server.url}/docs",
    ]
    if lease := server.store.lease:
        password_file = shlex.quote(str(lease.instance.password_file))
        lines += [
            f"Neo4j Browser  {lease.browser_url}",
            f"               Sign in as neo4j, with the password from: cat {password_file}",
        ]
    else:
        lines += [f"Neo4j          {server.store.graph.uri} (your own; sign in to its Browser as usual)"]
    needs = "A program that edits needs" if server.is_private else "Every program needs"
    lines += [f"Token          {needs} one: {shlex.quote(sys.argv[0])} token create NAME"]
    return "\n  ".join([f"Politigraph is running at {server.url} (Ctrl-C stops it).", *lines])


def worker(
    check: Annotated[bool, typer.Option("--check", help="Only see whether one is running.")] = False,
) -> None:
    """Run training jobs for a server on the same home that was started with --no-worker."""
    from ..api.worker import require_worker, work
    from ..core.settings import load_settings

    if check:
        require_worker(load_settings())
        return
    stopping = Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda *_: stopping.set())
    work(load_settings(), stopping)


@token.command()
def create(
    name: Annotated[str, typer.Argument(help="Whose it is. It signs their changes and jobs.")],
) -> None:
    """Print a new token. It cannot be shown again."""
    print(_tokens().create(name))


@token.command()
def link(
    name: Annotated[str, typer.Argument(help="Whose it is. It signs their changes and jobs.")],
    url: Annotated[str, typer.Option(help="Where they reach the server.")] = "http://127.0.0.1:8000",
) -> None:
    """Print a link that signs a browser in, once, within the hour."""
    print(_sign_in_link(url, name))


@token.command("list")
def list_tokens() -> None:
    """Show the tokens' names."""
    table(
        ["NAME", "USE", "CREATED"],
        ([token.name, token.use, f"{token.created:%Y-%m-%d}"] for token in _tokens().all()),
    )


@token.command()
def revoke(name: str) -> None:
    """End every token and session with this name, at once."""
    _tokens().revoke(name)


def _tokens() -> Tokens:
    from ..api.tokens import Tokens
    from ..core.settings import load_settings

    return Tokens(load_settings())
