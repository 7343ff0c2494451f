"""Values as JSON that keeps their types: the other end of python/wire.ts."""
import base64
import datetime
import sys
from collections.abc import Iterable, Mapping

from understudy import marks

_EPOCH = datetime.datetime(1970, 1, 1)
_MICROSECOND = datetime.timedelta(microseconds=1)
_FLOAT_NAMES = {'inf': 'Infinity', '-inf': '-Infinity', 'nan': 'NaN'}


class VaultedText:
    """A `!vault` value that no secret of the run opens. It can be handed back, and fails when it is read."""

    def __init__(self, ciphertext: str):
        self.ciphertext = ciphertext

    def __str__(self) -> str:
        raise ValueError('Decryption failed: no vault secret of the run opens this value')


def _is_undefined(value) -> bool:
    # Only a plugin that has imported Jinja can have one.
    return isinstance(value, getattr(sys.modules.get('jinja2'), 'Undefined', ()))


def encode(value):
    if value is None or isinstance(value, bool):
        return value
    if isinstance(value, str):
        return {'unsafe': value} if marks.looks_like_template(value) and not marks.may_render(value) else value
    if isinstance(value, int):
        return value if abs(value) < 2 ** 53 else {'int': str(value)}
    if isinstance(value, float):
        text = float.__repr__(value)
        return {'float': _FLOAT_NAMES.get(text, text)}
    if isinstance(value, bytes):
        return {'bytes': base64.b64encode(value).decode()}
    if isinstance(value, datetime.timedelta):
        return {'timedelta': str(value // _MICROSECOND)}
    if isinstance(value, datetime.date):
        return {'datetime': _encode_time(value)}
    if isinstance(value, VaultedText):
        return {'vault': value.ciphertext}
    if _is_undefined(value):
        return {'undefined': value._undefined_message}
    if isinstance(value, Mapping):
        return {'dict': [part for key, member in value.items() for part in (_encode_key(key), encode(member))]}
    if isinstance(value, tuple):
        return {'tuple': [encode(item) for item in value]}
    # An object of any other class can only cross as its text.
    is_list = isinstance(value, Iterable) and type(value).__str__ is object.__str__
    return [encode(item) for item in value] if is_list else str(value)


def _encode_key(key):
    return key if isinstance(key, str) else encode(key)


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


def _decode_undefined(message):
    from understudy.undefined import AnsibleUndefined

    return AnsibleUndefined(hint=message)


_DECODERS = {
    'dict': lambda parts: dict(zip(decode(parts[::2]), decode(parts[1::2]))),
    'tuple': lambda items: tuple(decode(items)),
    'int': int,
    'float': float,
    'bytes': base64.b64decode,
    'unsafe': marks.unsafe,
    'kept': str,
    'vault': VaultedText,
    'undefined': _decode_undefined,
    'timedelta': lambda micros: int(micros) * _MICROSECOND,
    'datetime': _decode_time,
}


def decode(wire):
    if isinstance(wire, list):
        return [decode(item) for item in wire]
    if not isinstance(wire, dict):
        return marks.trusted(wire) if marks.looks_like_template(wire) else wire
    (kind, content), = wire.items()
    return _DECODERS[kind](content)
