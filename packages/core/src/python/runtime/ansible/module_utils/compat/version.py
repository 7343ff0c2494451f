"""Version numbers that compare as those of Python's former distutils did."""
import operator
import re


def _comparison(holds):
    def compare(self, other):
        if isinstance(other, str):
            other = type(self)(other)
        return holds(self._key(), other._key()) if isinstance(other, self._kind) else NotImplemented

    return compare


class Version:
    __eq__, __lt__, __le__, __gt__, __ge__ = map(_comparison, (
        operator.eq, operator.lt, operator.le, operator.gt, operator.ge))
    __hash__ = None

    def __init__(self, vstring=None):
        if vstring:
            self.parse(vstring)

    def __repr__(self):
        return "%s ('%s')" % (type(self).__name__, self)


class LooseVersion(Version):
    """Any text: its numbers, its words and what lies between them compare in their order."""

    def parse(self, vstring):
        self.vstring = vstring
        parts = re.findall(r'\d+|[a-z]+|[^\da-z.]+', vstring)
        self.version = [int(part) if part.isdecimal() else part for part in parts]

    def _key(self):
        return self.version

    def __str__(self):
        return self.vstring


class StrictVersion(Version):
    """Two or three numbers, and perhaps the number of an alpha or a beta: 1.2, 1.2.3b4."""

    def parse(self, vstring):
        match = re.match(r'(\d+)\.(\d+)(?:\.(\d+))?(?:([ab])(\d+))?$', vstring, re.ASCII)
        if not match:
            raise ValueError("invalid version number '%s'" % vstring)
        *numbers, stage, count = match.groups()
        self.version = tuple(int(number or 0) for number in numbers)
        self.prerelease = stage and (stage, int(count))

    def _key(self):
        return self.version, self.prerelease is None, self.prerelease or ()

    def __str__(self):
        numbers = self.version if self.version[2] else self.version[:2]
        return '.'.join(map(str, numbers)) + ''.join(map(str, self.prerelease or ()))


LooseVersion._kind, StrictVersion._kind = LooseVersion, StrictVersion
