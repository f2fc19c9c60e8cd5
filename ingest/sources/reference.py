"""The states, parties, offices, congresses and ideologies that facts point to."""

import csv
from dataclasses import dataclass
from datetime import date
from functools import cache
from pathlib import Path

from ...core.names import name_key, slug
from ...kg.datasets import Entity

SOURCE = "Politigraph's reference list"
# The first day of the 112th Congress, where the starter graph begins.
FIRST_DAY = date(2011, 1, 3)
LIBERAL = Entity(id="liberal-values", name="Liberal values", type="ideology")
CONSERVATIVE = Entity(id="conservative-values", name="Conservative values", type="ideology")


@dataclass(frozen=True)
class Office:
    entity: Entity
    # Whether the president names its holder.
    appointed: bool = False
    state: Entity | None = None
    # The organisation that its holder leads.
    agency: Entity | None = None
    # The positions in Wikidata that it stands for.
    wikidata: tuple[str, ...] = ()


def table(name: str) -> list[dict[str, str]]:
    with (Path(__file__).with_name("reference") / f"{name}.csv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def split(cell: str) -> tuple[str, ...]:
    return tuple(filter(None, cell.split("|")))


@cache
def states() -> dict[str, Entity]:
    """By postal code."""
    return {
        row["code"]: _entity(row, "state", external_ids=(f"usps:{row['code']}",)) for row in table("states")
    }


def party(spelling: str | None) -> Entity | None:
    return _parties().get(name_key(spelling or ""))


def state(spelling: str) -> Entity | None:
    """By postal code, name or abbreviation."""
    return states().get(spelling.upper()) or _states_by_name().get(name_key(spelling))


def office(spelling: str) -> Office | None:
    key = name_key(spelling)
    return offices().get(key) or offices().get(key.replace("unitedstates", "", 1))


def organizations() -> list[tuple[Entity, Entity | None]]:
    """Each with the party that it is an arm of."""
    return [(_entity(row, "organization"), party(row["party"])) for row in table("organizations")]


def named(name: str, kind: str) -> Entity:
    """For a party or office that is not on the lists."""
    return Entity.parse({"id": slug(name) or name_key(name), "name": name, "type": kind})


def governorship(code: str) -> Office | None:
    where = states().get(code.upper())
    return next((office for office in offices().values() if where and office.state == where), None)


@cache
def congress(number: int) -> Entity:
    ending = "th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    name = f"{number}{ending} Congress"
    return Entity(
        id=slug(name), name=name, type="period", aliases=(f"{number}{ending} United States Congress",)
    )


def congress_dates(number: int) -> tuple[date, date]:
    return _opening(number), _opening(number + 1)


def congress_on(day: date) -> int:
    number = (day.year - 1787) // 2
    return number if day >= _opening(number) else number - 1


def _opening(number: int) -> date:
    # The Twentieth Amendment moved the day, from the 74th Congress on.
    return date(1787 + 2 * number, *((1, 3) if number >= 74 else (3, 4)))


@cache
def _states_by_name() -> dict[str, Entity]:
    return {name_key(name): entity for entity in states().values() for name in (entity.name, *entity.aliases)}


@cache
def _parties() -> dict[str, Entity]:
    return {key: _entity(row, "party") for row in table("parties") for key in _keys(row)}


@cache
def offices() -> dict[str, Office]:
    """By the key of each spelling."""
    agencies = {row["head"]: _entity(row, "organization") for row in table("organizations")}
    offices = {
        key: Office(
            _entity(row, "office", role=row["role"] or None),
            appointed=bool(row["appointed"]),
            agency=agencies.get(row["name"]),
            wikidata=split(row["wikidata"]),
        )
        for row in table("offices")
        for key in _keys(row)
    }
    for code, state in states().items():
        if code != "DC":
            name = f"Governor of {'the ' if state.name.endswith('Islands') else ''}{state.name}"
            entity = Entity(id=slug(name), name=name, type="office", role="governor")
            offices[name_key(name)] = Office(entity, state=state)
    return offices


def _keys(row: dict[str, str]) -> list[str]:
    return [name_key(name) for name in (row["name"], *split(row["aliases"]), *split(row["spellings"]))]


def _entity(row: dict[str, str], kind: str, **fields: object) -> Entity:
    name = row["name"]
    return Entity.parse(
        {"id": slug(name), "name": name, "type": kind, "aliases": split(row["aliases"]), **fields}
    )
