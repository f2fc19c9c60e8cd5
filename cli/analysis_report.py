"""An analysis, in a few lines."""

import textwrap
from collections import Counter
from typing import TYPE_CHECKING

from .output import say

if TYPE_CHECKING:
    from ..models.verdicts import Analysis

TUPLES_SHOWN = 5


def show_analysis(heading: str, analysis: Analysis) -> None:
    say(heading)
    others = {"by its authors": analysis.creators, "category": analysis.category, **analysis.other_tasks}
    for task, verdict in {"perspective": analysis.perspective, **others}.items():
        if verdict:
            say(f"  {task}: {verdict.in_words()}")
    evidence = analysis.evidence
    paragraphs = [
        (one.effect, f"paragraph {one.paragraph}: {textwrap.shorten(one.text or '', 80)}")
        for one in evidence.paragraphs
    ]
    entities = [(one.effect, one.entity.name) for one in evidence.entities]
    facts = [(one.effect, f"{one.head.name} {one.relation} {one.tail.name}") for one in evidence.facts]
    for found, most in ((paragraphs, 2), (entities, 1), (facts, 1)):
        for effect, what in sorted(found, key=lambda pair: -abs(pair[0]))[:most]:
            say(f"  evidence: {effect:+.1%} {what}")
    say(f"  topic: {analysis.topic or 'none'}")
    names = Counter(mention.entity.name for mention in analysis.mentions)
    say(f"  mentions: {', '.join(f'{name} ({count})' for name, count in names.most_common()) or 'none'}")
    say(f"  tuples: {len(analysis.tuples)}")
    for found in analysis.tuples[:TUPLES_SHOWN]:
        say(f"    {found.in_words()}")
