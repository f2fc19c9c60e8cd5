"""The tokens that allow writes. Only their hashes are kept."""

import hashlib
import json
import secrets
from datetime import UTC, datetime, timedelta
from typing import Literal

from filelock import FileLock

from ..core.errors import NotFoundError
from ..core.files import read_versioned, write_atomically
from ..core.records import Name, Record
from ..core.settings import Settings

FORMAT = 1
# A program sends the first kind with each call. A link is exchanged, once, for a browser's session.
Use = Literal["api", "link", "session"]
LIFETIMES: dict[Use, timedelta] = {"link": timedelta(hours=1), "session": timedelta(days=30)}


class Token(Record):
    name: Name
    sha256: str
    created: datetime
    use: Use = "api"

    @property
    def is_live(self) -> bool:
        return self.use not in LIFETIMES or datetime.now(UTC) < self.created + LIFETIMES[self.use]


class Tokens:
    def __init__(self, settings: Settings) -> None:
        self._file = settings.folder("access") / "tokens.json"
        self._lock = FileLock(self._file.with_suffix(".lock"))

    def all(self) -> list[Token]:
        stored = read_versioned(self._file, FORMAT)["tokens"] if self._file.exists() else []
        return [token for fields in stored if (token := Token(**fields)).is_live]

    def create(self, name: str, use: Use = "api") -> str:
        secret = f"pg_{secrets.token_urlsafe(32)}"
        token = Token.parse({"name": name, "sha256": _hash(secret), "created": datetime.now(UTC), "use": use})
        with self._lock:
            self._write([*self.all(), token])
        return secret

    def revoke(self, name: str) -> None:
        """Every token, link and session with this name."""
        with self._lock:
            tokens = self.all()
            if all(token.name != name for token in tokens):
                raise NotFoundError(
                    f"No token is called {name!r}. `politigraph token list` shows their names."
                )
            self._write([token for token in tokens if token.name != name])

    def holder(self, secret: str, use: Use = "api") -> str | None:
        matching = (token for token in self.all() if secrets.compare_digest(token.sha256, _hash(secret)))
        return next((token.name for token in matching if token.use == use), None)

    def spend(self, secret: str, use: Use) -> str | None:
        """End it, and give its holder."""
        with self._lock:
            if name := self.holder(secret, use):
                self._write([token for token in self.all() if token.sha256 != _hash(secret)])
        return name

    def _write(self, tokens: list[Token]) -> None:
        content = {"format": FORMAT, "tokens": [token.model_dump(mode="json") for token in tokens]}
        write_atomically(self._file, json.dumps(content, indent=2))


def _hash(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
