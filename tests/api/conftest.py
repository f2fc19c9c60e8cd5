import pytest

from politigraph.api.app import create_app
from politigraph.api.services import Services


@pytest.fixture
def services(graph, settings):
    return Services.of(graph, settings)


@pytest.fixture
def client(services):
    return create_app(services, listens_on_loopback=True).test_client()


@pytest.fixture
def signed(services):
    return {"Authorization": f"Bearer {services.tokens.create('ana')}"}
