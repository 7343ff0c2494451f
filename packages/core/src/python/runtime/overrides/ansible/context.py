"""The flags of the command."""
from collections.abc import Mapping

from understudy.channel import ask
from understudy.lacking import Lacking


class _Flags(Mapping):
    def __getitem__(self, name):
        flags = ask('flags')
        if name not in flags:
            raise Lacking("Understudy's CLIARGS has no '%s'" % name)
        return flags[name]

    def __contains__(self, name):
        return name in ask('flags')

    def __iter__(self):
        return iter(ask('flags'))

    def __len__(self):
        return len(ask('flags'))


CLIARGS = _Flags()
