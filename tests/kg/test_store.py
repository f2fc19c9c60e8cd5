import socket

import pytest
from neo4j.exceptions import CypherSyntaxError
from pydantic import SecretStr

from politigraph.core.errors import NewerFormatError, UnavailableError
from politigraph.cypher import migrations
from politigraph.kg.counts import count
from politigraph.kg.store import migrate, open_store


@pytest.fixture
def set_version(graph):
    def set_to(version):
        graph.run("store/set", properties={"version": version})

    yield set_to
    set_to(len(migrations()))


def test_a_store_from_a_newer_release_is_refused_and_left_alone(settings, graph, set_version):
    set_version(99)
    with pytest.raises(NewerFormatError, match="Upgrade"), open_store(settings):
        pass
    assert graph.run("store/state")["version"] == 99


def test_migrations_can_be_repeated_and_a_failed_one_is_not_recorded(graph, set_version):
    set_version(0)
    with pytest.raises(CypherSyntaxError):
        migrate(graph, [*migrations(), ["RETURN 1"], ["not cypher"]])
    assert graph.run("store/state")["version"] == len(migrations()) + 1


def test_opening_again_neither_doubles_the_starter_graph_nor_undoes_an_edit(settings, graph):
    rename = "MATCH (state:Entity {id: 'texas'}) SET state.name = $name"
    before = count(graph)
    graph.rows(rename, name="Lone Star")
    try:
        with open_store(settings) as store:
            assert count(store.graph) == before
            assert store.graph.run("entities/exact", name="texas")[0]["name"] == "Lone Star"
    finally:
        graph.rows(rename, name="Texas")


def test_a_wrong_password_is_named(settings):
    wrong = settings.model_copy(update={"neo4j_password": SecretStr("not the password")})
    with pytest.raises(UnavailableError, match="refused the password"), open_store(wrong):
        pass


def test_a_server_that_is_down_is_named(settings):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        down = settings.model_copy(update={"neo4j_uri": f"bolt://127.0.0.1:{unused.getsockname()[1]}"})
        with pytest.raises(UnavailableError, match="not answering"), open_store(down):
            pass
