"""The base class of lookups. Variables, templates and files come from the run."""
import os
import sys

from ansible.errors import AnsibleError
from ansible.module_utils.common import validation
from ansible.utils.display import Display
from understudy.channel import ask

_TYPES = {'boolean': 'bool', 'integer': 'int', 'string': 'str', 'dictionary': 'dict'}


def _convert(value, kind):
    if value is not None and kind == 'list':
        return [item.strip() for item in value.split(',')] if isinstance(value, str) else value
    convert = getattr(validation, 'check_type_%s' % _TYPES.get(kind, kind), None)
    return convert(value) if convert and value is not None else value


def _given(name, option, variables, direct):
    """The option's values, the one that counts first."""
    yield from (direct[each] for each in [name] + option.get('aliases', []) if each in direct)
    yield from (variables[each['name']] for each in reversed(option.get('vars', [])) if each['name'] in variables)
    yield from (os.environ.get(each['name']) for each in reversed(option.get('env', [])))
    yield from (ask('ini', each['section'], each['key']) for each in reversed(option.get('ini', [])))
    yield option.get('default')


def _documented_options(module):
    documentation = ask('yaml', getattr(module, 'DOCUMENTATION', '')) or {}
    options, fragments = {}, documentation.get('extends_documentation_fragment') or []
    for fragment in [fragments] if isinstance(fragments, str) else fragments:
        namespace, collection, name, *part = fragment.split('.')
        source = __import__('ansible_collections.%s.%s.plugins.doc_fragments.%s' % (namespace, collection, name), fromlist='*')
        text = getattr(source.ModuleDocFragment, (part or ['documentation'])[0].upper())
        for key, option in (ask('yaml', text).get('options') or {}).items():
            options.setdefault(key, {}).update(option)
    for key, option in (documentation.get('options') or {}).items():
        options.setdefault(key, {}).update(option)
    return options


class LookupBase:
    def __init__(self, loader=None, templar=None, **kwargs):
        self._loader, self._templar, self._display, self._options = loader, templar, Display(), {}

    def set_options(self, task_keys=None, var_options=None, direct=None):
        for name, option in _documented_options(sys.modules[type(self).__module__]).items():
            value = next((each for each in _given(name, option, var_options or {}, direct or {}) if each is not None), None)
            value = self._options[name] = _convert(value, option.get('type'))
            if value is None and option.get('required') and not name.startswith('_'):
                raise AnsibleError('No setting was provided for required configuration setting: %s' % name)
            if value is not None and not isinstance(value, list) and value not in option.get('choices', [value]):
                raise AnsibleError('Invalid value "%s" for configuration option "%s"' % (value, name))

    def get_option(self, option, hostvars=None):
        if option not in self._options:
            given = dict(self._options)
            self.set_options(var_options=hostvars, direct=given)
        return self._options[option]

    def get_options(self, hostvars=None):
        return dict(self._options)

    def set_option(self, option, value):
        self._options[option] = value

    def has_option(self, option):
        return option in self._options

    def get_basedir(self, variables):
        return variables['role_path'] if 'role_path' in variables else self._loader.get_basedir()

    def find_file_in_search_path(self, myvars, subdir, needle, ignore_missing=False):
        folders = list(myvars.get('ansible_search_path', [])) + [self._loader.get_basedir()]
        places = [os.path.join(folder, inner, os.path.expanduser(needle)) for folder in folders for inner in (subdir, '')]
        found = next((path for path in places if os.path.exists(path)), None)
        if found is None and not ignore_missing:
            self._display.warning("Unable to find '%s' in expected paths" % needle)
        return found

    @staticmethod
    def _flatten(terms):
        return [item for term in terms for item in (term if isinstance(term, (list, tuple)) else [term])]
