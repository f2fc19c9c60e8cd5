import os

import pytest
import torch

from politigraph.core.settings import Settings
from politigraph.kg.store import open_store
from politigraph.models.options import PerspectiveOptions
from politigraph.models.text.encoder import TextEncoder

from desk import SEED, Desk

# Tests must never reach the developer's own home or server. Downloads may be shared.
for name in list(os.environ):
    if name.startswith("POLITIGRAPH_") and name not in ("POLITIGRAPH_CACHE", "POLITIGRAPH_MAVEN_URL"):
        del os.environ[name]


@pytest.fixture(scope="session")
def shared_store(tmp_path_factory):
    """One real Neo4j with the starter graph, for the whole run."""
    with open_store(Settings(home=tmp_path_factory.mktemp("shared")), linger=False) as store:
        store.graph.run("store/set", properties={"had_samples": True})
        yield store


@pytest.fixture
def graph(shared_store):
    """Afterwards the articles go, and so does every entity or fact that a test marked `test: true`."""
    yield shared_store.graph
    shared_store.graph.rows(
        "MATCH (n) WHERE n.test OR n:Article|Paragraph|Tuple|Corpus|Label|Outlet|Topic|Creator|Feed"
        "|Proposal|Prediction|Embedding DETACH DELETE n"
    )
    shared_store.graph.rows("MATCH ()-[fact {test: true}]->() DELETE fact")


@pytest.fixture
def settings(tmp_path, shared_store, graph):
    """A fresh home that uses the shared Neo4j as a server of the user's own."""
    return Settings(
        home=tmp_path / "home", neo4j_uri=graph.uri, neo4j_password=shared_store.lease.instance.password
    )


@pytest.fixture(scope="session")
def blank_store(tmp_path_factory):
    with open_store(
        Settings(home=tmp_path_factory.mktemp("blank"), starter_graph=False), linger=False
    ) as store:
        yield store


@pytest.fixture
def blank(blank_store):
    """A second real Neo4j, emptied for each test that changes the graph."""
    graph = blank_store.graph
    graph.rows("MATCH (n:!Store) DETACH DELETE n")
    graph.rows("MATCH (store:Store) SET store = store {.name, .version, starter: 'none'}")
    graph.read_schema()
    return graph


@pytest.fixture
def blank_settings(tmp_path, blank_store, blank):
    password = blank_store.lease.instance.password
    return Settings(home=tmp_path / "blank home", neo4j_uri=blank.uri, neo4j_password=password, analyst="ana")


@pytest.fixture
def desk(blank):
    """A few invented politicians, and an analyst's tools."""
    desk = Desk(blank)
    desk.load(SEED, dataset="seed")
    return desk


@pytest.fixture
def private_settings(tmp_path):
    """An empty home, which starts a Neo4j for itself."""
    return Settings(home=tmp_path / "a home", neo4j_linger=0)


@pytest.fixture(scope="session")
def encoder():
    return TextEncoder(PerspectiveOptions().encoder, torch.device("cpu"))
