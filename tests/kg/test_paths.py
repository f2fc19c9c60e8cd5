import pytest

from politigraph.kg.paths import PathQuery, shortest_paths

from desk import HEADER


@pytest.fixture
def paths(desk):
    desk.load(HEADER + "Cy Dunn,from,Ohio,,,x\nCy Dunn,from,Utah,,,x\nDi Eng,member_of,Senate,,,x\n")

    def find(start, to, **query):
        found = shortest_paths(desk.graph, start, PathQuery(to=to, **query)).paths
        return [[hop.entity.name for hop in path] for path in found]

    return find


def test_the_shortest_path_is_found_and_a_hub_is_gone_round(paths):
    assert paths("Ada Vale", "Bo Marsh") == [["Senate", "Bo Marsh"]]
    assert paths("Ada Vale", "Bo Marsh", hub=2) == [["Ohio", "Cy Dunn", "Utah", "Bo Marsh"]]
    assert paths("Ada Vale", "Di Eng", hub=2) == []


def test_a_hub_can_be_an_end(paths):
    assert paths("Ada Vale", "Senate", hub=1) == [["Senate"]]


def test_a_date_leaves_out_what_did_not_hold(paths):
    assert paths("Ada Vale", "Bo Marsh", at="2020-01-01") == [["Ohio", "Cy Dunn", "Utah", "Bo Marsh"]]
