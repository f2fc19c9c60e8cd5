"""The labels that models learn from."""

from dataclasses import dataclass

from ...core.errors import InvalidInputError
from ..articles import DEFAULT_TASK
from ..counts import count
from ..graph import Runner

CATEGORY, TOPIC = "category", "topic"
ADVICE = "Give each article a `label` and add them with `politigraph ingest PATH --corpus NAME`."


@dataclass(frozen=True)
class Labelled:
    id: str
    task: str
    label: str
    publisher: str | None = None
    split: str | None = None
    fold: int | None = None
    by_analyst: bool = False

    @property
    def source(self) -> str:
        """An article with no known publisher is its own."""
        return self.publisher or self.id


def read_labels(
    graph: Runner, corpus: str | None, task: str | None, or_topics: bool = False
) -> list[Labelled]:
    """The labelled articles of one task, which need not be named where there is no doubt."""
    rows = graph.run("articles/labelled", corpus=corpus)
    tasks = sorted({row["task"] for is_member, row in rows if is_member})
    if or_topics and TOPIC not in tasks and (task == TOPIC or not tasks):
        rows = graph.run("articles/topics", corpus=corpus)
        tasks += [TOPIC] * bool(rows)
    if not tasks and corpus and corpus not in (corpora := count(graph).corpora):
        known = f"The corpora are: {', '.join(corpora)}." if corpora else "There are none yet."
        raise InvalidInputError.from_fields({"corpus": f"there is no corpus {corpus!r}. {known} {ADVICE}"})
    if not tasks:
        raise InvalidInputError(
            f"There are no labelled articles{f' in the corpus {corpus!r}' if corpus else ''}. {ADVICE}"
        )
    task = task or (tasks[0] if len(tasks) == 1 else CATEGORY if or_topics else DEFAULT_TASK)
    if task not in tasks:
        raise InvalidInputError.from_fields(
            {"task": f"no labels are for {task!r}; name one of {', '.join(tasks)}"}
        )
    return [Labelled(**row) for _, row in rows if row["task"] == task]
