import pytest

from politigraph.core.settings import Settings
from politigraph.ingest.pipeline import annotator_for
from politigraph.kg.articles import Article

from support import findings


@pytest.fixture(scope="module")
def annotator(shared_store):
    return annotator_for(shared_store.graph, Settings())


def linked(annotator, text, **fields):
    (found,) = annotator.annotate([Article(text=text, **fields)])
    return [(mention.text, mention.entity.id) for mention in found.mentions]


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
        (
            "Sen. Warren (D-Mass.) and the GOP agreed.",
            [("Warren", "elizabeth-warren"), ("Mass", "massachusetts"), ("GOP", "republican-party")],
        ),
        ("Rep. Smith (R-N.J.) spoke.", [("Smith", "chris-smith"), ("N.J", "new-jersey")]),
        ("Sen. Jeffrey A. Merkley spoke.", [("Jeffrey A. Merkley", "jeff-merkley")]),
        (
            "Sarah Sanders spoke. Sanders left.",
            [("Sarah Sanders", "sarah-huckabee-sanders"), ("Sanders", "sarah-huckabee-sanders")],
        ),
        (
            "The FBI and the Justice Department agreed.",
            [("FBI", "federal-bureau-of-investigation"), ("Justice Department", "department-of-justice")],
        ),
        (
            "New York voters and Washington state agreed.",
            [("New York", "new-york"), ("Washington", "washington")],
        ),
        ("The Texas Senate met.", [("Texas", "texas")]),
    ],
)
def test_names_are_linked(annotator, text, expected):
    assert linked(annotator, text) == expected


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
        "The economist Adam Smith wrote it. Smith died in 1790.",
        "Ted Kennedy met Jorge A. Trump.",
        "Hud flew to New York, and then to Tbilisi in Georgia.",
        "They trump the house every time.",
    ],
)
def test_what_is_in_doubt_or_means_something_else_stays_unlinked(annotator, text):
    assert linked(annotator, text) == []


def test_a_surname_that_two_people_in_the_article_share_needs_a_title(annotator):
    found = linked(
        annotator, "Bill Clinton and Hillary Clinton came. Clinton spoke, and then Secretary Clinton."
    )
    assert found[2:] == [("Clinton", "hillary-clinton")]


@pytest.mark.parametrize(
    ("day", "expected"), [("1990-01-01", "george-h-w-bush"), ("2005-01-01", "george-w-bush")]
)
def test_the_date_says_which_president(annotator, day, expected):
    assert linked(annotator, "President Bush signed it.", date=day) == [("Bush", expected)]


def test_offsets_count_characters_within_the_paragraph(annotator):
    (mention,) = annotator.annotate([Article(text="First.\r\n\r\n🙂 said Ted Cruz.")])[0].mentions
    assert (mention.paragraph, mention.start, mention.end) == (1, 7, 15)


def test_a_senator_is_not_meant_years_before_taking_office(annotator):
    assert linked(annotator, "Sen. Kennedy spoke.", date="2005-01-01") == []
    assert linked(annotator, "Sen. Kennedy spoke.", date="2020-01-01") == [("Kennedy", "john-kennedy")]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Nancy Pelosi said she would vote.\nHer bill passed.", ["nancy-pelosi"] * 2),
        ("Nancy Pelosi rose and Ted Cruz sat. She smiled, and he left.", ["nancy-pelosi", "ted-cruz"]),
        ("In his speech, Ted Cruz praised the bill.", ["ted-cruz"]),
        ("Ted Cruz met Marco Rubio. He smiled.", []),
        ("Ted Cruz met a reporter. He smiled.", []),
        ("Ted Cruz thanked him.", []),
        ("Ted Cruz spoke. John Doe disagreed. He left.", []),
        ('Ted Cruz spoke. "He is wrong," he said.', ["ted-cruz"]),
    ],
)
def test_a_pronoun_is_linked_only_where_one_person_can_be_meant(annotator, text, expected):
    assert [
        id for words, id in linked(annotator, text) if words.lower() in ("he", "she", "his", "her", "him")
    ] == expected


def test_a_stranger_is_listed_until_the_graph_has_them(graph):
    text = "Robert Quigley sued on Monday."
    assert (findings(graph, text).mentions, findings(graph, text).strangers) == ([], ["Robert Quigley"])
    graph.rows("CREATE (:Entity:Person {id: 'rq', name: 'Robert Quigley', test: true})")
    assert (findings(graph, text).mentions[0].entity.id, findings(graph, text).strangers) == ("rq", [])
