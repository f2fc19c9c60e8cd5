"""Building the starter graph from its public sources."""

from dataclasses import dataclass
from datetime import date
from pathlib import Path

from ...core.errors import InvalidInputError
from ...core.names import name_key
from ...core.progress import Progress, silent
from ...kg.datasets import Dataset, Entity, Fact
from ...kg.schema import parse_schema
from ..inputs import InputFile, read_paths
from . import governors, kgap, legislators, officeholders, reference, scorecards, voteview
from .assembly import assemble
from .roster import Claim, Person, Roster, only

HOLDERS_SOURCE = "every-politician-scrapers/us-cabinet"


@dataclass(frozen=True)
class Build:
    dataset: Dataset
    # Rows of a scorecard or of Voteview that name nobody in the graph.
    unmatched: list[str]


def build_starter(data: Path, previous: list[Entity], progress: Progress = silent) -> Build:
    if not (data / "legislators" / "legislators-current.yaml").is_file():
        raise InvalidInputError(
            f"{data} has no legislators/legislators-current.yaml. See docs/starter-graph.md."
        )

    def files(folder: str, patterns: tuple[str, ...]) -> list[InputFile]:
        return read_paths([data / folder], patterns)

    progress("Reading sources", 0, 2)
    roster = Roster()
    former = legislators.read_former_members(
        InputFile.read(data / "legislators" / "legislators-historical.csv")
    )
    legislators.add_legislators(
        roster, files("legislators", legislators.PATTERNS), reference.FIRST_DAY, former
    )
    for person in list(roster.people):
        # A president's earlier seat.
        if (
            any("president" in str(term.tail.role) for term in person.claims)
            and person.ids.get("bioguide") in former
        ):
            roster.add(former[person.ids["bioguide"]])
    progress("Reading sources", 1, 2)
    _add_short_terms(roster, files("voteview", voteview.PATTERNS), former)
    unmatched = list(roster.left_out)
    _add_officeholders(roster, InputFile.read(data / "officeholders" / "holders21.csv"), former)
    _rename(roster)
    governors.add_governors(roster, files("officeholders/openstates", governors.PATTERNS))
    _rename(roster)
    roster.left_out = unmatched
    for file in files("scorecards", scorecards.PATTERNS):
        scorecards.add_scorecard(
            roster, file, scorecards.Scorecard(), parse_schema(), scorecards.standard_ideology
        )
    _add_missing_parties(roster, files("kgap-graph", kgap.PATTERNS))
    progress("Reading sources", 2, 2)
    return Build(
        _with_organizations(assemble(roster, reference.FIRST_DAY, previous)),
        roster.bad_rows + roster.left_out,
    )


def _add_short_terms(roster: Roster, files: list[InputFile], former: dict[str, Person]) -> None:
    sat = [(seat.bioguide, seat.congress, voteview.SOURCE) for seat in voteview.read_seats(roster, files)]
    # Those whom the snapshots and Voteview's files (114th Congress onwards) both miss.
    sat += [
        (row["bioguide"], int(row["congress"]), legislators.SOURCE) for row in reference.table("short_terms")
    ]
    for bioguide, number, source in sat:
        if person := roster.with_id("bioguide", bioguide) or (
            bioguide in former and roster.add(former[bioguide])
        ):
            person.claims.append(Claim("overlap_with", reference.congress(number), source))
        elif source == voteview.SOURCE:
            roster.left_out.append(f"{source}: {bioguide}")


def _add_officeholders(roster: Roster, file: InputFile, former: dict[str, Person]) -> None:
    """Those who held a listed office during the congresses covered, with all their listed terms."""
    by_title = {
        name_key(person.ids["wikipedia"]): person for person in former.values() if "wikipedia" in person.ids
    }
    for holder in officeholders.read_officeholders(roster, file, HOLDERS_SOURCE):
        holder.claims = [
            claim for claim in holder.claims if claim.relation == "from" or reference.office(claim.tail.name)
        ]
        if not any((claim.end or date.max) > reference.FIRST_DAY for claim in holder.claims):
            continue
        known = roster.with_id("wikidata", holder.ids["wikidata"])
        # Wikidata's label for a person is the title of their Wikipedia page, unless namesakes share it.
        if not known and (member := by_title.get(name_key(holder.names[-1]))):
            known = roster.with_id("bioguide", member.ids["bioguide"]) or roster.add(member)
        roster.add(holder, same_as=known)


def _add_missing_parties(roster: Roster, files: list[InputFile]) -> None:
    theirs = {name_key(name): person for name, person in kgap.read_people(kgap.read_triples(files)).items()}
    for person in roster.people:
        if not person.tails("affiliated_to") and (other := theirs.get(name_key(person.names[0]))):
            person.claims += other.all_claims("affiliated_to")[-1:]


def _rename(roster: Roster) -> None:
    for row in reference.table("people"):
        if person := only(person for person in roster.people if row["source_name"] == person.names[0]):
            names = [row["name"] or row["source_name"], *person.names, *reference.split(row["aliases"])]
            roster.rename(person, list(dict.fromkeys(names)))


def _with_organizations(dataset: Dataset) -> Dataset:
    entities = {entity.id: entity for entity in dataset.entities}
    for organization, party in reference.organizations():
        entities[organization.id] = organization
        if party:
            entities[party.id] = party
            dataset.facts.append(Fact(organization.id, "affiliated_to", party.id, source=reference.SOURCE))
    return Dataset(list(entities.values()), dataset.facts)
