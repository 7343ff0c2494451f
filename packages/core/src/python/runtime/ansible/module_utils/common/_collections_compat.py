from collections.abc import (
    Callable, Container, Hashable, Iterable, Iterator, Mapping, MutableMapping, MutableSequence, MutableSet, Sequence,
    Set, Sized,
)
