"""The rules and the types of an argument_spec. Each check raises TypeError or ValueError for what it cannot take."""
import json
import os

from ansible.module_utils.common.text.converters import jsonify, to_text
from ansible.module_utils.common.text.formatters import human_to_bytes
from ansible.module_utils.parsing.convert_bool import boolean


def placed(problem, options_context):
    """`options_context` names the options around those that the problem is about."""
    return problem + (' found in ' + ' -> '.join(options_context) if options_context else '')


def _raise_first(problems, options_context):
    for problem in problems:
        raise TypeError(placed(problem, options_context))
    return []


def _listed(names):
    return [names] if isinstance(names, str) else names


def count_terms(terms, parameters):
    return len(set(_listed(terms)).intersection(parameters))


def check_mutually_exclusive(terms, parameters, options_context=None):
    clashes = ', '.join('|'.join(names) for names in terms or [] if count_terms(names, parameters) > 1)
    return _raise_first(['parameters are mutually exclusive: ' + clashes] if clashes else [], options_context)


def check_required_one_of(terms, parameters, options_context=None):
    unmet = (_listed(names) for names in terms or [] if count_terms(names, parameters) == 0)
    return _raise_first(('one of the following is required: ' + ', '.join(names) for names in unmet), options_context)


def check_required_together(terms, parameters, options_context=None):
    unmet = (names for names in terms or [] if 0 < count_terms(names, parameters) < len(set(names)))
    return _raise_first(('parameters are required together: ' + ', '.join(names) for names in unmet), options_context)


def check_required_if(requirements, parameters, options_context=None):
    def problems():
        for name, value, needed, *one_will_do in requirements or []:
            missing = [each for each in needed if each not in parameters]
            is_unmet = len(missing) >= (len(needed) if any(one_will_do) else 1)
            if name in parameters and parameters[name] == value and is_unmet:
                yield '%s is %s but %s of the following are missing: %s' % (
                    name, value, 'any' if any(one_will_do) else 'all', ', '.join(missing))

    return _raise_first(problems(), options_context)


def check_required_by(requirements, parameters, options_context=None):
    def problems():
        for name, needed in (requirements or {}).items():
            missing = [each for each in _listed(needed) if parameters.get(each) is None]
            if parameters.get(name) is not None and missing:
                yield "missing parameter(s) required by '%s': %s" % (name, ', '.join(missing))

    return dict(_raise_first(problems(), options_context))


def _require(missing, options_context=None):
    return _raise_first(['missing required arguments: ' + ', '.join(missing)] if missing else [], options_context)


def check_required_arguments(argument_spec, parameters, options_context=None):
    required = (name for name, option in (argument_spec or {}).items() if option.get('required'))
    return _require(sorted(name for name in required if name not in parameters), options_context)


def check_missing_parameters(parameters, required_parameters=None):
    return _require([name for name in required_parameters or [] if not parameters.get(name)])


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


def check_type_bytes(value):
    try:
        return human_to_bytes(value)
    except ValueError:
        return _refuse(value, 'a Byte value')


def check_type_bits(value):
    try:
        return human_to_bytes(value, isbits=True)
    except ValueError:
        return _refuse(value, 'a Bit value')
