import io
import json
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest

from politigraph.core.errors import ConflictError, InvalidInputError, NewerFormatError, UnavailableError
from politigraph.kg.backup import restore_backup, write_backup
from politigraph.kg.counts import count
from politigraph.kg.editing import edits
from politigraph.kg.editing.apply import apply_batch
from politigraph.kg.importing.starter import import_starter
from politigraph.kg.store import open_store
from politigraph.models.runs import Run, Runs

from desk import SEED, Desk
from support import ARTICLE, store


def backed_up(graph, settings):
    file = io.BytesIO()
    write_backup(graph, settings, file)
    return file


def emptied(graph):
    graph.rows("MATCH (n:!Store) DETACH DELETE n")
    graph.rows("MATCH (store:Store) SET store = store {.name, .version}")


def test_the_graph_its_articles_and_the_runs_go_to_another_server(graph, settings, blank, blank_settings):
    store(graph, [ARTICLE | {"date": "2020-02-03", "label": "left"}], "mine")
    run = Run.new(
        model="embeddings",
        task="embeddings",
        options={},
        details={},
        metrics={"mrr": 0.5},
        curves={},
        data_hash="",
        change=0,
    )
    Runs(settings).add(run, lambda folder: (folder / "weights").write_bytes(b"\0\1"))
    Runs(settings).activate(run.id)
    # A new home that has been started once has the starter graph, and nothing to lose.
    import_starter(blank, "Politigraph")
    restore_backup(blank, blank_settings, backed_up(graph, settings))
    assert (Desk(blank).everything(), count(blank)) == (Desk(graph).everything(), count(graph))
    assert Runs(blank_settings).all() == Runs(settings).all()
    assert (Runs(blank_settings).folder_of(run.id) / "weights").read_bytes() == b"\0\1"
    assert Desk(blank).profile("ted cruz").id == "ted-cruz"


def test_the_history_and_the_analysts_verdicts_go_too(desk, blank_settings):
    whole = desk.everything()
    retraction = desk.retract("Ada Vale", "from")
    changes, file = desk.history(), backed_up(desk.graph, blank_settings)
    emptied(desk.graph)
    restore_backup(desk.graph, blank_settings, file)
    assert desk.history() == changes
    assert desk.load(SEED, dataset="seed").counts["withheld"] == 1
    assert desk.undo(retraction).change == retraction.change + 1
    assert desk.everything() == whole


def test_a_backup_taken_during_edits_holds_each_whole_or_not_at_all(desk, blank_settings):
    def add(number):
        name = f"Member {number}"
        steps = [
            edits.AddEntity(name=name, type="person"),
            edits.AddTriple(head=name, relation="from", tail="Ohio"),
        ]
        apply_batch(desk.graph, edits.Batch(edits=steps), "ana")

    with ThreadPoolExecutor(2) as pool:
        adding = [pool.submit(add, number) for number in range(30)]
        adding[5].result()
        file = backed_up(desk.graph, blank_settings)
    emptied(desk.graph)
    counts = restore_backup(desk.graph, blank_settings, file).counts
    assert counts == count(desk.graph)
    assert counts.entities - 6 == counts.facts - 5 == len(desk.history()) - 1 > 0


def test_a_restore_never_overwrites_work(desk, blank_settings):
    file, before = backed_up(desk.graph, blank_settings), desk.everything()
    with pytest.raises(ConflictError, match="nothing was changed"):
        restore_backup(desk.graph, blank_settings, file)
    assert desk.everything() == before


def test_a_damaged_or_newer_backup_is_refused(blank, blank_settings):
    whole = backed_up(blank, blank_settings).getvalue()
    with pytest.raises(InvalidInputError, match="not a whole"):
        restore_backup(blank, blank_settings, io.BytesIO(whole[:-30]))
    newer = io.BytesIO()
    with zipfile.ZipFile(newer, "w") as archive:
        archive.writestr("manifest.json", json.dumps({"format": 99}))
    with pytest.raises(NewerFormatError):
        restore_backup(blank, blank_settings, newer)


def test_an_interrupted_restore_blocks_the_store_until_it_is_run_again(desk, blank_settings):
    file, before = backed_up(desk.graph, blank_settings), desk.everything()
    emptied(desk.graph)

    def interrupt(stage, done, total):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        restore_backup(desk.graph, blank_settings, file, interrupt)
    with pytest.raises(UnavailableError, match="restore"), open_store(blank_settings):
        pass
    with pytest.raises(UnavailableError, match="restore"):
        desk.person("Cy Reed")
    restore_backup(desk.graph, blank_settings, file)
    assert desk.everything() == before
