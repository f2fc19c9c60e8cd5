import csv
import io
from collections import deque
from urllib.parse import urlsplit

import pytest
from bs4 import BeautifulSoup

from politigraph.api.app import create_app
from politigraph.api.services import Services
from politigraph.ingest.samples import add_samples
from politigraph.kg.counts import count

from support import labelled_articles, store

MARKUP = "<i onclick='x'>\"</script>"
SECTIONS = ["articles", "tuples", "review", "feeds", "search?q=nobody"]


@pytest.fixture
def visitor(blank, blank_settings):
    services = Services.of(blank, blank_settings)
    client = create_app(services, listens_on_loopback=True).test_client()
    client.get(f"/ui/sign-in?code={services.tokens.create(MARKUP, 'link')}")
    return client


def soup(client, address):
    response = client.get(address, headers={"Accept": "text/html"})
    assert response.status_code == 200, address
    return BeautifulSoup(response.text, "html.parser")


def test_every_link_leads_somewhere_and_users_text_stays_text(desk, visitor):
    desk.person(f"Cy {MARKUP}", aliases=[MARKUP], reason=MARKUP)
    desk.add(f"Cy {MARKUP}", "from", "Ohio", start="2020-01-01", source="javascript:alert(1)", reason=MARKUP)
    article = {"title": MARKUP, "outlet": MARKUP, "author": MARKUP, "topic": MARKUP, "date": "2024-01-02"}
    store(desk.graph, [article | {"id": "a/?#", "text": f"Sen. Ada Vale of Ohio signed the bill. {MARKUP}"}])
    waiting, seen, routes = deque(["/ui", "/ui/search?q=<i onclick>"]), set(), set()
    while waiting:
        page = soup(visitor, address := waiting.popleft())
        routes.add("/".join(urlsplit(address).path.split("/")[:3]))
        assert not page.select("[onclick], [style], script:not([src]), [href^=javascript]"), address
        assert all(part["src"].startswith("/") for part in page.select("[src]"))
        for field in page.select("input:not([type=hidden]), select, textarea"):
            assert field.find_parent("label") or field.get("aria-label"), address
        for link in {part["href"].partition("#")[0] for part in page.select("a[href^='/ui']")} - seen:
            seen.add(link)
            if ".csv" not in link and "/ui/map" not in link and link.count("=") < 3:
                waiting.append(link)
    assert {"/ui/entities", "/ui/news", "/ui/facts", "/ui/mentions", "/ui/tuples", "/ui/outlets"} <= routes


@pytest.mark.parametrize("section", SECTIONS)
def test_an_empty_list_says_what_to_do(visitor, section):
    assert soup(visitor, f"/ui/{section}").select(".empty")


def test_pages_forbid_outside_and_inline_scripts(visitor):
    policy = visitor.get("/ui").headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy and "unsafe" not in policy


def test_a_wrong_address_gets_a_page_with_near_names(desk, visitor):
    response = visitor.get("/ui/entities/Ada Vail", headers={"Accept": "text/html"})
    assert (response.status_code, response.mimetype) == (404, "text/html")
    assert "/ui/entities/ada-vale" in response.text


def test_a_charts_bars_open_their_articles_and_its_file_holds_no_formula(blank, visitor):
    rows = [row | {"date": f"2024-0{1 + n % 3}-01"} for n, row in enumerate(labelled_articles(12))]
    store(blank, [*rows, rows[0] | {"id": "b", "text": "The Senate met on a Monday.", "outlet": "=1+1"}])
    page = soup(visitor, "/ui/coverage")
    links = {part["href"] for part in page.select("svg a[href^='/ui/articles?']")}
    assert links
    assert all(visitor.get(link.removeprefix("/ui")).json["total"] for link in links)
    table = list(csv.reader(io.StringIO(visitor.get("/ui/coverage.csv?by=outlet").text)))
    assert len(table) == 12
    assert not any(cell.startswith("=") for row in table for cell in row)


def test_samples_come_once_are_marked_and_give_way_to_real_articles(graph, settings, client):
    graph.run("store/set", properties={"had_samples": None})
    assert len(add_samples(graph, settings)) == 4
    assert soup(client, "/ui/articles").text.count("Sample: invented events") == 4
    store(graph, labelled_articles(1))
    assert count(graph).articles == 1
    assert client.get("/articles/a0").json["sample"] is False
    graph.rows("MATCH (n:Article) DETACH DELETE n")
    assert add_samples(graph, settings) == []
