import pytest

from politigraph.core.errors import ConflictError, InvalidInputError, NotFoundError
from politigraph.kg.entities import profiles, resolve, search


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("ted-cruz", "Ted Cruz"),
        ("  TED  CRUZ ", "Ted Cruz"),
        ("Ben Ray Lujan", "Ben Ray Luján"),
        ("beto o’rourke", "Beto O'Rourke"),
        ("Beto ORourke", "Beto O'Rourke"),
        ("Susan M. Collins", "Susan Collins"),
        ("Mark T. Esper", "Mark Esper"),
        ("J.D. Vance", "JD Vance"),
        ("Joseph R. Biden", "Joe Biden"),
        ("gop", "Republican Party"),
        ("washington", "Washington"),
    ],
)
def test_a_name_matches_whatever_its_case_accents_apostrophe_or_initial(graph, name, expected):
    assert resolve(graph, name).name == expected


@pytest.mark.parametrize("name", ["Donald Trump Jr.", "John F. Kennedy"])
def test_an_initial_or_suffix_that_contradicts_is_someone_else(graph, name):
    with pytest.raises(NotFoundError):
        resolve(graph, name)


def test_namesakes_are_offered_with_what_tells_them_apart(graph):
    with pytest.raises(ConflictError) as error:
        resolve(graph, "Mike Rogers")
    alabama, michigan = error.value.details["candidates"]
    assert "Alabama" in alabama["description"]
    assert resolve(graph, michigan["id"]).name == "Mike Rogers"


def test_a_misspelling_gets_candidates(graph):
    with pytest.raises(NotFoundError) as error:
        resolve(graph, "Nancy Pelosy")
    assert error.value.details["candidates"][0]["id"] == "nancy-pelosi"


@pytest.mark.parametrize("text", ["cruz -", '"cruz', "Cruz AND", "cruz/", "(cruz~*\\"])
def test_search_syntax_is_plain_text(graph, text):
    assert "ted-cruz" in [candidate.id for candidate in search(graph, text, 20)]


@pytest.mark.parametrize("name", [" ", "x" * 301])
def test_a_name_out_of_bounds_is_refused(graph, name):
    with pytest.raises(InvalidInputError, match="name"):
        resolve(graph, name)


def test_roles_come_from_offices_held(graph):
    assert profiles(graph, ["joe-biden"])[0].roles == ("senator", "vice president", "president")


def test_a_surname_is_found_before_a_given_name(graph):
    assert [one.name for one in search(graph, "warren", 2)] == ["Elizabeth Warren", "Warren Davidson"]
