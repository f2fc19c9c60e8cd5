"""Creators' profiles, and the articles around an article's creators and topic."""

from collections.abc import Iterable, Sequence
from typing import Annotated

from pydantic import Field, StringConstraints

from ...core.names import name_key
from ...core.records import Name, Record
from ..graph import Graph, Runner, Transaction
from ..subgraphs import Subgraph, read_subgraphs

MOST_TEXTS = 200
Post = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=5000)]
Posts = Annotated[list[Post], Field(max_length=MOST_TEXTS)]


class Profile(Record):
    description: Post | None = None
    posts: Posts | None = None
    followers: Posts | None = Field(default=None, description="Their descriptions.")
    followees: Posts | None = Field(default=None, description="Their descriptions.")

    def texts(self, attribute: str) -> list[str]:
        value = getattr(self, attribute)
        return [value] if isinstance(value, str) else value or []


class NamedProfile(Profile):
    name: Name


class ProfilesStored(Record):
    profiles: int
    with_articles: int = Field(description="How many of them have written a stored article.")


def store_profiles(graph: Graph, profiles: Sequence[NamedProfile]) -> ProfilesStored:
    """An attribute that a profile lacks stays as it is. A name takes the spelling that bylines gave it."""

    def write(transaction: Transaction) -> ProfilesStored:
        stored = transaction.run("creators/names")
        spellings = {name_key(name): name for name in stored} | {name: name for name in stored}
        rows = [
            profile.model_dump(exclude_none=True)
            | {"name": spellings.get(profile.name) or spellings.get(name_key(profile.name), profile.name)}
            for profile in profiles
        ]
        return ProfilesStored(
            profiles=len(rows), with_articles=transaction.run("creators/write", profiles=rows)
        )

    return graph.exclusively(write)


def read_profiles(graph: Runner, subgraphs: Iterable[Subgraph]) -> dict[str, Profile]:
    names = sorted({name for subgraph in subgraphs for name in subgraph.creators})
    return {
        name: Profile.model_construct(**fields)
        for name, fields in graph.run("creators/profiles", names=names)
    }


def read_neighbourhood(
    graph: Runner, subgraphs: Sequence[Subgraph], hops: int, fanout: int
) -> list[Subgraph]:
    """One hop leads from an article, through its creators and topic, to their other articles."""
    found: dict[str, Subgraph] = {}
    for _ in range(hops):
        ids = graph.run(
            "creators/neighbours",
            creators=list({name for subgraph in subgraphs for name in subgraph.creators}),
            topics=list({subgraph.topic for subgraph in subgraphs if subgraph.topic}),
            fanout=fanout,
        )
        new = read_subgraphs(graph, [id for id in ids if id not in found])
        found, subgraphs = found | new, list(new.values())
    return list(found.values())
