"""Checks a task's arguments against an argument_spec."""
from ansible.module_utils import errors
from ansible.module_utils.common import validation
from ansible.module_utils.common.parameters import DEFAULT_TYPE_VALIDATORS
from ansible.module_utils.parsing.convert_bool import BOOLEANS_FALSE, BOOLEANS_TRUE

# The rules that tie options to one another, in the order in which they are checked.
_DEPENDENCIES = [
    ('required_together', validation.check_required_together, errors.RequiredTogetherError),
    ('required_one_of', validation.check_required_one_of, errors.RequiredOneOfError),
    ('required_if', validation.check_required_if, errors.RequiredIfError),
    ('required_by', validation.check_required_by, errors.RequiredByError),
]


def _texts_in(value):
    if isinstance(value, (dict, list, tuple)):
        return [text for each in (value.values() if isinstance(value, dict) else value) for text in _texts_in(each)]
    return [] if value is None or value == '' or isinstance(value, bool) else [str(value)]


class Checker:
    """Changes the parameters in place, and collects what is to be said of them."""

    def __init__(self):
        self.problems, self.warnings, self.deprecations, self.unknown = [], [], [], []
        self.secrets = set()
        self.supported = ''

    def check(self, spec, rules, params, path=(), prefix=''):
        """`path` names the options around these. `prefix` spells it as warnings do, with places in lists: `a[0].`"""
        def enforce(check, rule, kind):
            try:
                check(rule, params, path)
            except TypeError as error:
                self.problems.append(kind(str(error)))

        self._find_unknown(spec, params, path)
        for name, option in spec.items():
            self._gather(name, option, params, path, prefix)
        enforce(validation.check_mutually_exclusive, rules.get('mutually_exclusive'), errors.MutuallyExclusiveError)
        for name, option in spec.items():
            if option.get('default') is not None:
                params.setdefault(name, option['default'])
        enforce(validation.check_required_arguments, spec, errors.RequiredError)
        for step in (self._coerce, self._choose):
            for name in (name for name in spec if name in params):
                self.problems += [kind(validation.placed(text, path)) for kind, text in step(name, spec[name], params)]
        for key, check, kind in _DEPENDENCIES:
            enforce(check, rules.get(key), kind)
        for name, option in spec.items():
            params.setdefault(name, None)
            self._keep_secret(option, params[name])
            self._descend(name, option, params, path, prefix)

    def unknown_problem(self):
        names = sorted({'.'.join(path) for path in self.unknown})
        return errors.UnsupportedError('%s. Supported parameters include: %s.' % (', '.join(names), self.supported))

    def _find_unknown(self, spec, params, path):
        aliases = sorted(alias for option in spec.values() for alias in option.get('aliases') or [])
        unknown = [path + (name,) for name in params if name not in spec and name not in aliases]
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
        except errors.AnsibleFallbackNotFound:
            pass

    def _keep_secret(self, option, value):
        if option.get('no_log'):
            self.secrets.update(_texts_in(value))

    def _coerce(self, name, option, params):
        value, kind = params[name], option.get('type') or 'str'
        if value is None and not option.get('required') and option.get('default') is None:
            return
        subject, fault = "argument '%s'" % name, errors.ArgumentTypeError
        try:
            params[name] = _converter(kind)(value)
            if option.get('elements') and isinstance(params[name], list):
                subject, kind, items = "Elements value for option '%s'" % name, option['elements'], []
                fault = errors.ElementError
                for value in params[name]:
                    items.append(_converter(kind)(value))
                params[name] = items
        except (TypeError, ValueError) as error:
            yield fault, '%s is of type %s and we were unable to convert to %s: %s' % (
                subject, type(value), getattr(kind, '__name__', kind), error)

    def _choose(self, name, option, params):
        choices, value = option.get('choices'), params[name]
        if choices is None:
            return
        spelt = ', '.join(str(choice) for choice in choices)
        if isinstance(value, list):
            strangers = ', '.join(str(item) for item in value if item not in choices)
            if strangers:
                text = 'value of %s must be one or more of: %s. Got no match for: %s' % (name, spelt, strangers)
                yield errors.ArgumentValueError, text
        elif value not in choices:
            # YAML reads an unquoted `yes` as a boolean, which by now is the text `True`.
            words = {'True': BOOLEANS_TRUE, 'False': BOOLEANS_FALSE}.get(str(value), ())
            alike = [choice for choice in choices if choice in words]
            if len(alike) == 1:
                params[name] = alike[0]
            else:
                yield errors.ArgumentValueError, 'value of %s must be one of: %s, got: %s' % (name, spelt, value)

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
    return kind if callable(kind) else DEFAULT_TYPE_VALIDATORS[kind]
