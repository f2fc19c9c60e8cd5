"""Any group's scores for politicians, as the schema's scoreboard relations."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from typing import Self

from pydantic import Field, model_validator

from ...core.dates import Day
from ...core.errors import InvalidInputError
from ...core.files import split_lines
from ...core.names import name_key
from ...core.records import Name, Record
from ...kg.datasets import Entity
from ...kg.schema import Schema
from ..inputs import InputFile, as_text, parse_yaml, reading
from ..tables.cells import read_number
from ..tables.table import Columns, Table, read_table
from . import reference
from .roster import Claim, Roster
from .scored_people import ID_COLUMNS, match_row

PATTERNS = ("*.csv", "*.tsv", "*.xlsx", "*.yaml")
# What a high score from each of these groups stands for. Any other must be told.
IDEOLOGIES = {
    "AFL-CIO": "liberal",
    "League of Conservation Voters": "liberal",
    "Club for Growth": "conservative",
    "Heritage Action": "conservative",
}
COLUMNS = Columns(
    {
        "name": ("member", "member name", "legislator", "full name", "person", "senator", "representative"),
        "first": ("first name", "given name"),
        "last": ("last name", "surname"),
        "score": (
            "rating",
            "percent",
            "percentage",
            "session score",
            "year score",
            *(f"{year} score" for year in range(1990, 2100)),
        ),
        "state": ("st",),
        "chamber": ("body",),
        **dict.fromkeys(("party", "ideology", "year"), ()),
        **{scheme: (f"{scheme} id",) for scheme in ID_COLUMNS},
    },
    [("name", "score"), ("first", "last", "score"), *((scheme, "score") for scheme in ID_COLUMNS)],
)
HEADER_KEYS = ("name", "ideology", "based-on", "updated")

Span = tuple[date, date]


class Scorecard(Record):
    """What a scorecard's file may not say."""

    group: Name | None = Field(default=None, description="Who made it. Without it, the file's name.")
    ideology: Name | None = Field(default=None, description="What a high score stands for.")
    year: int | None = Field(
        default=None, ge=1000, le=9999, description="Without a period, the year in the file's name."
    )
    congress: int | None = Field(default=None, ge=1, le=999)
    start: Day | None = None
    end: Day | None = None
    out_of: float | None = Field(
        default=None, gt=0, allow_inf_nan=False, description="The top score, if not 100."
    )

    @model_validator(mode="after")
    def _has_one_period(self) -> Self:
        if sum(map(bool, (self.year, self.congress, self.start))) > 1 or bool(self.start) != bool(self.end):
            raise ValueError("give one period: a year, a congress, or both a start and an end")
        if self.start and self.end and self.end < self.start:
            raise ValueError("the end is before the start")
        return self


@dataclass(frozen=True)
class _Period:
    label: str
    span: Span

    @classmethod
    def of(cls, card: Scorecard) -> _Period | None:
        if card.congress:
            return cls(reference.congress(card.congress).name, reference.congress_dates(card.congress))
        if card.start and card.end:
            return cls(f"{card.start} to {card.end}", (card.start, card.end))
        return cls(str(card.year), (date(card.year, 1, 1), date(card.year, 12, 31))) if card.year else None


def add_scorecard(
    roster: Roster, file: InputFile, card: Scorecard, schema: Schema, ideology_named: Callable[[str], Entity]
) -> None:
    table, header = _read(file)
    roster.bad_rows += table.problems
    known = [
        group
        for group in IDEOLOGIES
        if name_key(group) in name_key(card.group or header.get("name") or file.path.stem)
    ]
    group = card.group or next(iter(known), None) or header.get("name") or file.path.stem
    default_ideology = header.get("ideology") or next(map(IDEOLOGIES.get, known), None)
    default_period = _period_in(file, header)
    scale = _scale(file, table, card, schema)
    for place, cells, _ in table.rows:
        if not (ideology := card.ideology or cells.get("ideology") or default_ideology):
            problem = f"say what a high score from {group} stands for, such as liberal or conservative"
            raise InvalidInputError.from_fields({"ideology": problem})
        try:
            period = (
                _Period.of(card) or _Period.of(Scorecard.parse({"year": cells.get("year")})) or default_period
            )
            score = read_number(cells, "score")
            relation = score is not None and schema.relation_for_score(score := round(score * scale, 6))
        except (ValueError, InvalidInputError) as error:
            roster.bad_rows.append(f"{place}: {error}")
            continue
        if period is None:
            raise InvalidInputError.from_fields(
                {"year": "give the scores' year, their congress, or a start and an end"}
            )
        if relation:
            source = group if period.label in group else f"{group}, {period.label}"
            match_row(
                roster,
                place,
                cells,
                Claim(relation, ideology_named(ideology), source, *period.span, score=score),
            )
        else:
            roster.left_out.append(f"{place}: {cells.get('name', 'the member')} has no score")


def standard_ideology(name: str) -> Entity:
    standard = {name_key(entity.name): entity for entity in (reference.LIBERAL, reference.CONSERVATIVE)}
    return standard.get(name_key(name).removesuffix("values") + "values") or reference.named(name, "ideology")


def _read(file: InputFile) -> tuple[Table, dict[str, str]]:
    """GovTrack's scorecards are a YAML header, a line of three dots, then rows of id, score and name."""
    lines = [] if file.is_workbook else [line.strip() for line in split_lines(file.text)]
    if "..." not in lines:
        return read_table(file, COLUMNS), {}
    divider = lines.index("...")
    with reading(file.name):
        stated = dict(parse_yaml("\n".join(lines[:divider])))
        header = {key: as_text(stated[key]) for key in HEADER_KEYS if key in stated}
    # Blank lines in place of the header keep the rows' line numbers.
    rows = [
        *[""] * divider,
        "govtrack,score,name",
        *(",".join(line.split(",")[:3]) for line in lines[divider + 1 :]),
    ]
    return read_table(InputFile(file.name, "\n".join(rows).encode()), COLUMNS), header


def _period_in(file: InputFile, header: dict[str, str]) -> _Period | None:
    text = header.get("based-on", file.path.stem)
    congress = re.findall(r"(?<!\d)([1-9]\d\d?)(?:st|nd|rd|th)\b", text.replace("_", " "))
    years = sorted(set(re.findall(r"(?<!\d)(?:19|20)\d\d(?!\d)", text)))
    if len(congress) == 1:
        period = _Period.of(Scorecard(congress=int(congress[0])))
    else:
        period = _Period.of(Scorecard(year=int(years[0]))) if len(years) == 1 else None
    if period and "updated" in header:
        with reading(file.name):
            start, end = period.span
            return _Period(period.label, (start, min(end, max(start, date.fromisoformat(header["updated"])))))
    return period


def _scale(file: InputFile, table: Table, card: Scorecard, schema: Schema) -> float:
    if card.out_of:
        return schema.max_score / card.out_of
    scores = {cells["score"] for _, cells, _ in table.rows if "score" in cells}
    numbers = {score for score in scores if score[0] in "0123456789.,"}
    are_fractions = all(re.fullmatch(r"0?[.,]\d+|0|1([.,]0+)?", score) for score in numbers)
    if are_fractions and numbers - {"0"} and schema.max_score > 1:
        problem = (
            f"no score in {file.name} is above 1; say whether they are out of 1 or out of "
            f"{schema.max_score:g}"
        )
        raise InvalidInputError.from_fields({"out_of": problem})
    return 1
