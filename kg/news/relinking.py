"""Giving stored articles the mentions that the graph's names now call for, without losing a correction."""

from collections.abc import Sequence

from ..articles import Article, url_key
from ..graph import Graph, Transaction
from .annotations import mention_properties, rewrite, rewritten, span_key
from .corrections import overruled
from .storing import Findings, successors


def store_links(graph: Graph, batch: Sequence[tuple[Article, Findings]]) -> int:
    """Gives the number of articles whose mentions changed. One with no tuples yet gets those too."""

    def write(transaction: Transaction) -> int:
        now = successors(transaction, [found for _, found in batch])
        mentions = {article.key: found.mention_rows(now) for article, found in batch}
        paragraphs = transaction.run("articles/paragraphs", ids=list(mentions), index=None)
        extracted = {paragraph["article"] for paragraph in paragraphs if paragraph["tuples"]}
        tuples = {
            article.key: found.tuple_rows(mentions[article.key])
            for article, found in batch
            if article.key not in extracted
        }
        rows, changed = [], set()
        for paragraph in paragraphs:
            id, index, old = paragraph["article"], paragraph["index"], mention_properties(paragraph)
            found = {
                span_key(paragraph["text"], start, end): {"entity": entity, "corrected": False}
                for entity, _, start, end, _ in mentions[id][index]
            }
            new = overruled(found, {key: value for key, value in old.items() if value["corrected"]})
            if new != old or id in tuples:
                rows.append(rewritten(paragraph, new) | {"tuples": tuples[id][index] if id in tuples else []})
                changed |= {id} if new != old else set()
        rewrite(transaction, rows)
        keys = [
            {
                "id": article.key,
                "strangers": found.strangers,
                "content_key": article.content_key,
                "url_key": url_key(article.url),
            }
            for article, found in batch
        ]
        transaction.run("articles/set", articles=keys)
        return len(changed)

    return graph.exclusively(write)
