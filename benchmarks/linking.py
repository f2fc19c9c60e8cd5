"""How many of the politicians that SEESAW's annotators list are linked, and a sample of mentions to judge.

Usage: python benchmarks/linking.py SEESAW
"""

import json
import random
import sys
from collections import Counter
from pathlib import Path

from politigraph.core.errors import PolitigraphError
from politigraph.core.settings import Settings
from politigraph.ingest.pipeline import annotator_for
from politigraph.kg.articles import Article, Mention
from politigraph.kg.entities import EntityRef, resolve
from politigraph.kg.graph import Graph
from politigraph.kg.store import open_store

SAMPLE, SEED = 300, 2027


def entity_called(graph: Graph, name: str) -> EntityRef | None:
    try:
        return resolve(graph, name, ["person"])
    except PolitigraphError:
        return None


def in_context(article: Article, mention: Mention) -> str:
    """A pronoun needs more of what came before."""
    before = " ".join(
        [*article.paragraphs[: mention.paragraph], article.paragraphs[mention.paragraph][: mention.start]]
    )
    is_pronoun = mention.text.lower() in ("he", "him", "his", "she", "her", "hers")
    after = article.paragraphs[mention.paragraph][mention.end :]
    return f"{mention.entity.name}\t{before[-200 if is_pronoun else -30 :]}[{mention.text}]{after[:25]}"


def main(folder: str) -> None:
    paths = sorted(Path(folder, "articles").glob("*.json"))
    documents = [json.loads(path.read_text()) for path in paths]
    articles = [
        Article(title=one["title"], text="\n".join(part["text"] for part in one["text"])) for one in documents
    ]
    # SEESAW's own list of politicians, to count those whom the graph lacks.
    politicians = json.loads(Path(folder, "ideologyKB.json").read_text())
    counts: Counter[str] = Counter()
    with open_store(Settings()) as store:
        findings = annotator_for(store.graph, Settings()).annotate(articles)
        for path, found in zip(paths, findings, strict=True):
            linked = {mention.entity.id for mention in found.mentions}
            for name, kinds, *_ in json.loads(Path(folder, "annotations", path.name).read_text())[
                "entity lists"
            ]:
                entity = entity_called(store.graph, name) if "People" in kinds else None
                if entity and entity.type == "person":
                    counts["linked" if entity.id in linked else "missed"] += 1
                elif "People" in kinds and not entity and name in politicians:
                    counts["not in the graph"] += 1
    mentions = [
        (article, mention)
        for article, found in zip(articles, findings, strict=True)
        for mention in found.mentions
    ]
    for article, mention in random.Random(SEED).sample(mentions, SAMPLE):
        print(in_context(article, mention))
    print(f"{len(mentions)} mentions. Politicians listed: {dict(counts)}", file=sys.stderr)


if __name__ == "__main__":
    main(*sys.argv[1:])
