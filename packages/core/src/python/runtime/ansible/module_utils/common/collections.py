from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, MutableMapping, Sequence


class ImmutableDict(Hashable, Mapping):
    def __init__(self, *args, **keywords):
        self._items = dict(*args, **keywords)

    def __getitem__(self, key):
        return self._items[key]

    def __iter__(self):
        return iter(self._items)

    def __len__(self):
        return len(self._items)

    def __hash__(self):
        return hash(frozenset(self.items()))

    def __repr__(self):
        return 'ImmutableDict(%r)' % self._items

    def union(self, overriding_mapping):
        return ImmutableDict(self._items, **overriding_mapping)

    def difference(self, subtractive_iterable):
        unwanted = set(subtractive_iterable)
        return ImmutableDict(pair for pair in self.items() if pair[0] not in unwanted)


def count(seq):
    if not is_iterable(seq):
        raise Exception('Argument provided is not an iterable')
    return dict(Counter(seq))


def is_string(seq):
    return isinstance(seq, (str, bytes))


def is_iterable(seq, include_strings=False):
    return isinstance(seq, Iterable) and (include_strings or not is_string(seq))


def is_sequence(seq, include_strings=False):
    return isinstance(seq, Sequence) and (include_strings or not is_string(seq))
