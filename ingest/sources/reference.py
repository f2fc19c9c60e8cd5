"""The states, parties, offices, congresses and ideologies that facts point to."""

import csv
from dataclasses import dataclass
from datetime import date
from functools import cache
from pathlib import Path

from ...core.names import name_key, slug
from ...kg.datasets import Entity

CONGRESSES = range(112, 120)
LIBERAL = Entity(id="liberal-values", name="Liberal values", type="ideology")
CONSERVATIVE = Entity(id="conservative-values", name="Conservative values", type="ideology")


@dataclass(frozen=True)
class Office:
    entity: Entity
    # Whether the president names its holder.
    appointed: bool = False
    state: Entity | None = None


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


def office(spelling: str) -> Office | None:
    return _offices().get(name_key(spelling))


def governorship(code: str) -> Office | None:
    return next((office for office in _offices().values() if office.state == states()[code.upper()]), None)


def congress(number: int) -> Entity:
    ending = "th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    name = f"{number}{ending} Congress"
    return Entity(
        id=slug(name), name=name, type="period", aliases=(f"{number}{ending} United States Congress",)
    )


def congress_dates(number: int) -> tuple[date, date]:
    return date(1787 + 2 * number, 1, 3), date(1789 + 2 * number, 1, 3)


@cache
def _parties() -> dict[str, Entity]:
    return {key: _entity(row, "party") for row in table("parties") for key in _keys(row)}


@cache
def _offices() -> dict[str, Office]:
    offices = {
        key: Office(_entity(row, "office", role=row["role"] or None), appointed=bool(row["appointed"]))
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
