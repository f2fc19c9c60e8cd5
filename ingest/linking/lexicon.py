"""The names in the graph, indexed for matching against text."""

from collections import defaultdict
from collections.abc import Iterable

from ...core.names import SUFFIXES, PersonName, may_be_called, name_key
from ...kg.entities import Profile

Index = dict[str, list[Profile]]


class Lexicon:
    def __init__(self, profiles: Iterable[Profile]) -> None:
        self._names: Index = defaultdict(list)
        self._aliases: Index = defaultdict(list)
        self._cores: Index = defaultdict(list)
        self._surnames: Index = defaultdict(list)
        for profile in profiles:
            names = (profile.name, *profile.aliases)
            _file(self._names, [name_key(profile.name)], profile)
            _file(self._aliases, map(name_key, profile.aliases), profile)
            if profile.type == "person":
                _file(self._cores, ("".join(PersonName.parse(name).core) for name in names), profile)
                _file(self._surnames, _surname_keys(profile.name), profile)
        keys = {*self._names, *self._aliases, *self._cores, *self._surnames}
        self._prefixes = {key[:length] for key in keys for length in range(1, len(key) + 1)}

    def could_begin(self, key: str) -> bool:
        return key in self._prefixes

    def named(self, key: str) -> list[Profile]:
        return self._names.get(key) or self._aliases.get(key, [])

    def loosely_named(self, name: str) -> list[Profile]:
        """People called this, give or take a middle initial or suffix."""
        people = self._cores.get("".join(PersonName.parse(name).core), [])
        return [person for person in people if may_be_called(name, (person.name, *person.aliases))]

    def surnamed(self, key: str) -> list[Profile]:
        return self._surnames.get(key, [])


def _file(index: Index, keys: Iterable[str], profile: Profile) -> None:
    for key in set(keys):
        index[key].append(profile)


def _surname_keys(name: str) -> list[str]:
    """Both "Hollen" and "Van Hollen", since nothing says where a surname starts."""
    words = [key for word in name.split()[1:] if len(key := name_key(word)) > 1 and key not in SUFFIXES]
    return ["".join(words[start:]) for start in range(len(words))]
