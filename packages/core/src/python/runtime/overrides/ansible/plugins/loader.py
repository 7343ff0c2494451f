"""Finds other plugins for a plugin. It is also the `_shared_loader_obj` of an action."""
import types

from understudy.channel import ask
from understudy.lacking import StandIn, refuse
from understudy.loading import plugin_class


class ModuleLoader(StandIn):
    def has_plugin(self, name, collection_list=None) -> bool:
        return ask('find', 'module', name) is not None

    __contains__ = has_plugin

    def find_plugin_with_context(self, name, mod_type='', collection_list=None):
        found = ask('find', 'module', name)
        return types.SimpleNamespace(resolved=found is not None, resolved_fqcn=found and found['name'])


class ActionLoader(StandIn):
    def get(self, name, *args, collection_list=None, class_only=False, **keywords):
        found = self._class_of(name)
        return found if found is None or class_only else found(*args, **keywords)

    def has_plugin(self, name, collection_list=None) -> bool:
        return self._class_of(name) is not None

    __contains__ = has_plugin

    @staticmethod
    def _class_of(name: str):
        from ansible.plugins.action import normal
        from understudy.actions import BuiltInAction

        if name in ('normal', 'ansible.legacy.normal', 'ansible.builtin.normal'):
            return normal.ActionModule
        found = ask('find', 'action', name)
        if found and found['file']:
            return plugin_class('action', found['file'], name)
        return found and type('ActionModule', (BuiltInAction,), {'_module': found['name'], '_load_name': name})


class LookupLoader(StandIn):
    def get(self, name, loader=None, templar=None, collection_list=None):
        return Lookup(name) if self.has_plugin(name) else None

    def has_plugin(self, name, collection_list=None) -> bool:
        return ask('has_plugin', 'lookup', name)

    __contains__ = has_plugin


class Lookup(StandIn):
    """Any of the run's lookups, built in or not."""

    def __init__(self, name: str):
        self._load_name = name

    def run(self, terms, variables=None, **options):
        from understudy.variables import describe_scope

        return ask('apply', 'lookup', self._load_name, list(terms), options, describe_scope(variables or {}))


class _Refused:
    """It can be imported, since that alone does no harm."""

    def __init__(self, name: str):
        self._name = name

    def __getattr__(self, member: str):
        if member.startswith('__'):
            raise AttributeError(member)
        refuse('%s.%s.%s' % (__name__, self._name, member))

    def __call__(self, *args, **keywords):
        refuse('%s.%s' % (__name__, self._name))


class _JinjaLoader(_Refused):
    def _wrap_funcs(self, functions, aliases):
        """ansible-core 2.19 and later call this when their templating is imported, as `ansible.utils.vars` does.

        Only that templating reads the answer, and plugins render with ours.
        """
        return dict(functions)


class _CacheLoader(_Refused):
    def get(self, name, **options):
        """ansible-core asks for one when its inventory plugins are imported, as filters for TOML do. Only using it is refused."""
        return _Refused('%s.get(%r)' % (self._name, name))


cache_loader = _CacheLoader('cache_loader')
action_loader, lookup_loader, module_loader = ActionLoader(), LookupLoader(), ModuleLoader()
filter_loader, test_loader = _JinjaLoader('filter_loader'), _JinjaLoader('test_loader')


def __getattr__(name: str):
    if name.startswith('__'):
        raise AttributeError(name)
    return _Refused(name)
