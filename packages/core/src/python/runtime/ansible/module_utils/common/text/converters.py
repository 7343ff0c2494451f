"""Text and bytes, either from the other."""
import datetime
import json
from collections.abc import Mapping, Set


def _handler(errors):
    return 'surrogateescape' if errors is None or errors.startswith('surrogate_') else errors


def _other(value, nonstring, empty, convert):
    if nonstring == 'passthru':
        return value
    if nonstring == 'empty':
        return empty
    if nonstring == 'simplerepr':
        return convert(str(value))
    raise TypeError('obj must be a string type')


def to_bytes(obj, encoding='utf-8', errors=None, nonstring='simplerepr'):
    if isinstance(obj, bytes):
        return obj
    if not isinstance(obj, str):
        return _other(obj, nonstring, b'', lambda text: to_bytes(text, encoding, errors))
    try:
        return obj.encode(encoding, _handler(errors))
    except UnicodeEncodeError:
        if errors not in (None, 'surrogate_then_replace'):
            raise
        return obj.encode(encoding, 'replace')


def to_text(obj, encoding='utf-8', errors=None, nonstring='simplerepr'):
    if isinstance(obj, bytes):
        return obj.decode(encoding, _handler(errors))
    return obj if isinstance(obj, str) else _other(obj, nonstring, '', str)


to_native = to_text


def _convert_all(data, kind, convert):
    if isinstance(data, dict):
        return dict(_convert_all(pair, kind, convert) for pair in data.items())
    if isinstance(data, (list, tuple)):
        return (list if isinstance(data, list) else tuple)(_convert_all(item, kind, convert) for item in data)
    return convert(data) if isinstance(data, kind) else data


def container_to_bytes(d, encoding='utf-8', errors='surrogate_or_strict'):
    return _convert_all(d, str, lambda text: to_bytes(text, encoding, errors))


def container_to_text(d, encoding='utf-8', errors='surrogate_or_strict'):
    return _convert_all(d, bytes, lambda raw: to_text(raw, encoding, errors))


def _as_json(value):
    if isinstance(value, (datetime.datetime, datetime.date)):
        return value.isoformat()
    if isinstance(value, (Set, Mapping)):
        return list(value) if isinstance(value, Set) else dict(value)
    raise TypeError('Cannot json serialize %s' % (value,))


def jsonify(data, **options):
    return json.dumps(container_to_text(data), default=_as_json, **options)
