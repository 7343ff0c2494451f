"""Checks a task's arguments against an argument_spec."""
import os

from ansible.module_utils.common import validation
from ansible.module_utils.parsing.convert_bool import BOOLEANS_FALSE, BOOLEANS_TRUE


class AnsibleFallbackNotFound(Exception):
    pass


def env_fallback(*names, **_):
    for name in names:
        if name in os.environ:
            return os.environ[name]
    raise AnsibleFallbackNotFound()


def _texts_in(value):
    if isinstance(value, (dict, list, tuple)):
        return [text for each in (value.values() if isinstance(value, dict) else value) for text in _texts_in(each)]
    return [] if value is None or value == '' or isinstance(value, bool) else [str(value)]


def _listed(names):
    return [names] if isinstance(names, str) else names


def _exclusion_problems(rules, params):
    groups = [names for names in rules.get('mutually_exclusive') or [] if len(set(_listed(names)) & set(params)) > 1]
    if groups:
        yield 'parameters are mutually exclusive: ' + ', '.join('|'.join(names) for names in groups)


def _dependency_problems(rules, params):
    for names in rules.get('required_together') or []:
        if 0 < len(set(names) & set(params)) < len(set(names)):
            yield 'parameters are required together: ' + ', '.join(names)
    for names in rules.get('required_one_of') or []:
        if not set(_listed(names)) & set(params):
            yield 'one of the following is required: ' + ', '.join(_listed(names))
    for name, value, needed, *one_will_do in rules.get('required_if') or []:
        missing = [each for each in needed if each not in params]
        if name in params and params[name] == value and len(missing) >= (len(needed) if any(one_will_do) else 1):
            yield '%s is %s but %s of the following are missing: %s' % (
                name, value, 'any' if any(one_will_do) else 'all', ', '.join(missing))
    for name, needed in (rules.get('required_by') or {}).items():
        missing = [each for each in _listed(needed) if params.get(each) is None]
        if params.get(name) is not None and missing:
            yield "missing parameter(s) required by '%s': %s" % (name, ', '.join(missing))


class Checker:
    """Changes the parameters in place, and collects what is to be said of them."""

    def __init__(self):
        self.problems, self.warnings, self.deprecations, self.unknown = [], [], [], []
        self.secrets = set()
        self.supported = ''

    def check(self, spec, rules, params, path=(), prefix=''):
        """`path` names the options around these. `prefix` spells it as warnings do, with places in lists: `a[0].`"""
        def report(problems):
            self.problems.extend(problem + (' found in ' + ' -> '.join(path) if path else '') for problem in problems)

        self._find_unknown(spec, params, path)
        for name, option in spec.items():
            self._gather(name, option, params, path, prefix)
        report(_exclusion_problems(rules, params))
        for name, option in spec.items():
            if option.get('default') is not None:
                params.setdefault(name, option['default'])
        missing = sorted(name for name, option in spec.items() if option.get('required') and name not in params)
        report(['missing required arguments: ' + ', '.join(missing)] if missing else [])
        for step in (self._coerce, self._choose):
            for name in (name for name in spec if name in params):
                report(step(name, spec[name], params))
        report(_dependency_problems(rules, params))
        for name, option in spec.items():
            params.setdefault(name, None)
            self._keep_secret(option, params[name])
            self._descend(name, option, params, path, prefix)

    def _find_unknown(self, spec, params, path):
        aliases = sorted(alias for option in spec.values() for alias in option.get('aliases') or [])
        unknown = ['.'.join(path + (name,)) for name in params if name not in spec and name not in aliases]
        if unknown and not self.unknown:
            self.supported = ', '.join(sorted(spec)) + (' (%s)' % ', '.join(aliases) if aliases else '')
        self.unknown += unknown

    def _gather(self, name, option, params, path, prefix):
        """Takes the value from a fallback or an alias, if it comes from one."""
        given = [alias for alias in option.get('aliases') or [] if alias in params]
        for alias in given:
            if name in params:
                self.warnings.append('Both option %s and its alias %s are set.' % (prefix + name, prefix + alias))
            self._keep_secret(option, params.get(name))
            params[name] = params[alias]
        for old in option.get('deprecated_aliases') or []:
            if old['name'] in params:
                subject = "Alias '%s'" % (prefix + old['name'])
                self._deprecate(subject, old.get('version'), old.get('date'), old.get('collection_name'))
        if name in params and (option.get('removed_in_version') or option.get('removed_at_date')):
            outermost, *inner = path + (name,)
            subject = "Param '%s'" % (outermost + ''.join('["%s"]' % each for each in inner))
            self._deprecate(subject, *map(option.get, ('removed_in_version', 'removed_at_date', 'removed_from_collection')))
        if name not in params and option.get('fallback'):
            self._fall_back(name, option['fallback'], params)
        self._keep_secret(option, params.get(name))

    def _deprecate(self, subject, version, date, collection):
        message = subject + ' is deprecated. See the module docs for more information'
        self.deprecations.append((message, version, date, collection))

    def _fall_back(self, name, fallback, params):
        find, *rest = fallback
        args = next((each for each in rest if not isinstance(each, dict)), ())
        keywords = next((each for each in rest if isinstance(each, dict)), {})
        try:
            params[name] = find(*args, **keywords)
        except AnsibleFallbackNotFound:
            pass

    def _keep_secret(self, option, value):
        if option.get('no_log'):
            self.secrets.update(_texts_in(value))

    def _coerce(self, name, option, params):
        value, kind = params[name], option.get('type') or 'str'
        if value is None and not option.get('required') and option.get('default') is None:
            return
        subject = "argument '%s'" % name
        try:
            params[name] = _converter(kind)(value)
            if option.get('elements') and isinstance(params[name], list):
                subject, kind, items = "Elements value for option '%s'" % name, option['elements'], []
                for value in params[name]:
                    items.append(_converter(kind)(value))
                params[name] = items
        except (TypeError, ValueError) as error:
            yield '%s is of type %s and we were unable to convert to %s: %s' % (
                subject, type(value), getattr(kind, '__name__', kind), error)

    def _choose(self, name, option, params):
        choices, value = option.get('choices'), params[name]
        if choices is None:
            return
        spelt = ', '.join(str(choice) for choice in choices)
        if isinstance(value, list):
            strangers = ', '.join(str(item) for item in value if item not in choices)
            if strangers:
                yield 'value of %s must be one or more of: %s. Got no match for: %s' % (name, spelt, strangers)
        elif value not in choices:
            # YAML reads an unquoted `yes` as a boolean, which by now is the text `True`.
            words = {'True': BOOLEANS_TRUE, 'False': BOOLEANS_FALSE}.get(str(value), ())
            alike = [choice for choice in choices if choice in words]
            if len(alike) == 1:
                params[name] = alike[0]
            else:
                yield 'value of %s must be one of: %s, got: %s' % (name, spelt, value)

    def _descend(self, name, option, params, path, prefix):
        if option.get('options') is None:
            return
        if params[name] is None and option.get('apply_defaults'):
            params[name] = {}
        is_list = isinstance(params[name], list)
        for index, member in enumerate(params[name] if is_list else [params[name]]):
            if isinstance(member, dict):
                place = '%s[%d]' % (name, index) if is_list else name
                self.check(option['options'], option, member, path + (name,), prefix + place + '.')


def _converter(kind):
    return kind if callable(kind) else getattr(validation, 'check_type_' + {'json': 'jsonarg'}.get(kind, kind))


def remove_values(value, no_log_strings):
    """Masks secrets wherever they appear in a value."""
    if isinstance(value, dict):
        return {key: remove_values(member, no_log_strings) for key, member in value.items()}
    if isinstance(value, (list, tuple, set, frozenset)):
        return [remove_values(member, no_log_strings) for member in value]
    if isinstance(value, bytes):
        value = value.decode('utf-8', 'surrogateescape')
    if isinstance(value, bool) or not isinstance(value, (str, int, float)):
        return value
    found = [secret for secret in no_log_strings if secret in str(value)]
    if found and (value in found or not isinstance(value, str)):
        return 'VALUE_SPECIFIED_IN_NO_LOG_PARAMETER'
    for secret in sorted(found, key=len, reverse=True):
        value = value.replace(secret, '********')
    return value
