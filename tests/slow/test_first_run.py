"""A first run that is killed, while Neo4j is downloaded and then while it makes its store."""

import hashlib
from threading import Event

import pytest
from faults import Site, processes_on, started

from politigraph.core.progress import silent
from politigraph.core.settings import Settings
from politigraph.kg.server.download import fetch_jars, pinned_jars

from support import eventually, web_server

pytestmark = pytest.mark.slow
SERVED_WHOLE = 100


class Mirror:
    """The jars of the usual cache. Until it is opened, it stops halfway through all but the first ones."""

    def __init__(self):
        pinned = pinned_jars()
        folder = fetch_jars(Settings(), pinned, silent)
        by_checksum = {hashlib.sha256(jar.read_bytes()).hexdigest(): jar for jar in folder.iterdir()}
        self.jars = {f"/{path}": by_checksum[checksum] for path, checksum in pinned.items()}
        self.first, self.asked, self.opened = set(list(self.jars)[:SERVED_WHOLE]), [], Event()

    def __call__(self, request):
        content = self.jars[request.path].read_bytes()
        cut = None if request.path in self.first or self.opened.is_set() else len(content) // 2
        request.reply(content[:cut], Content_Length=str(len(content)))
        self.asked.append(request.path)
        if cut:
            self.opened.wait()


def test_a_first_run_carries_on_after_each_kill(tmp_path):
    mirror, cache = Mirror(), tmp_path / "cache"
    cache.mkdir()
    for parser in Settings().cache.glob("en_core*[0-9]"):
        (cache / parser.name).symlink_to(parser)
    with web_server(mirror) as url:
        settings = Settings(home=tmp_path / "home", cache=cache, maven_url=url, neo4j_linger=0)
        with Site(settings) as site:
            site.callback(mirror.opened.set)
            with started(settings, "serve", "--port", "0") as serve:
                eventually(lambda: len(mirror.asked) > len(list(cache.glob("*/*.jar"))) == SERVED_WHOLE)
                serve.kill()
            assert processes_on(settings) == []
            mirror.asked.clear()
            mirror.opened.set()

            for made in ("system", "neo4j"):
                with started(settings, "serve", "--port", "0") as serve:
                    eventually((site.neo4j.folder / "data" / "databases" / made / "neostore").exists)
                    site.neo4j.process().kill()
                    serve.kill()
                eventually(lambda: not processes_on(settings))

            site.start_api()
            assert site.http.get("/entities/Ted Cruz/neighbors").json()["neighbors"]
    assert set(mirror.asked) == mirror.jars.keys() - mirror.first
    assert sorted(map(size_of, cache.glob("neo4j-*/*"))) == sorted(map(size_of, mirror.jars.values()))


def size_of(path):
    return path.stat().st_size
