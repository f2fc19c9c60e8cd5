import pytest

from politigraph.kg.server.instance import Instance

from support import do_the_main_job


@pytest.mark.slow
def test_an_empty_home_serves_analyses_and_retrains_then_stops_its_neo4j(private_settings):
    do_the_main_job(private_settings)
    assert Instance(private_settings.home / "neo4j").process() is None
