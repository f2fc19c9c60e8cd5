"""An analyst's day, in Chromium, on a new home."""

import re

import pytest
from playwright.sync_api import expect

from politigraph.core.settings import Settings

from browsing import browser_page
from support import ARTICLE, eventually, serving, web_server

pytestmark = pytest.mark.slow
MARKUP = "<img src=x onerror=\"document.title='run'\">"


@pytest.fixture(scope="module")
def signed_in(tmp_path_factory):
    settings = Settings(
        home=tmp_path_factory.mktemp("workbench") / "home", analyst="ana", fetch_networks=("127.0.0.1/32",)
    )
    with serving(settings) as served, browser_page() as page:
        eventually(lambda: served.http.get("/articles").json()["total"])
        page.goto(re.search(r"http\S+code=\S+", served.welcome)[0])
        yield page, served.http


@pytest.fixture
def http(signed_in):
    return signed_in[1]


@pytest.fixture
def page(signed_in, http):
    """No script may fail, and nothing may run into the content security policy."""
    page, faults = signed_in[0], []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda message: "Content Security Policy" in message.text and faults.append(message))
    page.goto(str(http.base_url))
    yield page
    assert faults == []


def press(scope, name):
    scope.get_by_role("button", name=name, exact=True).click()


def follow(scope, name):
    scope.get_by_role("link", name=name, exact=True).click()


def go_to(page, section):
    follow(page.get_by_label("Sections"), section)
    page.wait_for_load_state()


def complete(page, label, typed, name):
    page.get_by_label(label).press_sequentially(typed)
    page.get_by_role("listbox").get_by_role("option").filter(has_text=re.compile(f"^{name}")).first.click()


def is_told(page, words):
    expect(page.get_by_role("status")).to_contain_text(words)


def train_embeddings(page, **options):
    form = page.locator("form", has_text="Train embeddings")
    form.get_by_text("Options").click()
    for name, value in options.items():
        form.locator(f"[name={name}]").check() if value is True else form.locator(f"[name={name}]").fill(
            value
        )
    with page.expect_navigation():
        press(form, "Train embeddings")


def test_an_analyst_signs_in_fixes_a_fact_undoes_it_analyses_reviews_retrains_and_rolls_back(page, http):
    expect(page.get_by_role("button", name="Sign out")).to_be_visible()
    expect(page.get_by_text("Sample: invented events")).to_have_count(4)

    page.keyboard.press("/")
    page.keyboard.type("ted cru")
    expect(page.get_by_role("listbox").get_by_role("option").first).to_contain_text("Ted Cruz")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", level=1)).to_contain_text("Ted Cruz")

    fact = page.locator("#facts tr", has_text="Texas")
    follow(fact, "Edit: from Texas")
    page.locator("dialog [name=end]").fill("2001-01-01")
    press(page, "Save")
    expect(page.locator("dialog .problem")).to_contain_text("before")
    page.locator("dialog [name=end]").fill("2020-05-06")
    press(page, "Save")
    expect(fact).to_contain_text("2013-01-03 to 2020-05-06")
    assert http.get("/history?limit=1").json()["changes"][0]["by"] == "ana"
    press(page, "Undo")
    expect(fact).to_contain_text("since 2013-01-03")

    go_to(page, "Analyse")
    page.get_by_label("Text").fill(ARTICLE["text"])
    press(page, "Analyse")
    expect(page.locator(".verdict")).to_contain_text("Unsure")
    expect(page.locator("a.mention", has_text="Ted Cruz")).to_have_attribute("href", "/ui/entities/ted-cruz")
    expect(page.locator(".claims").first).to_contain_text("pressed")

    go_to(page, "Models")
    train_embeddings(page)
    expect(page.locator("[data-run]", has_text="Embeddings")).to_contain_text("active")
    expect(page.locator("[data-busy]")).to_have_count(0)
    first = page.locator("[data-run]", has_text="Embeddings").get_attribute("data-run")

    go_to(page, "Review")
    page.get_by_role("link", name="Suggested facts").click()
    expect(page.locator("[data-proposal]").first).to_be_focused()
    facts = http.get("/status").json()["facts"]
    page.keyboard.press("a")
    is_told(page, "Accepted")
    assert http.get("/status").json()["facts"] == facts + 1
    page.get_by_role("link", name="Suspect facts").click()
    page.wait_for_url("**=suspect")
    expect(page.locator("[data-proposal]").first).to_be_focused()
    page.keyboard.press("j")
    page.keyboard.press("r")
    is_told(page, "Rejected")
    expect(page.locator("[data-proposal]").nth(1)).to_be_focused()

    go_to(page, "Models")
    train_embeddings(page, dimensions="16", force=True)
    expect(page.locator(f"[data-run='{first}']").get_by_role("button", name="Activate")).to_be_visible()
    expect(page.locator("[data-busy]")).to_have_count(0)
    press(page, "Roll back")
    expect(page.locator(f"[data-run='{first}']")).to_contain_text("✓ active")
    for run in page.locator("[data-run]", has_text="Embeddings").all():
        run.get_by_role("checkbox").check()
    press(page, "Compare the ticked runs")
    expect(page.locator("main")).to_contain_text("mrr", ignore_case=True)

    go_to(page, "Models")
    train_embeddings(page, dimensions="2048")
    press(page, "Cancel")
    expect(page.get_by_text("cancelled", exact=True)).to_be_visible()
    follow(page, "Map of the embeddings")
    expect(page.locator("main")).to_contain_text("Republican Party")


def test_the_picture_follows_its_date_and_opens_a_neighbour(page, http):
    page.goto(f"{http.base_url}/ui/entities/marco-rubio")
    picture = page.locator("#picture")
    expect(picture).to_contain_text("117th")
    page.get_by_label("On", exact=True).fill("2012-06-01")
    expect(picture).not_to_contain_text("117th")
    picture.get_by_role("button", name="Neighbours of Florida").press("Enter")
    expect(picture).to_contain_text("Allen West")


def test_entities_are_added_given_facts_and_merged_and_their_names_stay_text(page, http):
    page.goto(f"{http.base_url}/ui/new-entity")
    page.get_by_label("Name", exact=True).fill(f"Zed {MARKUP}")
    page.get_by_label("Kind").select_option("person")
    press(page, "Save")
    expect(page.get_by_role("heading", level=1)).to_contain_text(MARKUP)
    follow(page, "Add a fact")
    page.locator("dialog").get_by_label("Relation").select_option("from")
    complete(page, "Whom or what", "ohi", "Ohio")
    page.locator("dialog").get_by_label("Source").fill("javascript:alert(1)")
    press(page, "Save")
    expect(page.locator("#facts")).to_contain_text("Ohio")
    page.get_by_role("search").get_by_label("Search").fill("Zed")
    expect(page.get_by_role("listbox").get_by_role("option").first).to_contain_text(MARKUP)
    assert page.locator("img[src=x], a[href^=javascript]").count() == 0
    page.keyboard.press("Escape")

    follow(page, "Edit or merge")
    complete(page, "It is the same as", "sherrod", "Sherrod Brown")
    press(page, "Merge into that one")
    expect(page.get_by_role("heading", level=1).first).to_contain_text("Sherrod Brown")
    press(page, "Undo")
    is_told(page, "was undone")
    assert http.get("/entities?q=Zed").json()["entities"][0]["name"] == f"Zed {MARKUP}"


def test_a_spreadsheet_is_previewed_then_imported(page, http, tmp_path):
    (file := tmp_path / "new.csv").write_text("head,relation,tail,source\nUna Quill,from,Ohio,almanac\n")
    go_to(page, "Import")
    page.locator("[type=file]").set_input_files(file)
    press(page, "See what would change")
    expect(page.locator("#report")).to_contain_text("Una Quill")
    assert http.get("/entities/Una Quill").status_code == 404
    press(page, "Confirm the import")
    expect(page.locator("#report")).to_contain_text("Imported")
    assert http.get("/entities/Una Quill").status_code == 200


def test_an_article_is_stored_and_its_label_mention_and_claim_corrected(page, http):
    go_to(page, "Analyse")
    page.get_by_label("Text").fill(ARTICLE["text"])
    press(page, "Analyse")
    press(page, "Store it, to correct it")
    is_told(page, "stored")
    expect(page.get_by_text("Each figure, here and beside")).to_be_visible()
    page.get_by_label("Your label").select_option("center")
    press(page, "Save label")
    expect(page.get_by_text("center, labelled")).to_be_visible()

    follow(page, "Correct the mentions in paragraph 1")
    press(page.locator("dialog form", has_text="“Texas” means"), "Nobody in the graph")
    is_told(page, "unlinked")
    expect(page.locator("a.mention", has_text="Texas")).to_have_count(0)

    page.get_by_label("Correct this claim").first.click()
    page.get_by_label("Predicate").fill("implored")
    press(page.locator("dialog"), "Save")
    expect(page.locator(".claims").first).to_contain_text("implored")

    go_to(page, "Coverage")
    with page.expect_download() as download:
        page.get_by_role("link", name="CSV").first.click()
    assert "articles" in download.value.path().read_text()


def test_a_feed_is_added_and_removed(page):
    go_to(page, "Sources")
    with web_server(lambda request: request.reply("<rss></rss>")) as url:
        page.get_by_label("The feed’s address").fill(url)
        press(page, "Add feed")
        press(page, f"Remove {url}")
        expect(page.get_by_text("There are none yet")).to_be_visible()


def test_the_description_of_the_api_needs_no_other_host(page):
    go_to(page, "API")
    expect(page.get_by_text("The political facts around an entity")).to_be_visible()


@pytest.mark.parametrize("path", ["", "/entities/ted-cruz", "/coverage", "/review", "/models", "/history"])
def test_pages_fit_a_phone(page, http, path):
    page.set_viewport_size({"width": 375, "height": 700})
    page.goto(f"{http.base_url}/ui{path}")
    width = page.evaluate("document.documentElement.scrollWidth")
    page.set_viewport_size({"width": 1400, "height": 900})
    assert width <= 375
