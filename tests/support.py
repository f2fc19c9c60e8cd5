"""What tests share: invented articles, and the product run as a user runs it."""

import json
import random
import re
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

import httpx

from politigraph.core.settings import Settings
from politigraph.ingest.articles.intake import Intake, IntakeOptions
from politigraph.ingest.inputs import InputFile
from politigraph.ingest.pipeline import Destination, annotator_for, ingest
from politigraph.ingest.web import Web
from politigraph.kg.articles import Article

ROOT = Path(__file__).parent.parent
COMMAND = Path(sys.executable).with_name("politigraph")

ARTICLE = {
    "title": "Senate weighs a border bill",
    "text": "Sen. Ted Cruz of Texas pressed the Senate on Tuesday to take up his border bill before recess.\n"
    "Democrats said that the plan would split families, and Cruz replied that the law must be enforced.",
}

PARAGRAPHS = [
    "Sen. Ted Cruz of Texas signed a letter on Tuesday that urged the Senate to pass the harbour "
    "bill this month.",
    "The bill would deepen twelve ports over ten years, and would be paid for by a fee on each "
    "container landed.",
    "Opponents said that the fee would fall on shoppers, and that the ports had not shown that they "
    "needed the work.",
]
PAGE = f"""<!DOCTYPE html><html><head><title>Senate passes the harbour bill | The Example Post</title>
<meta property="og:site_name" content="The Example Post"><link rel="canonical" href="https://post.example/harbour">
<meta name="author" content="By Ann Lee and Bo Ray">
<meta property="article:published_time" content="2024-03-05T10:00Z">
</head><body><nav><a href="/">Home</a></nav><article><h1>Senate passes the harbour bill</h1>
<p>{PARAGRAPHS[0]}</p>
<figure><figcaption>A crane at the harbour, seen at dawn.</figcaption></figure><p>{PARAGRAPHS[1]}</p>
<p><a href="/app">CLICK HERE TO GET THE APP</a></p><p>{PARAGRAPHS[2]}</p></article></body></html>"""

_SIDES = {
    "left": ("Bernie Sanders", ["unions", "fair wages", "climate justice", "universal health care"]),
    "right": ("Ted Cruz", ["tax cuts", "gun rights", "border security", "religious liberty"]),
}


def labelled_articles(count=40):
    """Two sides that any working model can tell apart, from ten publishers that each keep to one."""
    chance = random.Random(0)
    for number in range(count):
        label = ("left", "right")[number % 2]
        speaker, causes = _SIDES[label]
        one, two, three = chance.sample(causes, 3)
        yield {
            "id": f"a{number}",
            "title": f"The case for {one}",
            "text": f"{speaker} spoke for {one} and {two} at a rally on day {number} of the tour.\n"
            f"The crowd cheered when the senator promised {three} for every family in the country.",
            "outlet": f"Paper {number % 10}",
            "label": label,
        }


def json_lines(rows):
    return "".join(json.dumps(row) + "\n" for row in rows)


def read(*sources, **options):
    return list(
        Intake(Web(), IntakeOptions(**options)).read(
            [s if isinstance(s, InputFile) else str(s) for s in sources]
        )
    )


def store(graph, rows, corpus=None, workers=1, **membership):
    items = read(InputFile("rows", json_lines(rows).encode()))
    items = [replace(item, **membership) for item in items]
    return ingest(graph, Settings(workers=workers), items, Destination(corpus=corpus))


def findings(graph, text, **fields):
    return annotator_for(graph, Settings()).annotate([Article(text=text, **fields)])[0]


@contextmanager
def web_server(answer):
    """On loopback. `answer` is given each request's handler; the block is given the server's address."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            with suppress(ConnectionError):
                answer(self)

        def reply(self, body, status=200, **headers):
            self.send_response(status)
            for name, value in headers.items():
                self.send_header(name.replace("_", "-"), value)
            self.end_headers()
            self.wfile.write(body.encode() if isinstance(body, str) else body)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def run(settings, *arguments, command=COMMAND, stdin=""):
    return subprocess.run(
        [command, *map(str, arguments)],
        input=stdin,
        env=settings.environment(),
        cwd=settings.home.parent,
        capture_output=True,
        text=True,
        timeout=600,
    )


def eventually(check, seconds=180):
    deadline = time.monotonic() + seconds
    while not (result := check()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.1)
    return result


@dataclass
class Served:
    process: subprocess.Popen
    http: httpx.Client
    welcome: str

    def sign_in(self, settings, command=COMMAND):
        token = run(settings, "token", "create", "ana", command=command).stdout.strip()
        self.http.headers["Authorization"] = f"Bearer {token}"

    def job_when(self, job_id, *statuses):
        def reached():
            job = self.http.get(f"/jobs/{job_id}").json()
            return job["status"] in statuses and job

        return eventually(reached)


@contextmanager
def serving(settings, *arguments, command=COMMAND):
    with subprocess.Popen(
        [command, "serve", "--port", "0", *arguments],
        env=settings.environment(),
        cwd=settings.home.parent,
        stdout=subprocess.PIPE,
        text=True,
    ) as process:
        try:
            welcome = ""
            while "token create" not in welcome:
                line = process.stdout.readline()
                assert line, "serve ended before it was ready"
                welcome += line
            port = re.search(r"running at http://[\d.]+:(\d+)", welcome)[1]
            with httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=600, trust_env=False) as http:
                yield Served(process, http, welcome)
        finally:
            process.send_signal(signal.SIGTERM)


def do_the_main_job(settings, command=COMMAND):
    """From an empty home: neighbours, an analysis, and a retraining that takes over."""
    with serving(settings, command=command) as served:
        assert "/browser/" in served.welcome
        assert (settings.home / "neo4j" / "password").read_text().strip() not in served.welcome
        found = served.http.get("/entities/Ted Cruz/neighbors").json()
        assert "Texas" in [fact["entity"]["name"] for fact in found["neighbors"]]

        before = served.http.post("/analyze", json=ARTICLE).json()
        assert before["perspective"]["label"] in ("left", "center", "right")
        assert before["perspective"]["run"] == "starter"
        assert "ted-cruz" in [mention["entity"]["id"] for mention in before["mentions"]]

        lines = json_lines(labelled_articles())
        assert (
            run(
                settings, "ingest", "-", "--corpus", "mine", "--no-predict", command=command, stdin=lines
            ).returncode
            == 0
        )
        served.sign_in(settings, command)
        accepted = served.http.post(
            "/train",
            json={"model": "perspective", "corpus": "mine", "epochs": 3, "inner_folds": 1, "dimensions": 8},
        )
        assert accepted.status_code == 202
        served.job_when(accepted.json()["id"], "running")
        assert served.http.get("/health").status_code == 200
        job = served.job_when(accepted.json()["id"], "succeeded", "failed")
        assert (job["status"], job["error"]) == ("succeeded", None)

        after = served.http.post("/analyze", json=ARTICLE).json()["perspective"]
        assert (after["run"], set(after["probabilities"])) == (job["run"], {"left", "right"})
    assert served.process.returncode == 0
