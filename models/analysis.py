"""The main job: an article's perspective, the evidence for it, its mentions and tuples. Nothing is stored."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice

from ..core.progress import UNKNOWN, Progress, silent
from ..core.settings import Settings
from ..ingest.annotator import Annotator
from ..ingest.articles.bylines import clean_authors
from ..ingest.articles.entries import publisher_of
from ..ingest.articles.language import foreign_language
from ..ingest.pipeline import annotator_for
from ..kg.articles import DEFAULT_TASK, Article
from ..kg.graph import Graph
from ..kg.news.claims import Tuple
from ..kg.news.stored_articles import no_such_article
from ..kg.subgraphs import Subgraph, read_subgraphs
from .options import READERS
from .panel import Panel
from .verdicts import Analysis, Explanation

ARTICLES_PER_BATCH = 16
MAIN = f"perspective/{DEFAULT_TASK}"
WARM_UP = Article(text="The Senate is ready to vote on a bill. " + " ".join("abcdefghijklmnopqrst"))


class Analyzer:
    """Follows the graph's names and facts, and the active runs, as they change."""

    def __init__(self, graph: Graph, settings: Settings) -> None:
        self._graph, self._settings, self.panel = graph, settings, Panel(graph, settings)

    def annotator(self, progress: Progress = silent) -> Annotator:
        return annotator_for(self._graph, self._settings, progress)

    def analyze(self, articles: Iterable[Article], progress: Progress = silent) -> Iterator[Analysis]:
        from .text.topics import starter_topics

        annotator, runs = self.annotator(progress), self.panel.runs.active(*READERS)
        articles, done = iter(articles), 0
        while batch := list(islice(articles, ARTICLES_PER_BATCH)):
            findings, languages = annotator.annotate(batch), [foreign_language(one.text) for one in batch]
            subgraphs = [
                replace(
                    Subgraph.of(one, found, publisher_of(one.url)),
                    creators=sorted(clean_authors(one.authors)),
                )
                for one, found in zip(batch, findings, strict=True)
            ]
            topics = starter_topics().predict(subgraphs)
            columns = [
                self.panel.verdicts(run, subgraphs, languages, progress, explain=run.slot == MAIN)
                for run in runs
            ]
            for row, (article, found) in enumerate(zip(batch, findings, strict=True)):
                by_model: dict[str, dict] = {model: {} for model in READERS}
                for run, column in zip(runs, columns, strict=True):
                    by_model[run.model][run.serves] = column[row][0]
                claims = [] if languages[row] else found.claims
                yield Analysis(
                    id=article.key,
                    perspective=by_model["perspective"].pop(DEFAULT_TASK),
                    creators=by_model["creators"].get("creators") if subgraphs[row].creators else None,
                    category=by_model["category"].get("category"),
                    other_tasks=by_model["perspective"],
                    topic=article.topic or (None if languages[row] else topics[row]),
                    mentions=found.mentions,
                    tuples=[Tuple.of(claim, article.paragraphs[claim.paragraph]) for claim in claims],
                    evidence=columns[[run.slot for run in runs].index(MAIN)][row][1],
                )
            if (done := done + len(batch)) >= ARTICLES_PER_BATCH:
                progress("Analysing articles", done, UNKNOWN)

    def explain(self, id: str) -> Explanation:
        """A stored article, with its corrections, judged against the graph as it now is."""
        if not (subgraph := read_subgraphs(self._graph, [id]).get(id)):
            raise no_such_article(id)
        language = foreign_language("\n".join(paragraph.text for paragraph in subgraph.paragraphs))
        (run,) = (run for run in self.panel.runs.active("perspective") if run.slot == MAIN)
        ((verdict, evidence),) = self.panel.verdicts(
            run, [subgraph], [language], explain=True, are_stored=True
        )
        return Explanation(perspective=verdict, evidence=evidence)

    def load(self, progress: Progress = silent) -> None:
        """Get the active runs ready, so that the first article does not wait for them."""
        next(self.analyze([WARM_UP], progress))
        for run in self.panel.runs.active(*READERS):
            self.panel.judge(run, progress)
