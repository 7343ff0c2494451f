"""Loads users' filter, test and lookup plugins, and calls them."""
import collections
import contextlib
import functools
import importlib
import importlib.util
import os
import sys
import types
from collections.abc import Mapping

from understudy.channel import ask


class Variables(Mapping):
    """The task's variables or, below `hostvars`, a host's. Each is fetched when it is read."""

    def __init__(self, *path):
        self._path = path

    def __getitem__(self, name):
        if self._path + (name,) == ('hostvars',) or (self._path == ('hostvars',) and name in self):
            return Variables(*self._path, name)
        found = [] if self._path == ('hostvars',) else ask('variable', name, *self._path[1:])
        if not found:
            raise KeyError(name)
        return found[0]

    def __contains__(self, name):
        return name in list(self) or (not self._path and name == 'hostvars')

    def __iter__(self):
        return iter(ask('names', *self._path))

    def __len__(self):
        return len(ask('names', *self._path))

    def copy(self):
        return collections.ChainMap({}, self)

    def __deepcopy__(self, memo):
        return self.copy()


class Templar:
    def __init__(self, variables):
        self.available_variables = variables

    def template(self, variable, convert_bare=False, **options):
        if convert_bare and type(variable) is str and not self.is_template(variable):
            variable = '{{ %s }}' % variable
        layers = getattr(self.available_variables, 'maps', [self.available_variables])
        own = collections.ChainMap(*[layer for layer in layers if not isinstance(layer, Variables)])
        host = [name for layer in layers if isinstance(layer, Variables) for name in layer._path[1:]]
        return ask('render', variable, own, *host)

    def copy_with_new_env(self, available_variables=None):
        return Templar(self.available_variables if available_variables is None else available_variables)

    @contextlib.contextmanager
    def set_temporary_context(self, available_variables):
        earlier, self.available_variables = self.available_variables, available_variables
        try:
            yield
        finally:
            self.available_variables = earlier

    def is_template(self, data):
        return type(data) is str and any(mark in data for mark in ('{{', '{%', '{#'))


class Loader:
    def get_basedir(self):
        return Variables().get('playbook_dir') or os.getcwd()

    def path_dwim(self, given):
        return os.path.abspath(os.path.join(self.get_basedir(), os.path.expanduser(given)))

    def _get_file_contents(self, path):
        return self.get_text_file_contents(path).encode('utf-8', 'surrogateescape'), True

    def get_text_file_contents(self, path):
        return ask('file', self.path_dwim(path))

    def load_from_file(self, path, **options):
        return self.load(self.get_text_file_contents(path))

    def load(self, data, **options):
        return ask('yaml', data)


def use_collections(roots):
    package = sys.modules.setdefault('ansible_collections', types.ModuleType('ansible_collections'))
    package.__path__ = roots


@functools.lru_cache(maxsize=None)
def _load(file, name):
    """A collection's file is imported by its name, so that its relative imports work."""
    if name:
        return importlib.import_module(name)
    spec = importlib.util.spec_from_file_location('plugin_%d' % len(sys.modules), file)
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


@functools.lru_cache(maxsize=None)
def _table(file, name, kind):
    module = _load(file, name)
    return module.FilterModule().filters() if kind == 'filter' else module.TestModule().tests()


def list_names(file, name, kind, roots):
    use_collections(roots)
    return list(_table(file, name, kind))


def call_function(file, name, kind, function_name, args, keywords):
    function = _table(file, name, kind)[function_name]
    if getattr(function, 'jinja_pass_arg', None):
        raise NotImplementedError("it asks for Jinja's context or environment, which Understudy does not have")
    return function(*args, **keywords)


def call_lookup(file, name, roots, terms, keywords):
    use_collections(roots)
    variables = Variables().copy()
    plugin = _load(file, name).LookupModule(loader=Loader(), templar=Templar(variables))
    return plugin.run(terms, variables=variables, **keywords)


HANDLERS = {'list': list_names, 'call': call_function, 'lookup': call_lookup}
