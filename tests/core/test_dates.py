from datetime import date

import pytest

from politigraph.core.dates import parse_date


@pytest.mark.parametrize(
    "text",
    ["2020-03-25", "2020-03-25T23:10:00Z", "March 25, 2020", "25/03/2020", "3/25/2020", "1585137600000"],
)
def test_any_spelling_with_one_meaning_is_read(text):
    assert parse_date(text) == date(2020, 3, 25)


@pytest.mark.parametrize(
    ("text", "cause"),
    [("03/04/2020", "day-month or month-day"), ("2020-03", "lacks"), ("soon", "not a date")],
)
def test_other_spellings_are_refused_with_the_cause(text, cause):
    with pytest.raises(ValueError, match=cause):
        parse_date(text)
