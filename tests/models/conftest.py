import pytest

from politigraph.core.progress import silent
from politigraph.core.settings import Settings
from politigraph.models.device import choose_device
from politigraph.models.perspective.judge import Judge
from politigraph.models.text.encoder import Encoders
from politigraph.models.trainer import train_on

from made_up import write_encoder


@pytest.fixture(scope="session")
def tiny_encoder(tmp_path_factory):
    return write_encoder(tmp_path_factory.mktemp("encoder"))


@pytest.fixture
def offline(tmp_path):
    """A home that no test starts a database for."""
    return Settings(home=tmp_path / "offline", device="cpu")


@pytest.fixture
def judge_of(offline):
    def load(run, device="cpu"):
        return Judge(run, offline.model_copy(update={"device": device}), Encoders(choose_device(device)))

    return load


@pytest.fixture
def fit(offline):
    def train(examples, options, device="cpu"):
        return train_on(examples, offline.model_copy(update={"device": device}), options, silent)

    return train
