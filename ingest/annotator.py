"""Parsing an article once, for its mentions and its tuples: here, on every core, or on a cluster."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, islice

from ..core.cluster import Cluster
from ..core.errors import ConflictError
from ..core.memory import without_collection
from ..core.parallel import on_cores
from ..core.settings import Settings, load_settings
from ..kg.articles import Article, Mention
from ..kg.news.claims import Claim
from ..kg.news.storing import Findings
from .linking.lexicon import Lexicon
from .linking.linker import link
from .newsie.extraction import extract
from .parser_model import parser_model, parser_versions
from .syntax import Sentence

# Starting the processes takes as long as reading this many batches.
BATCHES_WORTH_A_POOL = 3


class Annotator:
    def __init__(self, model: str, lexicon: Lexicon) -> None:
        self.model, self.lexicon = model, lexicon

    def parse(self, articles: Sequence[Article]) -> list[list[list[Sentence]]]:
        if not articles:
            return []
        # Slow to load.
        from .parser import load_parser

        parsed = iter(
            load_parser(self.model).parse([text for article in articles for text in article.paragraphs])
        )
        return [list(islice(parsed, len(article.paragraphs))) for article in articles]

    def annotate(self, articles: Sequence[Article]) -> list[Findings]:
        with without_collection():
            return [self._findings(*pair) for pair in zip(articles, self.parse(articles), strict=True)]

    def in_parallel[T](
        self, batches: Iterable[tuple[T, list[Article]]], settings: Settings
    ) -> Iterator[tuple[T, list[Findings]]]:
        """In order, and with only a few batches in memory."""
        from loky import cpu_count

        batches, workers, first = iter(batches), settings.workers or cpu_count(), []
        for label, articles in batches:
            if articles or first:
                first.append((label, articles))
            else:
                yield label, []
            if len(first) == BATCHES_WORTH_A_POOL:
                break
        batches, is_long = chain(first, batches), len(first) == BATCHES_WORTH_A_POOL
        if is_long and (cluster := Cluster.at(settings.ray_address)):
            yield from cluster.map(partial(_on_worker, parser_versions(self.model), self.lexicon), batches)
        elif is_long and workers > 1:
            yield from on_cores(self.annotate, batches, workers)
        else:
            yield from ((label, self.annotate(articles)) for label, articles in batches)

    def _findings(self, article: Article, parsed: list[list[Sentence]]) -> Findings:
        mentions, strangers = link(article, parsed, self.lexicon)
        return Findings(mentions, _with_named_speakers(extract(parsed), mentions), strangers)


def _with_named_speakers(claims: list[Claim], mentions: list[Mention]) -> list[Claim]:
    """ "He" is no use beside a tuple that stands alone."""
    names = {
        (found.paragraph, found.start): found.entity.name
        for found in mentions
        if found.text.lower() in ("he", "she", "his", "her")
    }
    return [
        claim._replace(attributed_to=name)
        if (name := names.get((claim.paragraph, claim.speaker_start or 0))) and claim.attributed_to
        else claim
        for claim in claims
    ]


def _on_worker(versions: str, lexicon: Lexicon) -> Callable[[Sequence[Article]], list[Findings]]:
    model = parser_model(load_settings())
    if (own := parser_versions(model)) != versions:
        raise ConflictError(f"A Ray worker has {own}, and this machine {versions}. Install the same on both.")
    return Annotator(model, lexicon).annotate
