import hashlib
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest

from politigraph.core.errors import UnavailableError
from politigraph.core.progress import silent
from politigraph.core.settings import Settings
from politigraph.kg.server.download import fetch_jars

JARS = {f"org/{name}/1/{name}-1.jar": name.encode() for name in ("first", "second")}
PINNED = {path: hashlib.sha256(content).hexdigest() for path, content in JARS.items()}


def test_a_download_that_went_wrong_is_not_used_and_carries_on_from_its_good_jars(tmp_path):
    first, second = (tmp_path / "mirror" / path for path in JARS)
    for path, content in ((first, b"first"), (second, b"cut sho")):
        path.parent.mkdir(parents=True)
        path.write_bytes(content)
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path / "mirror")
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as mirror:
        Thread(target=mirror.serve_forever, daemon=True).start()
        settings = Settings(cache=tmp_path / "cache", maven_url=f"http://127.0.0.1:{mirror.server_port}")
        with pytest.raises(UnavailableError, match="run the command again"):
            fetch_jars(settings, PINNED, silent)

        first.unlink()
        second.write_bytes(b"second")
        folder = fetch_jars(settings, PINNED, silent)
        mirror.shutdown()
    assert sorted(jar.read_bytes() for jar in folder.iterdir()) == [b"first", b"second"]
