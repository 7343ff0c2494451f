"""Fits Understudy's stand-ins for Ansible's modules together with an installed ansible-core and Jinja."""
import functools
import importlib.util
import os
import sys
import types

from understudy import run

# Each is served by the engine's module of that name.
BUILT_IN_ACTIONS = '''add_host assemble assert async_status command copy debug dnf fail fetch gather_facts group_by
include_vars package pause raw reboot script service set_fact set_stats shell template unarchive uri
validate_argument_spec wait_for_connection'''.split()

_ACTION = '''from understudy.actions import BuiltInAction


class ActionModule(BuiltInAction):
    _module = 'ansible.builtin.%s'
'''


def install(importer) -> None:
    if run.core:
        sys.path.append(run.core)
    sys.modules['ansible_collections'] = types.ModuleType('ansible_collections')
    for name in BUILT_IN_ACTIONS:
        importer.sources['ansible.plugins.action.' + name] = ('<understudy action %s>' % name, _ACTION % name, False)
    jinja = {name: importer.sources.pop(name) for name in list(importer.sources) if name.split('.')[0] == 'jinja2'}
    if importlib.util.find_spec('jinja2') is None:
        importer.sources.update(jinja)


def _installed(name: str) -> str:
    return os.path.join(run.core, *name.split('.'))


def folders_of(package: str) -> list:
    """The `__path__` of a stand-in, so that ansible-core's modules below it can be imported."""
    return [_installed(package)] if run.core else []


def borrowing(name: str):
    """The `__getattr__` of a stand-in, which takes the members that it lacks from ansible-core's module."""
    @functools.lru_cache(maxsize=None)
    def original():
        base = _installed(name)
        file = os.path.join(base, '__init__.py') if os.path.isdir(base) else base + '.py'
        spec = importlib.util.spec_from_file_location(name, file)
        module = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(module)
        return module

    def member(wanted: str):
        if not run.core or wanted.startswith('__') or os.path.exists(os.path.join(_installed(name), wanted + '.py')):
            raise AttributeError("Understudy's %s has no '%s'" % (name, wanted))
        return getattr(original(), wanted)

    return member
