"""Parsing an article once, for its mentions and its tuples, here or on every core."""

import os
import signal
import time
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Future
from itertools import chain, islice
from threading import Thread
from typing import TypeVar

from ..core.errors import UnavailableError
from ..core.memory import do_without_torch, without_collection
from ..kg.articles import Article, Mention
from ..kg.news.claims import Claim
from ..kg.news.storing import Findings
from .linking.lexicon import Lexicon
from .linking.linker import link
from .newsie.extraction import extract
from .syntax import Sentence

T = TypeVar("T")
# Starting the processes takes as long as reading this many batches.
BATCHES_WORTH_A_POOL = 3
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")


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

    def in_parallel(
        self, batches: Iterable[tuple[T, list[Article]]], workers: int | None
    ) -> Iterator[tuple[T, list[Findings]]]:
        """In order, and with only a few batches in memory."""
        from loky import ProcessPoolExecutor, cpu_count
        from loky.process_executor import BrokenProcessPool

        batches, workers, first = iter(batches), workers or cpu_count(), []
        for label, articles in batches:
            if articles or first:
                first.append((label, articles))
            else:
                yield label, []
            if len(first) == BATCHES_WORTH_A_POOL:
                break
        if workers == 1 or len(first) < BATCHES_WORTH_A_POOL:
            yield from ((label, self.annotate(articles)) for label, articles in chain(first, batches))
            return
        pool = ProcessPoolExecutor(workers, initializer=_start, initargs=(self, os.getpid()), env=_ONE_THREAD)
        running: deque[tuple[T, Future[list[Findings]]]] = deque()
        try:
            for label, articles in chain(first, batches):
                running.append((label, pool.submit(_annotate, articles)))
                if len(running) > 2 * workers:
                    label, future = running.popleft()
                    yield label, future.result()
            yield from ((label, future.result()) for label, future in running)
        except BrokenProcessPool as error:
            raise UnavailableError(
                "A parsing process ended, perhaps for lack of memory. Run the command again to carry on, "
                "with a lower POLITIGRAPH_WORKERS if it recurs."
            ) from error
        finally:
            pool.shutdown(kill_workers=True)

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


_in_this_worker: list[Annotator] = []


def _start(annotator: Annotator, parent: int) -> None:
    do_without_torch()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_end_with, args=(parent,), daemon=True).start()
    _in_this_worker.append(annotator)


def _end_with(parent: int) -> None:
    while os.getppid() == parent:
        time.sleep(1)
    os._exit(1)


def _annotate(articles: list[Article]) -> list[Findings]:
    return _in_this_worker[0].annotate(articles)
