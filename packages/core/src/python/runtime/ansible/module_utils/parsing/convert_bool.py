BOOLEANS_TRUE = frozenset(['y', 'yes', 'on', '1', 'true', 't', 1])
BOOLEANS_FALSE = frozenset(['n', 'no', 'off', '0', 'false', 'f', 0])
BOOLEANS = BOOLEANS_TRUE | BOOLEANS_FALSE


def boolean(value, strict=True):
    word = value.decode() if isinstance(value, bytes) else value
    word = word.strip().lower() if isinstance(word, str) else word
    if word in BOOLEANS or not strict:
        return word in BOOLEANS_TRUE
    raise TypeError("The value '%s' is not a valid boolean.  Valid booleans include: %s" % (
        value, ', '.join(sorted(repr(each) for each in BOOLEANS))))
