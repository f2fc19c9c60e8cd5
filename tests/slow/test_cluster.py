"""Parsing and encoding on a real Ray cluster of two workers, all on loopback."""

import secrets
import socket
import sys
from copy import copy

import numpy as np
import pytest

from politigraph.core.cluster import Cluster
from politigraph.core.errors import ConflictError, InvalidInputError, UnavailableError
from politigraph.core.progress import silent
from politigraph.core.settings import Settings, load_settings
from politigraph.ingest import annotator
from politigraph.ingest.linking.lexicon import Lexicon
from politigraph.ingest.parser_model import parser_model
from politigraph.kg.articles import Article
from politigraph.kg.entities import Profile
from politigraph.models.text import vector_cache
from politigraph.models.text.vector_cache import encode_cached

from support import labelled_articles

pytestmark = pytest.mark.slow
ARTICLES = [Article(text=row["text"]) for row in labelled_articles(60)]
BATCHES = [(start, ARTICLES[start : start + 3]) for start in range(0, len(ARTICLES), 3)]
TEXTS = [text for article in ARTICLES for text in article.paragraphs]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


@pytest.fixture(scope="module")
def nodes():
    """A head that does no work itself, and its addresses."""
    with pytest.MonkeyPatch.context() as patch:
        # Ray reads these as it is imported. The second keeps it to loopback.
        patch.setenv("RAY_USAGE_STATS_ENABLED", "0")
        patch.setenv("RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER", "0")
        patch.setenv("RAY_AUTH_TOKEN", secrets.token_hex(32))
        # Otherwise the process that the head forks for a client sometimes dies in gRPC.
        patch.setenv("GRPC_ENABLE_FORK_SUPPORT", "0")
        from ray._private import node, ray_constants
        from ray.cluster_utils import Cluster as Nodes

        assert not ray_constants.ENABLE_RAY_CLUSTER
        # The head's dashboard asks the clouds' metadata addresses where it is, even with usage reports off.
        patch.setattr(node.Node, "start_api_server", lambda *_, **__: None)
        port, nodes = free_port(), Nodes()
        try:
            nodes.add_node(num_cpus=0, ray_client_server_port=port)
            nodes.client_address = f"ray://127.0.0.1:{port}"
            yield nodes
        finally:
            nodes.shutdown()


@pytest.fixture
def reader():
    blank = dict.fromkeys(Profile.model_fields, ()) | {"type": "person", "role": None}
    people = (
        Profile.model_construct(**blank | {"id": name, "name": name})
        for name in ("Bernie Sanders", "Ted Cruz")
    )
    return annotator.Annotator(parser_model(Settings()), Lexicon(people))


@pytest.fixture
def kill_a_worker(nodes):
    while len(nodes.worker_nodes) < 2:
        nodes.add_node(num_cpus=1)
    return lambda: nodes.remove_node(next(iter(nodes.worker_nodes)), allow_graceful=False)


def test_parsing_gives_the_same_findings_though_a_worker_dies(reader, nodes, kill_a_worker):
    found = []
    for pair in reader.in_parallel(BATCHES, Settings(ray_address=nodes.address)):
        found.append(pair)
        if len(found) == 5:
            kill_a_worker()
    assert found == [(start, reader.annotate(batch)) for start, batch in BATCHES]
    assert all(one.mentions and one.claims for _, findings in found for one in findings)


def test_encoding_gives_the_same_vectors_though_a_worker_dies(
    encoder, nodes, kill_a_worker, monkeypatch, tmp_path_factory
):
    def progress(stage, done, total):
        if done == 16:
            kill_a_worker()

    monkeypatch.setattr(vector_cache, "TEXTS_PER_COMMIT", 4)
    here = encode_cached(encoder, TEXTS, tmp_path_factory.mktemp("here"), silent)
    cluster = Cluster.at(nodes.address)
    there = encode_cached(encoder, TEXTS, tmp_path_factory.mktemp("there"), progress, cluster=cluster)
    assert len(nodes.worker_nodes) == 1
    assert np.linalg.norm(there - here) < 0.02 * np.linalg.norm(here - here.mean(0))

    other = copy(encoder)
    other.fingerprint = "another"
    with pytest.raises(ConflictError, match="not the same encoder"):
        encode_cached(other, TEXTS, tmp_path_factory.mktemp("other"), silent, cluster=cluster)
    cluster.disconnect()


def test_a_client_reaches_the_workers_and_another_parser_is_refused(
    reader, nodes, kill_a_worker, monkeypatch
):
    monkeypatch.setattr(annotator, "parser_versions", lambda _: "spacy 2")
    with pytest.raises(ConflictError, match=r"A Ray worker has .* this machine spacy 2"):
        list(reader.in_parallel(BATCHES, Settings(ray_address=nodes.client_address)))


def test_what_is_missing_is_named(monkeypatch):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        cluster = Cluster.at(f"127.0.0.1:{deaf.getsockname()[1]}")
        with pytest.raises(UnavailableError, match="No Ray cluster could be joined"):
            next(cluster.map(list, BATCHES))
        monkeypatch.setitem(sys.modules, "ray", None)
        with pytest.raises(UnavailableError, match=r"Install politigraph\[ray\]"):
            next(cluster.map(list, BATCHES))


@pytest.mark.parametrize("address", ["local", "auto", "head", "head:0", "head:70000", "http://head:8265"])
def test_only_a_host_and_port_is_an_address(address, monkeypatch):
    monkeypatch.setenv("POLITIGRAPH_RAY_ADDRESS", address)
    with pytest.raises(InvalidInputError, match="host:port"):
        load_settings()
