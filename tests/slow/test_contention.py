"""Two `serve` on one home, and many clients at the same entities through both."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from faults import Site, processes_on

from politigraph.core.settings import Settings

from desk import SEED
from support import eventually

pytestmark = pytest.mark.slow
CLIENTS, ROUNDS = 16, 2


@pytest.fixture(scope="module")
def pair(tmp_path_factory):
    """They start at the same moment, on an empty home."""
    settings = Settings(home=tmp_path_factory.mktemp("pair"), starter_graph=False, neo4j_linger=0)
    with Site(settings) as one, Site(settings) as other, ThreadPoolExecutor() as pool:
        list(pool.map(Site.start_api, (one, other)))
        one.http.post("/imports/triples", content=SEED).raise_for_status()
        yield one, other
    eventually(lambda: not processes_on(settings))


def test_sixteen_clients_at_the_same_entities_lose_no_update_and_all_are_in_the_history(pair):
    http = pair[0].http
    tally = http.post(
        "/triples", json={"head": "Bo Marsh", "relation": "from", "tail": "Ohio", "source": "0"}
    )
    address = tally.headers["Location"]

    def add_one(http):
        while True:
            seen = http.get(address).raise_for_status()
            more = {"source": str(int(seen.json()["source"]) + 1)}
            answer = http.patch(address, json=more, headers={"If-Match": seen.headers["ETag"]})
            if answer.status_code != 412:
                return answer

    def edit(client):
        http = pair[client % 2].http
        answers = [http.post("/triples", json={"head": "Ada Vale", "relation": "from", "tail": "Utah"})]
        for round in range(ROUNDS):
            answers += [
                add_one(http),
                http.patch("/entities/bo-marsh", json={"add_aliases": [f"Bo {client}-{round}"]}),
            ]
        return answers

    with ThreadPoolExecutor(CLIENTS) as pool:
        answers = [answer for found in pool.map(edit, range(CLIENTS)) for answer in found]
    assert sorted(answer.status_code for answer in answers) == [200] * (len(answers) - 1) + [201]
    assert http.get(address).json()["source"] == str(CLIENTS * ROUNDS)
    assert len(http.get("/entities/bo-marsh").json()["aliases"]) == CLIENTS * ROUNDS

    since = int(tally.headers["Change-Id"])
    changes = [change for change in http.get("/history?limit=200").json()["changes"] if change["id"] > since]
    acknowledged = [int(answer.headers["Change-Id"]) for answer in answers if "Change-Id" in answer.headers]
    assert sorted(acknowledged, reverse=True) == [change["id"] for change in changes]
    steps = [step for change in changes[::-1] for step in change["steps"] if step["id"] == tally.json()["id"]]
    assert [(step["before"]["source"], step["after"]["source"]) for step in steps] == [
        (str(number), str(number + 1)) for number in range(CLIENTS * ROUNDS)
    ]


def test_two_servers_share_one_neo4j_and_one_queue_and_either_can_take_over(pair):
    (neo4j,) = [process for process in processes_on(pair[0].settings) if process.name() == "java"]
    job_id = pair[0].train()
    (training,) = eventually(
        lambda: [process for process in processes_on(pair[0].settings) if job_id in process.cmdline()]
    )
    working, standing_by = pair if training.ppid() == pair[0].api.pid else pair[::-1]
    working.api.kill()
    assert "start the job again" in standing_by.served.job_when(job_id, "failed")["error"]
    job = standing_by.served.job_when(standing_by.train(), "succeeded", "failed")
    assert standing_by.runs() == [job["run"], "starter"]
    assert standing_by.neo4j.process() == neo4j
