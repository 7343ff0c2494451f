"""What code that was written for Python 2 and 3 alike takes from six."""
import importlib
import io
import sys
import types

PY2, PY3 = False, True
string_types, integer_types, text_type, binary_type = (str,), (int,), str, bytes
StringIO, BytesIO = io.StringIO, io.BytesIO


def iteritems(mapping):
    return iter(mapping.items())


def iterkeys(mapping):
    return iter(mapping.keys())


def itervalues(mapping):
    return iter(mapping.values())


def b(text):
    return text.encode('latin-1')


def u(text):
    return text


def raise_from(error, cause):
    raise error from cause


class _Moved(types.ModuleType):
    """Members that are imported only when they are asked for: each is `module` or `module:member`."""

    __path__ = []

    def __init__(self, suffix, members):
        super().__init__(__name__ + suffix)
        self._members = members
        sys.modules[self.__name__] = self

    def __getattr__(self, name):
        if name not in self._members:
            raise AttributeError(name)
        module, _, member = self._members[name].partition(':')
        found = importlib.import_module(module)
        return getattr(found, member) if member else found


def _all_of(module, names):
    return {name: module + ':' + name for name in names.split()}


__path__ = []
moves = _Moved('.moves', dict(
    _all_of('builtins', 'range zip map filter input'),
    xrange='builtins:range', reduce='functools:reduce', zip_longest='itertools:zip_longest', shlex_quote='shlex:quote',
    StringIO='io:StringIO', cStringIO='io:StringIO', builtins='builtins', configparser='configparser',
    http_client='http.client', queue='queue', cPickle='pickle',
))
moves.urllib = _Moved('.moves.urllib', {})
moves.urllib.parse = _Moved('.moves.urllib.parse', _all_of(
    'urllib.parse',
    'quote quote_plus unquote unquote_plus urlencode urljoin urlparse urlsplit urlunparse urlunsplit parse_qs parse_qsl',
))
moves.urllib.error = _Moved('.moves.urllib.error', _all_of('urllib.error', 'HTTPError URLError'))
