"""Settings, read once from `POLITIGRAPH_*` variables at an entry point and passed down."""

import os
import re
from pathlib import Path
from typing import Annotated, Self

import platformdirs
from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    IPvAnyNetwork,
    SecretStr,
    ValidationError,
    model_validator,
)
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from .errors import InvalidInputError

PREFIX = "POLITIGRAPH_"
Folder = Annotated[Path, AfterValidator(lambda path: path.expanduser().resolve())]


def _split(value: object) -> object:
    return value.replace(",", " ").split() if isinstance(value, str) else value


def _host_and_port(address: str) -> str:
    """Given any other word, such as `local`, Ray might start a cluster of its own."""
    found = re.fullmatch(r"(?:ray://)?(?:[\w.-]+|\[[\da-fA-F:]+\]):(\d{1,5})", address, re.ASCII)
    if not found or not 0 < int(found[1]) < 2**16:
        raise ValueError("Give it as host:port or ray://host:port.")
    return address


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix=PREFIX, env_ignore_empty=True, frozen=True)

    home: Folder = Field(default_factory=lambda: platformdirs.user_data_path("politigraph"))
    cache: Folder = Field(default_factory=lambda: platformdirs.user_cache_path("politigraph"))
    neo4j_uri: str | None = None
    neo4j_user: str = "neo4j"
    neo4j_password: SecretStr | None = None
    neo4j_heap: str = Field(default="2g", pattern=r"^\d+[mMgG]$")
    neo4j_linger: float = Field(default=30, ge=0)
    maven_url: str | None = None
    source_mirror: str | None = None
    fetch_networks: Annotated[tuple[IPvAnyNetwork, ...], NoDecode, BeforeValidator(_split)] = ()
    hosts: Annotated[tuple[str, ...], NoDecode, BeforeValidator(_split)] = ()
    workers: int | None = Field(default=None, ge=1, le=256)
    ray_address: Annotated[str, AfterValidator(_host_and_port)] | None = None
    analyst: str | None = Field(default=None, max_length=100)
    starter_graph: bool = True
    device: str = Field(default="auto", pattern=r"^(auto|cpu|cuda(:\d+)?)$")

    @model_validator(mode="after")
    def _own_server_has_password(self) -> Self:
        if self.neo4j_uri and self.neo4j_password is None:
            raise ValueError(f"{PREFIX}NEO4J_URI is set, so set {PREFIX}NEO4J_PASSWORD too.")
        return self

    def folder(self, name: str) -> Path:
        """A folder of the home, made on first use and closed to other accounts."""
        path = self.home / name
        self.home.mkdir(mode=0o700, parents=True, exist_ok=True)
        path.mkdir(mode=0o700, exist_ok=True)
        return path

    def environment(self) -> dict[str, str]:
        """For a child process that should have these same settings."""
        values = self.model_dump(exclude_none=True)
        values |= {name: ",".join(map(str, values[name])) for name in ("fetch_networks", "hosts")}
        if self.neo4j_password:
            values["neo4j_password"] = self.neo4j_password.get_secret_value()
        return os.environ | {f"{PREFIX}{name.upper()}": str(value) for name, value in values.items()}


def load_settings() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        problem = error.errors()[0]
        variable = "".join(f"{PREFIX}{str(name).upper()}: " for name in problem["loc"])
        raise InvalidInputError(variable + problem["msg"].removeprefix("Value error, ")) from None
