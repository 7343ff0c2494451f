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


def ensure_text(value, encoding='utf-8', errors='strict'):
    return value.decode(encoding, errors) if isinstance(value, bytes) else value


def ensure_binary(value, encoding='utf-8', errors='strict'):
    return value.encode(encoding, errors) if isinstance(value, str) else value


ensure_str = ensure_text


def with_metaclass(meta, *bases):
    return meta('Base', bases, {})


def add_metaclass(meta):
    def remake(cls):
        members = {name: member for name, member in vars(cls).items() if name not in ('__dict__', '__weakref__')}
        return meta(cls.__name__, cls.__bases__, members)

    return remake


def reraise(kind, error, trace=None):
    raise (kind() if error is None else error).with_traceback(trace)


def raise_from(error, cause):
    raise error from cause


# What `moves` has: a module, or `module:member`.
_MOVES = {
    'builtins': 'builtins', 'collections_abc': 'collections.abc', 'configparser': 'configparser', 'cPickle': 'pickle',
    'html_parser': 'html.parser', 'http_client': 'http.client', 'http_cookiejar': 'http.cookiejar',
    'http_cookies': 'http.cookies', 'queue': 'queue', 'socketserver': 'socketserver', 'xmlrpc_client': 'xmlrpc.client',
    'urllib_error': 'urllib.error', 'urllib_parse': 'urllib.parse', 'urllib_request': 'urllib.request',
    'cStringIO': 'io:StringIO', 'StringIO': 'io:StringIO', 'filter': 'builtins:filter', 'input': 'builtins:input',
    'map': 'builtins:map', 'range': 'builtins:range', 'xrange': 'builtins:range', 'zip': 'builtins:zip',
    'reduce': 'functools:reduce', 'shlex_quote': 'shlex:quote', 'zip_longest': 'itertools:zip_longest',
}


class _Moved(types.ModuleType):
    """A module whose members are imported only when they are asked for."""

    __path__ = []

    def __init__(self, name, find):
        super().__init__(name)
        self._find = find
        sys.modules[name] = self

    def __getattr__(self, name):
        if name.startswith('__'):
            raise AttributeError(name)
        return self._find(name)


def _load(target):
    module, _, member = target.partition(':')
    return getattr(importlib.import_module(module), member) if member else importlib.import_module(module)


def _table(name, targets):
    """Those of its members that are modules can also be imported by their dotted names."""
    def find(member):
        if member not in targets:
            raise AttributeError("Understudy's %s has no '%s'" % (name, member))
        return _load(targets[member])

    for member, target in targets.items():
        if ':' not in target:
            _Moved('%s.%s' % (name, member), lambda wanted, target=target: _load('%s:%s' % (target, wanted)))
    return _Moved(name, find)


__path__ = []
moves = _table(__name__ + '.moves', _MOVES)
moves.urllib = _table(__name__ + '.moves.urllib', {
    'error': 'urllib.error', 'parse': 'urllib.parse', 'request': 'urllib.request', 'response': 'urllib.response',
})
