"""Chromium, for the tests that click."""

import shutil
from contextlib import contextmanager
from urllib.parse import urlsplit

from playwright.sync_api import expect, sync_playwright

QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
PATIENCE_MS = 180_000


@contextmanager
def browser_page():
    """Afterwards it checks that only this machine answered."""
    chromium, answering_hosts = shutil.which("chromium"), set()
    assert chromium, "Install chromium; the slow tests drive it."
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=QUIET)
        page = browser.new_page(viewport={"width": 1400, "height": 900})
        page.set_default_timeout(PATIENCE_MS)
        page.on("response", lambda response: answering_hosts.add(urlsplit(response.url).hostname))
        yield page
    assert answering_hosts - {None} == {"127.0.0.1"}
