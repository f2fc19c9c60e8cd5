"""Asking Wikidata's query service who has held the listed offices and the governorships."""

import csv
import io
from datetime import date
from typing import Any

from ...core.spreadsheets import defused
from . import reference

ENDPOINT = "https://query.wikidata.org/sparql"
ENTITY = "http://www.wikidata.org/entity/"
GOVERNOR = "Q889821"
DAY_PRECISION, MONTH_PRECISION = 11, 10
# P39 is "position held"; P580 and P582 are its start and end.
QUERY = """
PREFIX wd: <http://www.wikidata.org/entity/>
PREFIX wdt: <http://www.wikidata.org/prop/direct/>
PREFIX p: <http://www.wikidata.org/prop/>
PREFIX ps: <http://www.wikidata.org/prop/statement/>
PREFIX pqv: <http://www.wikidata.org/prop/qualifier/value/>
PREFIX wikibase: <http://wikiba.se/ontology#>
PREFIX rdfs: <http://www.w3.org/2000/01/rdf-schema#>
SELECT ?position ?title ?person ?english ?anyLanguage ?start ?startPrecision ?end ?endPrecision WHERE {
  { VALUES ?position { %(positions)s } } UNION { ?position wdt:P31|wdt:P279 wd:%(governor)s }
  ?term ps:P39 ?position ; wikibase:rank ?rank ; pqv:P580 ?began .
  FILTER (?rank != wikibase:DeprecatedRank)
  ?person p:P39 ?term ; wdt:P31 wd:Q5 .
  ?began wikibase:timeValue ?start ; wikibase:timePrecision ?startPrecision .
  OPTIONAL { ?term pqv:P582 ?ended . ?ended wikibase:timeValue ?end ; wikibase:timePrecision ?endPrecision }
  FILTER (YEAR(COALESCE(?end, ?start)) >= %(year)d || (!BOUND(?end) && YEAR(?start) >= %(oldest)d))
  OPTIONAL { ?position rdfs:label ?title FILTER (LANG(?title) = "en") }
  OPTIONAL { ?person rdfs:label ?english FILTER (LANG(?english) = "en") }
  OPTIONAL { ?person rdfs:label ?anyLanguage FILTER (LANG(?anyLanguage) = "mul") }
}
"""
# A term with no end that began longer ago than this is one whose end Wikidata lacks.
LONGEST_YEARS = 40


def holders_query() -> str:
    positions = " ".join(f"wd:{position}" for position in _offices())
    oldest = date.today().year - LONGEST_YEARS
    return QUERY % {
        "positions": positions,
        "governor": GOVERNOR,
        "year": reference.FIRST_DAY.year,
        "oldest": oldest,
    }


def holders_table(answer: dict[str, Any]) -> str:
    """The answer as the CSV that `import officeholders` reads."""
    rows = set()
    for binding in answer["results"]["bindings"]:
        found = {name: value["value"] for name, value in binding.items()}
        office = _offices().get(found["position"].removeprefix(ENTITY)) or reference.office(
            found.get("title", "")
        )
        if office and (name := found.get("english") or found.get("anyLanguage")):
            days = (_day(found.get(side), found.get(f"{side}Precision")) for side in ("start", "end"))
            rows.add(
                (
                    office.entity.name,
                    defused(name),
                    found["person"].removeprefix(ENTITY),
                    *days,
                    "Wikidata",
                    str(date.today()),
                )
            )
    if not rows:
        raise ValueError("it lists no office holder")
    text = io.StringIO(newline="")
    csv.writer(text).writerows(
        [("position", "person", "wikidata", "start", "end", "source", "retrieved"), *sorted(rows)]
    )
    return text.getvalue()


def _offices() -> dict[str, reference.Office]:
    return {position: office for office in reference.offices().values() for position in office.wikidata}


def _day(moment: str | None, precision: str | None) -> str:
    """Wikidata writes a date that is known only to the year as its first of January."""
    if not moment:
        return ""
    return moment[
        : 10 if int(precision or 0) >= DAY_PRECISION else 7 if int(precision or 0) == MONTH_PRECISION else 4
    ]
