"""A plugin's options: declared in its DOCUMENTATION, and set by arguments, variables, the environment or ansible.cfg."""
import functools
import importlib
import os
import sys

from understudy import run
from understudy.channel import ask
from understudy.lacking import StandIn


def _setting(kind: str, default, key: str, variable: str) -> dict:
    return {'type': kind, 'default': default, 'ini': [{'section': 'defaults', 'key': key}], 'env': [{'name': variable}]}


def _switches(**defaults) -> dict:
    return {name: _setting('bool', default, name, 'ANSIBLE_' + name.upper()) for name, default in defaults.items()}


# The fragments of ansible-core that the stand-ins themselves go by.
_FRAGMENTS = {
    'default_callback': _switches(
        display_skipped_hosts=True, display_ok_hosts=True, display_failed_stderr=False, show_custom_stats=False,
        show_per_host_start=False, check_mode_markers=False, show_task_path_on_failure=False),
    'result_format_callback': {
        'result_format': _setting('str', 'json', 'callback_result_format', 'ANSIBLE_CALLBACK_RESULT_FORMAT'),
        'pretty_results': _setting('bool', None, 'callback_format_pretty', 'ANSIBLE_CALLBACK_FORMAT_PRETTY'),
    },
    'vars_plugin_staging': {'stage': {'type': 'str', 'choices': ['all', 'task', 'inventory']}},
}


def _unquoted(text: str) -> str:
    return text[1:-1] if len(text) > 1 and text[0] == text[-1] and text[0] in '"\'' else text


def ensure_type(value, value_type, origin=None, origin_ftype=None):
    """`origin` is the file that a relative path is relative to."""
    from ansible.module_utils.parsing.convert_bool import boolean

    def path(text: str) -> str:
        folder = os.path.dirname(origin) if origin and os.path.isabs(origin) else os.getcwd()
        return os.path.normpath(os.path.join(folder, os.path.expanduser(os.path.expandvars(text))))

    def split(separator: str) -> list:
        return [_unquoted(item.strip()) for item in value.split(separator)] if isinstance(value, str) else list(value)

    def exactly(*kinds):
        if not isinstance(value, kinds):
            raise TypeError()
        return value

    convert = {
        'bool': lambda: boolean(value, strict=False), 'int': lambda: int(value), 'float': lambda: float(value),
        'list': lambda: split(','), 'path': lambda: path(value), 'dict': lambda: exactly(dict),
        'pathspec': lambda: list(map(path, split(':'))), 'pathlist': lambda: list(map(path, split(','))),
        'str': lambda: value if isinstance(value, str) else str(exactly(bool, int, float)),
    }.get({'boolean': 'bool', 'integer': 'int', 'string': 'str', 'dictionary': 'dict'}.get(value_type, value_type))
    try:
        return convert() if convert and value is not None else value
    except (TypeError, ValueError):
        raise ValueError('Invalid type provided for "%s": %r' % (value_type, value)) from None


def _fragment(name: str) -> dict:
    parts = name[len('ansible.builtin.'):].split('.') if name.startswith('ansible.builtin.') else name.split('.')
    if parts[0] in _FRAGMENTS:
        return _FRAGMENTS[parts[0]]
    package = 'ansible' if len(parts) < 3 else 'ansible_collections.%s.%s' % (parts.pop(0), parts.pop(0))
    source = importlib.import_module('%s.plugins.doc_fragments.%s' % (package, parts[0]))
    text = getattr(source.ModuleDocFragment, (parts[1:] or ['documentation'])[0].upper())
    return (ask('yaml', text) or {}).get('options') or {}


def _documentation(module) -> dict:
    if getattr(module, 'DOCUMENTATION', None):
        return ask('yaml', module.DOCUMENTATION) or {}
    beside = [os.path.splitext(module.__file__)[0] + extension for extension in ('.yml', '.yaml')]
    return next((ask('yaml_file', file).get('DOCUMENTATION') for file in beside if os.path.isfile(file)), {})


@functools.lru_cache(maxsize=None)
def _declared(module, implied_fragments: tuple) -> dict:
    documentation = _documentation(module)
    named = documentation.get('extends_documentation_fragment') or []
    fragments = list(implied_fragments) + ([named] if isinstance(named, str) else named)
    options = {}
    for part in list(map(_fragment, fragments)) + [documentation.get('options') or {}]:
        for name, option in part.items():
            options.setdefault(name, {}).update(option)
    return options


def _candidates(name: str, option: dict, variables, direct):
    """Each value with its origin, the one that counts first."""
    yield from ((direct.get(each), 'Direct') for each in [name] + option.get('aliases', []))
    yield from ((variables.get(each['name']), 'var: ' + each['name']) for each in reversed(option.get('vars') or []))
    yield from ((os.environ.get(each['name']), 'env: ' + each['name']) for each in reversed(option.get('env') or []))
    for each in reversed(option.get('ini') or []):
        text = ask('ini', each['section'], each['key'])
        yield text and _unquoted(text), run.config_file
    yield option.get('default'), 'default'


class Configurable(StandIn):
    """The base of all plugins."""

    _implied_fragments = ()

    @property
    def _options(self) -> dict:
        # Many a plugin's __init__ does not call that of its base.
        return vars(self).setdefault('_understudy_options', {})

    @_options.setter
    def _options(self, options) -> None:
        self._understudy_options = options

    @property
    def option_definitions(self) -> dict:
        module = getattr(self, '_understudy_module', None) or sys.modules[type(self).__module__]
        return _declared(module, self._implied_fragments)

    def _resolve(self, name: str, variables=None, direct=None):
        from ansible.errors import AnsibleError, AnsibleOptionsError

        option = self.option_definitions[name]
        given = (each for each in _candidates(name, option, variables or {}, direct or {}) if each[0] is not None)
        value, origin = next(given, (None, 'default'))
        if value is None and option.get('required') and not name.startswith('_'):
            raise AnsibleError('No setting was provided for required configuration setting: %s' % name)
        try:
            value = ensure_type(value, option.get('type'), origin)
        except ValueError as error:
            raise AnsibleOptionsError('Invalid type for configuration option %s: %s' % (name, error)) from None
        chosen = value if isinstance(value, list) else [value]
        if value is not None and option.get('choices') and any(each not in option['choices'] for each in chosen):
            raise AnsibleOptionsError('Invalid value "%s" for configuration option "%s"' % (value, name))
        return value, origin

    def set_options(self, task_keys=None, var_options=None, direct=None) -> None:
        self._options = {name: self._resolve(name, var_options, direct)[0] for name in self.option_definitions}

    def get_option_and_origin(self, option, hostvars=None):
        return self._resolve(option, hostvars)

    def get_option(self, option, hostvars=None):
        if option not in self._options:
            self._options[option] = self._resolve(option, hostvars)[0]
        return self._options[option]

    def get_options(self, hostvars=None) -> dict:
        return {name: self.get_option(name, hostvars) for name in self.option_definitions}

    def set_option(self, option, value) -> None:
        self._options[option] = value

    def has_option(self, option) -> bool:
        return option in self._options or option in self.option_definitions
