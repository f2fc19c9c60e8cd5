"""The English that stands around names."""

ROLE_BY_TITLE = {
    **dict.fromkeys(["sen", "sens", "senator", "senators"], "senator"),
    **dict.fromkeys(
        ["rep", "reps", "representative", "congressman", "congresswoman", "speaker"], "congressperson"
    ),
    **dict.fromkeys(["gov", "governor"], "governor"),
    **dict.fromkeys(["president", "pres"], "president"),
    "vicepresident": "vice president",
    "justice": "justice",
    "secretary": "cabinet member",
}
WOMENS_TITLES = frozenset({"mrs", "ms", "miss", "lady"})
TITLES = (
    frozenset(ROLE_BY_TITLE)
    | WOMENS_TITLES
    | frozenset(
        ["mr", "dr", "gen", "general", "lt", "sec", "judge", "mayor", "leader", "majority", "minority", "whip", "chair", "chairman", "chairwoman", "director", "ambassador", "attorney", "counsel", "candidate", "nominee", "elect", "vice", "former", "then", "acting", "us"]
    )
)
# A full stop after these does not end a sentence.
ABBREVIATIONS = ("Mr", "Ms", "Dr", "Lt", "Mrs", "Sen", "Rep", "Gov", "Gen", "Sec", "Sens", "Reps", "Pres")
CONNECTORS = ("of", "the", "and", "for", "to", "on", "de", "del", "la", "van", "von")
WEEKDAYS = frozenset(["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"])
# Capitalised because they open a sentence, and so not a given name.
OPENERS = WEEKDAYS | frozenset(
    ["a", "after", "against", "also", "although", "among", "an", "and", "as", "asked", "at", "because", "before", "both", "but", "by", "despite", "did", "does", "during", "even", "for", "from", "had", "has", "however", "if", "in", "indeed", "instead", "is", "like", "many", "meanwhile", "most", "neither", "nor", "not", "now", "of", "on", "once", "one", "only", "or", "other", "several", "since", "so", "some", "still", "that", "the", "though", "to", "today", "under", "unless", "unlike", "until", "was", "what", "when", "where", "whether", "while", "why", "with", "would", "yesterday", "yet"]
)
# After a state or surname, these leave it meaning itself: "Trump Administration", but not "Trump Tower".
KEEP_THE_MEANING = (
    TITLES | WEEKDAYS | frozenset(["i", "administration", "campaign", "cabinet", "legislature", "department", "party"])
)
# After any name, these make it the name of something else: "Ronald Reagan Airport".
CHANGE_THE_MEANING = frozenset(
    ["airport", "avenue", "boulevard", "building", "center", "college", "county", "foundation", "high", "hotel", "institute", "library", "memorial", "museum", "republic", "school", "socialists", "street", "tower", "university"]
)
# Alone, these mean something other than the entity more often than not.
NEVER_ALONE = frozenset({"washington", "independent"})
