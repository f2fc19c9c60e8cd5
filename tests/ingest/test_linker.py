import pytest

from politigraph.ingest.linking.linker import LiveLexicon, link
from politigraph.kg.articles import Article


@pytest.fixture(scope="module")
def lexicon(shared_store):
    return LiveLexicon(shared_store.graph).current()


def linked(lexicon, text, **fields):
    return [(mention.text, mention.entity.id) for mention in link(Article(text=text, **fields), lexicon)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Ted Cruz’s bill failed. But Cruz tried again.", [("Ted Cruz", "ted-cruz"), ("Cruz", "ted-cruz")]),
        ("They met Sen. Cruz (R-Texas).", [("Cruz", "ted-cruz"), ("Texas", "texas")]),
        ("Susan M. Collins voted.", [("Susan M. Collins", "susan-collins")]),
        ("Ben Ray Luja\u0301n voted.", [("Ben Ray Luja\u0301n", "ben-ray-lujan")]),
        ("BETO O’ROURKE: Thanks.", [("BETO O’ROURKE", "beto-orourke")]),
        (
            "Chris Van Hollen rose; Van Hollen sat.",
            [(name, "chris-van-hollen") for name in ("Chris Van Hollen", "Van Hollen")],
        ),
        ("Bill Clinton met Mr Obama.", [("Bill Clinton", "bill-clinton"), ("Obama", "barack-obama")]),
        ("An anti-Trump rally.", [("Trump", "donald-trump")]),
        ("Mike Rogers, R-Ala., spoke.", [("Mike Rogers", "mike-rogers-alabama"), ("Ala", "alabama")]),
        (
            "Senate Republicans balked.",
            [("Senate", "united-states-senate"), ("Republicans", "republican-party")],
        ),
        ("The Texas Senate met.", [("Texas", "texas")]),
    ],
)
def test_names_are_linked(lexicon, text, expected):
    assert linked(lexicon, text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "The New York Times was delivered to Trump Tower.",
        "Donald Trump Jr. flew from Ronald Reagan Airport.",
        "Nelson Cruz hit a home run. Cruz was glad.",
        "Mike Rogers spoke.",
        "Washington is gridlocked.",
        "The House of Commons heard the Liberal Democrats.",
        "Miss Smith went to LA for Mass.",
        "President Kennedy and John F. Kennedy.",
        "They trump the house every time.",
    ],
)
def test_what_is_in_doubt_or_means_something_else_stays_unlinked(lexicon, text):
    assert linked(lexicon, text) == []


def test_a_surname_that_two_people_in_the_article_share_needs_a_title(lexicon):
    found = linked(
        lexicon, "Bill Clinton and Hillary Clinton came. Clinton spoke, and then Secretary Clinton."
    )
    assert found[2:] == [("Clinton", "hillary-clinton")]


@pytest.mark.parametrize(
    ("day", "expected"), [("1990-01-01", "george-h-w-bush"), ("2005-01-01", "george-w-bush")]
)
def test_the_date_says_which_president(lexicon, day, expected):
    assert linked(lexicon, "President Bush signed it.", date=day) == [("Bush", expected)]


def test_offsets_count_characters_within_the_paragraph(lexicon):
    (mention,) = link(Article(text="First.\r\n\r\n🙂 said Ted Cruz."), lexicon)
    assert (mention.paragraph, mention.start, mention.end) == (1, 7, 15)


def test_an_entity_added_in_browser_is_linked_next_time(graph):
    live, text = LiveLexicon(graph), "Friends of the Harbour sued."
    assert linked(live.current(), text) == []
    graph.rows("CREATE (:Entity:Organization {id: 'foh', name: 'Friends of the Harbour', test: true})")
    assert linked(live.current(), text) == [("Friends of the Harbour", "foh")]
