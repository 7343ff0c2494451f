from collections.abc import Iterable, Sequence


def is_string(seq):
    return isinstance(seq, (str, bytes))


def is_iterable(seq, include_strings=False):
    return isinstance(seq, Iterable) and (include_strings or not is_string(seq))


def is_sequence(seq, include_strings=False):
    return isinstance(seq, Sequence) and (include_strings or not is_string(seq))
