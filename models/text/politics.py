"""Whether a text is about politics at all. A model of left and right would label a recipe too."""

import re

from ...kg.subgraphs import Subgraph

# A trailing * stands for any ending.
TERMS = """
abortion* activis* administration* ambassador* amendment* asylum authoritarian* authorities ballot*
bipartisan* budget cabinet campaign* candida* capitalis* capitol caucus* censor* chancellor citizen*
civil-rights climate-change coalition communis* congress* conservati* constitution* council* corruption coup
democra* deport* dictator* diploma* discriminat* economy elected election* elector* embassy emissions
extremis* federal* feminis* filibuster* foreign-policy free-speech gop govern* gun-control ideolog* immigra*
impeach* indict* inequality justice* lawmaker* lawsuit* left-wing leftist* legaliz* legislat* lgbt* liberal*
libertarian* lobby* mayor* medicaid medicare migrant* militar* minimum-wage minister* ministry nationalis*
nato nominee* obamacare officials parliament* partisan* pentagon police policies policy politic* populis*
presiden* progressive* propaganda prosecutor* protest* racis* referendum reform* refugee* regime* regulat*
republican* right-wing sanctions senat* socialis* subsid* supreme-court tariff* tax taxes taxpayer*
terroris* treaty troops unemploy* union unions veto* vote voted voter* votes voting welfare white-house
"""
_TERM = re.compile(rf"\b(?:{'|'.join(TERMS.split())})\b".replace("-", "[ -]").replace("*", r"\w*"))
LEAST_SIGNS, WORDS_PER_SIGN = 2, 250
READ = 20_000


def is_political(article: Subgraph) -> bool:
    """It takes two different terms or one entity from the graph, and more of them in a longer text."""
    text = " ".join([article.title or "", *(paragraph.text for paragraph in article.paragraphs)])[
        :READ
    ].lower()
    terms, weight = _TERM.findall(text), LEAST_SIGNS * len(article.entities)
    return len(set(terms)) + weight >= LEAST_SIGNS and (len(terms) + weight) * WORDS_PER_SIGN >= len(
        text.split()
    )
