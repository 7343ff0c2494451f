"""The variables of the run, as mappings that fetch each when it is read."""
import copy
from collections.abc import Mapping, MutableMapping

from understudy.channel import ask
from understudy.lacking import StandIn


class TaskVars(MutableMapping, StandIn):
    """A task's variables as they are written, as Ansible gives them. What a plugin changes stays in this object."""

    def __init__(self):
        self._own, self._as_fetched, self._deleted = {}, {}, set()

    def __getitem__(self, name):
        if name in self._deleted:
            raise KeyError(name)
        if name in self._own:
            return self._own[name]
        if name in ('hostvars', 'vars'):
            return HostVars() if name == 'hostvars' else self.copy()
        if name == 'ansible_delegated_vars':
            return {host: HostVarsVars(host) for host in ask('delegates')}
        found = ask('written', name)
        if not found:
            raise KeyError(name)
        if isinstance(found[0], (dict, list)):
            # It may be changed in place.
            self._own[name], self._as_fetched[name] = found[0], copy.deepcopy(found[0])
        return found[0]

    def __setitem__(self, name, value):
        self._own[name] = value
        self._as_fetched.pop(name, None)
        self._deleted.discard(name)

    def __delitem__(self, name):
        if name not in self:
            raise KeyError(name)
        self._own.pop(name, None)
        self._deleted.add(name)

    def __contains__(self, name):
        return name not in self._deleted and (name in self._own or name == 'vars' or ask('defined', name))

    def __iter__(self):
        names = dict.fromkeys(ask('names') + ['hostvars'] + list(self._own))
        return (name for name in names if name not in self._deleted)

    def __len__(self):
        return sum(1 for _ in self)

    def __bool__(self):
        return True

    def __or__(self, other):
        merged = self.copy()
        merged.update(other)
        return merged

    def copy(self):
        twin = TaskVars()
        twin._own, twin._as_fetched, twin._deleted = dict(self._own), dict(self._as_fetched), set(self._deleted)
        return twin

    __copy__ = copy

    def __deepcopy__(self, memo):
        twin = self.copy()
        twin._own = copy.deepcopy(self._own, memo)
        return twin

    def changes(self) -> dict:
        fetched = self._as_fetched
        return {name: value for name, value in self._own.items() if name not in fetched or fetched[name] != value}


class _View(Mapping, StandIn):
    def __len__(self):
        return sum(1 for _ in self)

    def __repr__(self):
        return repr(dict(self))

    def __deepcopy__(self, memo):
        return self


class HostVarsVars(_View):
    """The rendered variables of a host or, without one, of the task."""

    def __init__(self, host=None):
        self.host = host

    def __getitem__(self, name):
        if name == 'hostvars' and self.host is None:
            return HostVars()
        found = ask('variable', name, self.host)
        if not found:
            raise KeyError(name)
        return found[0]

    def __contains__(self, name):
        return ask('defined', name, self.host)

    def __iter__(self):
        return iter(ask('names', self.host))


class HostVars(_View):
    def __getitem__(self, host):
        if host in self:
            return HostVarsVars(host)
        from understudy.undefined import AnsibleUndefined

        return AnsibleUndefined(name="hostvars['%s']" % host)

    def __contains__(self, host):
        return ask('has_host', host)

    def __iter__(self):
        return iter(ask('hosts'))


def describe_scope(variables: Mapping) -> dict:
    """What the run needs to render with these variables: whose they are, and how they differ from those."""
    if isinstance(variables, HostVarsVars):
        return {'inherits': True, 'host': variables.host, 'own': {}, 'hidden': []}
    inherits = isinstance(variables, TaskVars)
    given = variables.changes() if inherits else variables
    # The run has its own `hostvars` and `vars`, which it would take long to send.
    own = {name: value for name, value in given.items() if not isinstance(value, (HostVars, TaskVars))}
    return {'inherits': inherits, 'host': None, 'own': own, 'hidden': list(variables._deleted) if inherits else []}
