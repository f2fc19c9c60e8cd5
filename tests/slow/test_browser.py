import shutil
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from politigraph.kg.browser import link, ready_queries, style_sheet
from politigraph.kg.neighbors import NeighborQuery, neighbors

pytestmark = pytest.mark.slow
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]


def test_neo4j_browser_signs_in_and_draws_ted_cruz_without_calling_out(shared_store, graph, tmp_path):
    chromium = shutil.which("chromium")
    assert chromium, "Install chromium; the slow tests drive it."
    around = {fact.entity.id for fact in neighbors(graph, "Ted Cruz", NeighborQuery()).neighbors}
    answering_hosts = set()
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=QUIET)
        page = browser.new_page(viewport={"width": 1400, "height": 900})
        page.on("response", lambda response: answering_hosts.add(urlsplit(response.url).hostname))
        page.goto(link(shared_store.lease.browser_url, f":style {style_sheet()}"))
        page.get_by_test_id("password").fill(shared_store.lease.instance.password)
        page.get_by_test_id("connect").click()
        expect(page.get_by_text("You are connected as user")).to_be_visible(timeout=60_000)
        page.get_by_test_id("editor-Run").click()
        page.get_by_test_id("activeEditor").locator("textarea").fill(ready_queries()[0].cypher)
        page.get_by_test_id("editor-Run").click()
        nodes = page.locator("svg g.node")
        expect(nodes).to_have_count(len(around) + 1, timeout=60_000)
        expect(nodes.filter(has_text="Texas")).to_have_count(1)
        expect(nodes.filter(has_text="Texas").locator("circle.b-outline")).to_have_attribute(
            "fill", "rgb(140,209,125)"
        )
        page.screenshot(path=tmp_path / "browser.png")
    assert answering_hosts - {None} == {"127.0.0.1"}
