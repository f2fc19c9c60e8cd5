"""What the rules must know of particular words. The verb classes are named as in VerbNet."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Verbs that are incomplete without a place or manner, by class.
_NEEDS_ADVERBIAL = {
    "copular (seem-109, become-109.1)": "be remain stay keep stand lie sit appear get",
    "exist-47.1, lodge-46": "exist live reside dwell lodge settle belong",
    "escape-51.1, meander-47.7": "go come head lead stretch extend range",
    "rely-70, comprise-107.2, result-27.2": "rely depend consist stem result amount last behave",
}
_NEEDS_ADVERBIAL_AFTER_OBJECT = {
    "put-9.1, put_spatial-9.2": "put place set position insert install locate situate lay stand hang",
    "send-11.1, bring-11.3": "send bring take get drive lead",
    "keep-15.2, confine-92": "keep leave confine treat",
}
NEEDS_ADVERBIAL = _words(" ".join(_NEEDS_ADVERBIAL.values()))
NEEDS_ADVERBIAL_AFTER_OBJECT = _words(" ".join(_NEEDS_ADVERBIAL_AFTER_OBJECT.values()))

SPEECH = _words("""
    acknowledge add admit announce answer argue assert assure boast caution charge claim complain concede
    conclude confirm contend continue convince counter declare disclose emphasize estimate exclaim explain
    indicate inform insist joke lament maintain mention note observe post proclaim promise predict quip
    reassure recall reiterate remark remind repeat reply report respond reveal say shout state stress suggest
    swear tell testify tweet vow warn write yell rule find show point offer pledge signal hint imply
""")
# The modality that a verb, noun or adjective gives to the clause that it governs.
ATTITUDES = {
    **dict.fromkeys(
        _words("deny dispute refute reject dismiss contest denial false untrue lie myth hoax disprove"),
        "denied",
    ),
    **dict.fromkeys(_words("doubt doubtful unlikely unclear uncertain skeptical impossible"), "doubted"),
    **dict.fromkeys(
        _words(
            "allege accuse allegation allegations accusation accusations rumor rumors rumour charges claims"
        ),
        "alleged",
    ),
    **dict.fromkeys(
        _words("""
            believe think feel suspect assume suppose expect fear worry guess reckon imagine figure bet
            speculate belief idea notion theory view suspicion suspicions fears concern concerns confident
            convinced
            sure afraid worried concerned
        """),
        "believed",
    ),
    **dict.fromkeys(
        _words(
            "hope wish want demand urge request recommend propose require order prefer ensure hopes demands"
        ),
        "wished",
    ),
    **dict.fromkeys(_words("possible likely probable possibility chance risk seem appear"), "possible"),
    **dict.fromkeys(_words("ask wonder question"), "question"),
    "pretend": "hypothetical",
}
# These take the clause that they govern for granted.
FACTIVE = _words("fact know realize realise regret learn discover remember notice forget aware glad")
MODALS = {
    **dict.fromkeys(_words("will 'll wo shall"), "future"),
    **dict.fromkeys(_words("would 'd"), "hypothetical"),
    **dict.fromkeys(_words("can ca could may might"), "possible"),
    **dict.fromkeys(_words("must should ought"), "necessary"),
}
HEDGES = {
    **dict.fromkeys(_words("allegedly supposedly purportedly"), "alleged"),
    **dict.fromkeys(_words("reportedly apparently"), "reported"),
    **dict.fromkeys(_words("perhaps maybe possibly probably likely presumably potentially"), "possible"),
    **dict.fromkeys(_words("almost nearly"), "hypothetical"),
}
CONDITIONS = _words("if unless provided providing assuming whether lest")
NEGATIVE_PRONOUNS = _words("nobody none nothing neither")
RELATIVE_PRONOUNS = _words("who whom which that")
# They tie a sentence to its neighbours, and say nothing of the event.
CONNECTIVES = _words("""
    however moreover furthermore nevertheless nonetheless meanwhile thus therefore hence indeed instead also
    then so yet still too though even just additionally consequently likewise besides anyway otherwise now
""")
