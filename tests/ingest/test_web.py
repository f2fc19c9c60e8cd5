"""Only servers on loopback are ever reached.

Other ranges come from a stand-in resolver, and are only checked.
"""

import gzip
import time
from ipaddress import ip_network

import pytest

from politigraph.core.errors import InvalidInputError
from politigraph.ingest.articles.intake import Intake
from politigraph.ingest.polling import poll
from politigraph.ingest.web import MAX_BYTES, Web
from politigraph.kg.news.feeds import NewFeed, list_feeds, save_feed
from politigraph.kg.news.stored_articles import ArticleQuery, delete_article, list_articles

from support import PAGE, PARAGRAPHS, web_server

LOOPBACK = [ip_network("127.0.0.1/32")]


@pytest.fixture
def site():
    asked = []

    def answer(request):
        asked.append(request.path)
        path, port = request.path, request.server.server_port
        if path == "/feed":
            links = {"Whole": "/page", "Gone": "/missing", "Elsewhere": f"http://localhost:{port}/secret"}
            items = (
                f"<item><title>{name}</title><link>{link}</link><description>{name} in "
                "short.</description></item>"
                for name, link in links.items()
            )
            request.reply(
                f"<rss><channel>{''.join(items)}<item><description>No link, and no "
                "guid.</description></item></channel></rss>"
            )
        elif path in ("/loop", "/inward", "/file"):
            request.reply(
                "",
                302,
                Location={
                    "/loop": "/loop",
                    "/inward": f"http://inner.test:{port}/secret",
                    "/file": "file:///x",
                }[path],
            )
        elif path == "/bomb":
            request.reply(gzip.compress(b" " * (MAX_BYTES + 1)), Content_Encoding="gzip")
        elif path == "/drip":
            request.reply("")
            for _ in range(100):
                request.wfile.write(b" ")
                time.sleep(0.05)
        elif path == "/host":
            request.reply(request.headers["Host"])
        else:
            request.reply(PAGE, 404 if path == "/missing" else 200, Content_Type="text/html; charset=utf-8")

    with web_server(answer) as address:
        yield address, asked


@pytest.mark.parametrize(
    "address",
    [
        "127.0.0.2",
        "10.1.2.3",
        "172.16.0.1",
        "192.168.1.1",
        "169.254.1.1",
        "100.64.0.1",
        "0.0.0.0",
        "224.0.0.1",
        "::1",
        "::",
        "fe80::1",
        "fd00::1",
        "::ffff:10.0.0.1",
        "64:ff9b::a00:1",
        "2002:a00:1::",
    ],
)
def test_no_private_range_is_allowed_even_beside_a_public_address(address):
    with pytest.raises(InvalidInputError, match="POLITIGRAPH_FETCH_NETWORKS"):
        Web(resolver=lambda _: ["93.184.216.34", address]).check("http://news.test/")


def test_a_public_address_and_an_allowed_network_pass_the_check():
    assert Web(resolver=lambda _: ["93.184.216.34"]).check("https://news.test/") is None
    assert (
        Web([ip_network("10.0.0.0/8")], resolver=lambda _: ["10.1.2.3"]).check("https://news.test/") is None
    )


def test_loopback_is_not_reached_under_any_spelling(site):
    address, asked = site
    for host in ("127.0.0.1", "localhost", "2130706433", "[::ffff:127.0.0.1]"):
        with pytest.raises(InvalidInputError, match="loopback"):
            Web().get(address.replace("127.0.0.1", host))
    assert asked == []


def test_the_connection_goes_to_the_address_that_was_checked(site):
    url = site[0].replace("127.0.0.1", "news.test")
    assert Web(LOOPBACK, resolver=lambda _: ["127.0.0.1"]).get(f"{url}/host").content == url[7:].encode()


@pytest.mark.parametrize(
    ("path", "cause"),
    [
        ("/inward", "inner.test is a loopback"),
        ("/loop", "redirects more"),
        ("/file", "only http"),
        ("/bomb", "over 10 MB"),
        ("/drip", "within 1 seconds"),
        ("/missing", "404"),
    ],
)
def test_limits_hold(site, path, cause):
    address, asked = site
    web = Web(LOOPBACK, deadline=1, resolver=lambda host: ["127.0.0.2" if host == "inner.test" else host])
    with pytest.raises(InvalidInputError, match=cause):
        web.get(address + path)
    assert "/secret" not in asked


def test_a_local_users_feed_is_followed_only_on_its_own_host(site):
    address, asked = site
    whole, *others = Intake(Web(), is_local_user=True).read([f"{address}/feed"])
    assert (whole.article.paragraphs, whole.article.title, whole.is_excerpt) == (PARAGRAPHS, "Whole", False)
    assert [(entry.article.text, entry.is_excerpt) for entry in others] == [
        ("Gone in short.", True),
        ("Elsewhere in short.", True),
        ("No link, and no guid.", False),
    ]
    assert "/secret" not in asked


def test_a_saved_feed_gives_each_article_once_and_no_deleted_one_again(site, graph, settings):
    address, asked = site
    save_feed(graph, NewFeed(url=f"{address}/feed"), trusted=True)
    save_feed(graph, NewFeed(url=f"{address}/untrusted"), trusted=False)

    def results():
        for feed in list_feeds(graph).feeds:
            poll(graph, settings, feed)
        return [feed.result for feed in list_feeds(graph).feeds]

    first, refused = results()
    assert (first, "loopback" in refused) == ("4 added, 0 skipped, 0 failed.", True)
    delete_article(graph, list_articles(graph, ArticleQuery()).articles[0].id)
    assert results()[0] == "0 added, 0 skipped, 0 failed."
    assert (asked.count("/page"), list_feeds(graph).feeds[0].is_due) == (1, False)
