import json
import re
import subprocess
import sys

import pytest

from politigraph.api.library import connect, load_pyg
from politigraph.core.errors import InvalidInputError
from politigraph.core.settings import Settings

from support import ROOT, labelled_articles, run, store


def test_a_query_becomes_hetero_data_with_id_maps_and_cannot_write(settings):
    with connect(settings) as politigraph:
        data = politigraph.to_pyg(
            "MATCH (:Entity {id: $id})-[fact:FROM|AFFILIATED_TO]->() RETURN fact", id="ted-cruz"
        )
        for query, cause in (
            ("CREATE (n:Topic) RETURN n", "refused"),
            ("RETURN 1", "no nodes"),
            ("oops", "refused"),
        ):
            with pytest.raises(InvalidInputError, match=cause):
                politigraph.to_pyg(query)
    assert data.validate()
    assert (data["person"].index_of, data["state"].ids) == ({"ted-cruz": 0}, ["texas"])
    assert data["person", "from", "state"].edge_index.tolist() == [[0], [0]]
    assert data["person"].x.abs().sum() > 0


@pytest.mark.slow
def test_an_exported_set_trains_with_no_database_and_the_docs_examples_run(graph, settings, tmp_path):
    store(graph, labelled_articles(20), "mine")
    path = tmp_path / "training-set.zip"
    assert run(settings, "export", "pyg", "--corpus", "mine", "--output", path).returncode == 0
    data = load_pyg(path)
    assert (data["article"].labels, data["article"].y.sum(), data["paragraph"].num_nodes) == (
        ["left", "right"],
        10,
        40,
    )

    elsewhere = Settings(home=tmp_path / "elsewhere")
    trained = run(elsewhere, "train", "perspective", "--data", path, "--members", "words,actors", "--json")
    assert json.loads(trained.stdout)["details"]["labels"] == {"left": 10, "right": 10}
    assert not (elsewhere.home / "neo4j").exists()
    path.with_name("cut.zip").write_bytes(path.read_bytes()[:-100])
    assert "not a whole training set" in run(elsewhere, "train", "embeddings", "--data", "cut.zip").stderr

    examples = re.findall(r"```python\n(.*?)```", (ROOT / "docs" / "python.md").read_text(), re.S)
    assert len(examples) == 3
    ran = subprocess.run(
        [sys.executable, "-c", "\n".join(examples)],
        env=settings.environment(),
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    assert (ran.returncode, ran.stderr) == (0, "")
    assert "confident" in ran.stdout
