"""The filters that articles, tuples and coverage share."""

from typing import Annotated

from pydantic import BeforeValidator, Field

from ...core.dates import Day
from ...core.records import Name, Record

Lower = Annotated[Name, BeforeValidator(lambda text: str(text).lower())]


class Selection(Record):
    outlet: Lower | None = Field(default=None, description="Its name, or its domain's, such as cnn.")
    side: Lower | None = Field(default=None, description="The outlet's rating, or `unrated`.")
    since: Day | None = Field(default=None, description="The first day.")
    until: Day | None = Field(default=None, description="The last day.")
    corpus: Name | None = None
    topic: Lower | None = Field(default=None, description="An article's own, or else the predicted one.")
    reading: Lower | None = Field(
        default=None, description="Its label, or else its prediction; or `declined` or `unread`."
    )
    unsure: bool | None = Field(default=None, description="Whether that is a prediction without confidence.")


class Paging(Record):
    limit: int = Field(default=50, ge=1, le=1000)
    cursor: str | None = Field(default=None, description="The `next` of the previous page.")
