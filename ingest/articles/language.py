"""Telling English from the rest, since the parser and the models know nothing else."""

import re

SAMPLE = 3000
# A headline is too short to judge, and can do without any of the commonest words.
FEWEST_LETTERS = 25
FEW_WORDS = 20
# The classifier also knows creoles and dialects, which it takes headlines for.
LANGUAGES = re.compile(
    "en|es|fr|de|it|pt|nl|sv|da|no|fi|pl|cs|sk|hu|ro|tr|el|ru|bg|uk|sr|hr|he|ar|fa|ur|hi|bn|ta|th|vi|id|ko|ja|zh|sw"
)
ENGLISH_SHARE = 0.12
# English by a wide margin over the best other language, in the classifier's log-probability.
MARGIN = 12
_COMMONEST = re.compile(
    r"\b(?:the|of|and|to|that|for|with|from|by|at|it|this|are|were|be|been|have|had|he|she|they|we|you|his|her"
    r"|their|not|but|said|says|who|what|why|how|would|about|after)\b"
)


def foreign_language(text: str) -> str | None:
    """The ISO code of the language that it is in, or None for English and for too little to tell."""
    sample = text[:SAMPLE]
    words = re.findall(r"[^\W\d_]+", sample.lower())
    is_too_short = sum(map(len, words)) < (FEWEST_LETTERS if sample.isascii() else FEWEST_LETTERS // 3)
    if is_too_short or len(_COMMONEST.findall(sample.lower())) >= ENGLISH_SHARE * len(words):
        return None
    # Slow to load, and plain English never gets here.
    from py3langid import langid

    # In a few words, names would count for their own language.
    plain = re.sub(r"(?<!^)\b[A-Z]\S*", "", sample) if len(words) < FEW_WORDS else sample
    if len(plain.encode()) < FEWEST_LETTERS:
        return None
    ranking = [
        (language, score) for language, score in langid.rank(plain.lower()) if LANGUAGES.fullmatch(language)
    ]
    language, best = ranking[0]
    return language if best - dict(ranking)["en"] > MARGIN else None


def not_english(language: str) -> str:
    return (
        f"the text is not in English (it looks like the language {language!r}), and only English can be read"
    )
