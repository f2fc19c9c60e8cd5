"""The names in the graph, indexed for matching against text."""

from bisect import bisect_left
from collections.abc import Collection, Iterable, Iterator
from copy import copy

from ...core.names import SUFFIXES, PersonName, may_be_called, name_key
from ...kg.entities import Profile

Index = dict[str, list[Profile]]


class Lexicon:
    """It never changes, so any number of threads can read it."""

    def __init__(self, profiles: Iterable[Profile]) -> None:
        self.by_id: dict[str, Profile] = {}
        self._names: Index = {}
        self._aliases: Index = {}
        self._cores: Index = {}
        self._surnames: Index = {}
        for profile in profiles:
            self.by_id[profile.id] = profile
            for index, key in self._entries(profile):
                index.setdefault(key, []).append(profile)
        self._keys = sorted({*self._names, *self._aliases, *self._cores, *self._surnames})

    def replacing(self, ids: Collection[str], profiles: Collection[Profile]) -> Lexicon:
        """A copy with these profiles in place of those with these ids."""
        new = copy(self)
        vars(new).update({name: copy(table) for name, table in vars(self).items()})
        for old in filter(None, [new.by_id.pop(id, None) for id in ids]):
            for index, key in new._entries(old):
                index[key] = [other for other in index[key] if other is not old]
        for profile in profiles:
            new.by_id[profile.id] = profile
            for index, key in new._entries(profile):
                new._keys += [] if key in index else [key]
                index[key] = [*index.get(key, ()), profile]
        new._keys.sort()
        return new

    def could_begin(self, key: str) -> bool:
        place = bisect_left(self._keys, key)
        return bool(key) and place < len(self._keys) and self._keys[place].startswith(key)

    def named(self, key: str) -> list[Profile]:
        return self._names.get(key) or self._aliases.get(key, [])

    def loosely_named(self, name: str) -> list[Profile]:
        """People called this, give or take a middle initial or suffix."""
        people = self._cores.get("".join(PersonName.parse(name).core), [])
        return [person for person in people if may_be_called(name, (person.name, *person.aliases))]

    def surnamed(self, key: str) -> list[Profile]:
        return self._surnames.get(key, [])

    def _entries(self, profile: Profile) -> Iterator[tuple[Index, str]]:
        keys = [(self._names, [name_key(profile.name)]), (self._aliases, map(name_key, profile.aliases))]
        if profile.type == "person":
            cores = ("".join(PersonName.parse(name).core) for name in (profile.name, *profile.aliases))
            keys += [(self._cores, cores), (self._surnames, _surname_keys(profile.name))]
        return ((index, key) for index, spellings in keys for key in set(spellings))


def _surname_keys(name: str) -> list[str]:
    """Both "Hollen" and "Van Hollen", since nothing says where a surname starts."""
    words = [key for word in name.split()[1:] if len(key := name_key(word)) > 1 and key not in SUFFIXES]
    return ["".join(words[start:]) for start in range(len(words))]
