"""The English that stands around names."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


ROLE_BY_TITLE = {
    **dict.fromkeys(_words("sen sens senator senators"), "senator"),
    **dict.fromkeys(_words("rep reps representative congressman congresswoman speaker"), "congressperson"),
    **dict.fromkeys(_words("gov governor"), "governor"),
    **dict.fromkeys(_words("president pres"), "president"),
    "vicepresident": "vice president",
    "justice": "justice",
    "secretary": "cabinet member",
}
WOMENS_TITLES = _words("mrs ms miss lady")
_OTHER_TITLES = _words("""
    acting ambassador attorney candidate chair chairman chairwoman congressional counsel director dr
    elect former gen general judge leader lt majority mayor minority mr nominee sec then us vice whip
""")
TITLES = _OTHER_TITLES.union(ROLE_BY_TITLE, WOMENS_TITLES)
# A full stop after these does not end a sentence.
ABBREVIATIONS = _words("Mr Ms Dr Lt Mrs Sen Rep Gov Gen Sec Sens Reps Pres")
CONNECTORS = _words("of the and for to on de del la van von")
WEEKDAYS = _words("monday tuesday wednesday thursday friday saturday sunday")
# Capitalised because they open a sentence, and so not a given name.
OPENERS = WEEKDAYS | _words("""
    a after against also although among an and as asked at because before both but by despite did does
    during even for from had has however if in indeed instead is like many meanwhile most neither nor
    not now of on once one only or other several since so some still that the though to today under
    unless unlike until was what when where whether while why with would yesterday yet
""")
# After a state or surname, these leave it meaning itself: "Trump Administration", but not "Trump Tower".
KEEP_THE_MEANING = (
    TITLES | WEEKDAYS | _words("i administration campaign cabinet legislature department party")
)
# After any name, these make it the name of something else: "Ronald Reagan Airport".
CHANGE_THE_MEANING = _words("""
    airport avenue boulevard building center college county foundation high hotel institute library
    memorial museum republic school socialists street tower university
""")
# Alone, these mean something other than the entity more often than not.
NEVER_ALONE = _words("independent")
PRONOUN_BY_TITLE = {
    **dict.fromkeys(_words("mr sir man congressman spokesman chairman father son husband brother boy"), "he"),
    **dict.fromkeys(
        WOMENS_TITLES | _words("woman congresswoman spokeswoman mother daughter wife sister girl"), "she"
    ),
}
OTHER_CALLINGS = _words("""
    actor actress analyst anchor artist athlete author coach columnist comedian correspondent detective
    economist editor journalist officer pastor philosopher photographer player producer professor
    quarterback reporter
    resident sheriff singer spokesman spokeswoman spokesperson student writer
""")
_PEOPLE = TITLES.union(PRONOUN_BY_TITLE, OTHER_CALLINGS) | _words("""
    aide official lawmaker lawyer person source host friend colleague opponent rival victim suspect witness
    member democrat republican incumbent billionaire executive chief boss head minister chancellor pope king
    prince
    whistleblower guest aid teen child agent defendant doctor veteran mogul star
""")


def is_for_a_person(noun: str) -> bool:
    return noun in _PEOPLE or (
        noun.endswith(("ist", "ian", "man", "ner", "ser", "sor", "tor", "ger", "ker")) and len(noun) > 5
    )
