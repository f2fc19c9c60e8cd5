import pytest
from playwright.sync_api import expect

from politigraph.kg.browser import link, ready_queries, style_sheet
from politigraph.kg.neighbors import NeighborQuery, neighbors

from browsing import browser_page

pytestmark = pytest.mark.slow


def test_neo4j_browser_signs_in_and_draws_ted_cruz_without_calling_out(shared_store, graph, tmp_path):
    around = {fact.entity.id for fact in neighbors(graph, "Ted Cruz", NeighborQuery()).neighbors}
    with browser_page() as page:
        page.goto(link(shared_store.lease.browser_url, f":style {style_sheet()}"))
        page.get_by_test_id("password").fill(shared_store.lease.instance.password)
        page.get_by_test_id("connect").click()
        expect(page.get_by_text("You are connected as user")).to_be_visible()
        page.get_by_test_id("editor-Run").click()
        page.get_by_test_id("activeEditor").locator("textarea").fill(ready_queries()[0].cypher)
        page.get_by_test_id("editor-Run").click()
        nodes = page.locator("svg g.node")
        expect(nodes).to_have_count(len(around) + 1)
        expect(nodes.filter(has_text="Texas")).to_have_count(1)
        expect(nodes.filter(has_text="Texas").locator("circle.b-outline")).to_have_attribute(
            "fill", "rgb(140,209,125)"
        )
        page.screenshot(path=tmp_path / "browser.png")
