"""Values as JSON that keeps their types: the other end of values/wire.ts."""
import base64
import datetime
from collections.abc import Iterable, Mapping

_EPOCH = datetime.datetime(1970, 1, 1)
_MICROSECOND = datetime.timedelta(microseconds=1)
_FLOAT_NAMES = {'inf': 'Infinity', '-inf': '-Infinity', 'nan': 'NaN'}


class UnsafeText(str):
    """Text that is never rendered."""

    __UNSAFE__ = True


def encode(value):
    if value is None or isinstance(value, bool):
        return value
    if isinstance(value, str):
        return {'unsafe': value} if isinstance(value, UnsafeText) else value
    if isinstance(value, int):
        return value if abs(value) < 2 ** 53 else {'int': str(value)}
    if isinstance(value, float):
        return {'float': _FLOAT_NAMES.get(repr(value), repr(value))}
    if isinstance(value, bytes):
        return {'bytes': base64.b64encode(value).decode()}
    if isinstance(value, datetime.timedelta):
        return {'timedelta': str(value // _MICROSECOND)}
    if isinstance(value, datetime.date):
        return {'datetime': _encode_time(value)}
    if isinstance(value, Mapping):
        return {'dict': [encode(part) for pair in value.items() for part in pair]}
    if isinstance(value, tuple):
        return {'tuple': [encode(item) for item in value]}
    # An object of any other class can only cross as its text.
    is_list = isinstance(value, Iterable) and type(value).__str__ is object.__str__
    return [encode(item) for item in value] if is_list else str(value)


def _encode_time(value):
    if not isinstance(value, datetime.datetime):
        return [str((value - _EPOCH.date()) // _MICROSECOND), None, 'date']
    offset = value.utcoffset()
    wall = (value.replace(tzinfo=None) - _EPOCH) // _MICROSECOND
    return [str(wall), None if offset is None else int(offset.total_seconds()) // 60, 'datetime']


def _decode_time(parts):
    wall, offset, kind = parts
    zone = None if offset is None else datetime.timezone(datetime.timedelta(minutes=offset))
    time = (_EPOCH + int(wall) * _MICROSECOND).replace(tzinfo=zone)
    return time.date() if kind == 'date' else time


_DECODERS = {
    'dict': lambda parts: dict(zip(decode(parts[::2]), decode(parts[1::2]))),
    'tuple': lambda items: tuple(decode(items)),
    'int': int,
    'float': float,
    'bytes': base64.b64decode,
    'unsafe': UnsafeText,
    'timedelta': lambda micros: int(micros) * _MICROSECOND,
    'datetime': _decode_time,
}


def decode(wire):
    if isinstance(wire, list):
        return [decode(item) for item in wire]
    if not isinstance(wire, dict):
        return wire
    (kind, content), = wire.items()
    return _DECODERS[kind](content)
