"""Write the outlets' starting ratings from the labels in the AllSides data set.

Usage: python tools/seed_outlets.py ALLSIDES
"""

import csv
import re
import sys
from collections import Counter, defaultdict
from pathlib import Path

from tldextract import TLDExtract

from politigraph.core.names import name_key
from politigraph.core.progress import silent
from politigraph.ingest.articles.allsides import find_allsides, read_allsides
from politigraph.kg.articles import Entry
from politigraph.kg.news.outlets import SEED_FILE

FEWEST_ARTICLES = 5
AGREEMENT = 0.9
DOMAINS = TLDExtract(suffix_list_urls=(), cache_dir=None)
# Anyone can publish there.
PLATFORMS = ("medium.com", "wikipedia.org")


def tidy(name: str) -> str:
    """An outlet's news pages stand for the outlet."""
    return re.sub(r" \((?:Online|Web News|Online News|News|blog)\)| - News| Online(?= News)|\.com$", "", name)


def main(allsides: str) -> None:
    source = find_allsides(Path(allsides))
    assert source, f"{allsides} is not the AllSides data set"
    labels, hosts, names = defaultdict(Counter), defaultdict(Counter), defaultdict(Counter)
    for entry in read_allsides(source, silent):
        if isinstance(entry, Entry) and (name := entry.article.outlet):
            name, parts = tidy(name), DOMAINS(entry.article.url or "")
            host = parts.fqdn if parts.domain == "go" else parts.top_domain_under_public_suffix
            labels[name][entry.article.label] += 1
            hosts[name][host] += 1
            names[host][name] += 1
    rows = []
    for name, counts in sorted(labels.items()):
        (side, count), (host, _) = counts.most_common(1)[0], hosts[name].most_common(1)[0]
        # A columnist is rated too, and is not the domain's main source nor named like it.
        main_name = names[host].most_common(1)[0][0]
        is_outlet = main_name == name or name_key(name)[:6] == name_key(main_name)[:6]
        if (
            is_outlet
            and "guest" not in name.lower()
            and host not in PLATFORMS
            and count >= max(FEWEST_ARTICLES, AGREEMENT * counts.total())
        ):
            agreeing = sum(
                number for other, number in names[host].items() if labels[other].most_common(1)[0][0] == side
            )
            owns_host = main_name == name and agreeing > names[host].total() / 2
            rows.append((name, host if owns_host else "", side))
    with SEED_FILE.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows([("name", "domain", "side"), *rows])


if __name__ == "__main__":
    main(*sys.argv[1:])
