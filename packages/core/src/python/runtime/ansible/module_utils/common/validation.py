"""One coercion for each type of an argument_spec. Each raises TypeError or ValueError for what it cannot take."""
import json
import os
import re

from ansible.module_utils.common.text.converters import jsonify, to_text
from ansible.module_utils.parsing.convert_bool import boolean


def _refuse(value, target):
    raise TypeError('%s cannot be converted to %s' % (type(value), target))


def check_type_str(value, allow_conversion=True, param=None, prefix=''):
    if isinstance(value, str) or (allow_conversion and value is not None):
        return to_text(value)
    raise TypeError("'%r' is not a string and conversion is not allowed" % (value,))


def check_type_list(value):
    if isinstance(value, (list, str)):
        return value.split(',') if isinstance(value, str) else value
    return [str(value)] if isinstance(value, (int, float)) else _refuse(value, 'a list')


def check_type_dict(value):
    if not isinstance(value, str):
        return value if isinstance(value, dict) else _refuse(value, 'a dict')
    if value.startswith('{'):
        return _parse_literal(value)
    if '=' not in value:
        raise TypeError('dictionary requested, could not parse JSON or key=value')
    import shlex

    fields = shlex.shlex(value, posix=True)
    fields.whitespace, fields.whitespace_split, fields.commenters = ', ', True, ''
    return dict(field.split('=', 1) for field in fields)


def _parse_literal(text):
    import ast

    for parse in (json.loads, ast.literal_eval):
        try:
            return dict(parse(text))
        except (ValueError, SyntaxError, TypeError):
            continue
    raise TypeError('unable to evaluate string as dictionary')


def check_type_bool(value):
    return boolean(value) if isinstance(value, (str, int, float)) else _refuse(value, 'a bool')


def check_type_int(value):
    if isinstance(value, int):
        return value
    try:
        return int(value) if isinstance(value, str) else _refuse(value, 'an int')
    except ValueError:
        return _refuse(value, 'an int')


def check_type_float(value):
    try:
        return float(value)
    except (TypeError, ValueError):
        return _refuse(value, 'a float')


def check_type_path(value):
    return os.path.expanduser(os.path.expandvars(check_type_str(value)))


def check_type_raw(value):
    return value


def check_type_jsonarg(value):
    if isinstance(value, str):
        return value.strip()
    return jsonify(value) if isinstance(value, (list, tuple, dict)) else _refuse(value, 'a json string')


def _size(value, letter, word):
    pattern = r'\s*(\d*\.?\d+)\s*(?:([KMGTPEZYkmgtpezy])?(?:%s|(?i:[a-z]*%ss?))?)\s*$' % (letter, word)
    match = re.match(pattern, str(value))
    if not match:
        _refuse(value, 'a %s value' % word.title())
    return int(round(float(match.group(1)) * 1024 ** ' KMGTPEZY'.index((match.group(2) or ' ').upper())))


def check_type_bytes(value):
    return _size(value, 'B', 'byte')


def check_type_bits(value):
    return _size(value, 'b', 'bit')
