"""Plays, roles and tasks, as plugins see them. Each is made from the fields that the run sends."""
import copy
import os

from understudy.lacking import ReadOnly, StandIn, refuse

_LISTS = 'changed_when collections environment failed_when module_defaults tags until when'.split()
_SWITCHES = 'any_errors_fatal become check_mode delegate_facts diff ignore_errors ignore_unreachable no_log run_once'.split()
_NUMBERS = {'async_val': 0, 'delay': 5, 'poll': 15, 'port': None, 'retries': None, 'throttle': 0, 'timeout': 0}
_OTHERS = '''become_exe become_flags become_method become_user connection debugger delegate_to loop loop_with notify
register remote_user'''.split()
_DEFAULTS = dict(dict.fromkeys(_SWITCHES + _OTHERS), **_NUMBERS, **dict.fromkeys(_LISTS, ()))
# By the time that an action runs, the run has acted on these.
_SETTLED = '''become become_exe become_flags become_method become_user connection delegate_facts delegate_to environment
port remote_user'''.split()


class Role(StandIn):
    def __init__(self, fields: dict):
        self._role_name, self._role_path, self._role_collection = fields['name'], fields['path'], fields['collection']
        self._uuid = fields['path']

    def get_name(self, include_role_fqcn=True) -> str:
        in_full = include_role_fqcn and self._role_collection
        return '%s.%s' % (self._role_collection, self._role_name) if in_full else self._role_name

    __repr__ = get_name


class Task(StandIn):
    """`templar` renders its keywords when they are read. Without one they are as they were written."""

    implicit = False

    def __init__(self, fields: dict, templar=None):
        self._fields, self._templar = fields, templar
        self.name, self.action, self.resolved_action = fields['name'], fields['action'], fields['resolved_action']
        self.args, self._uuid = fields['args'], fields['uuid']
        self._role = fields['role'] and Role(fields['role'])

    def __getattr__(self, name: str):
        if name not in _DEFAULTS:
            return super().__getattr__(name)
        keywords = self._fields['keywords']
        if name not in keywords:
            return [] if name in _LISTS else _DEFAULTS[name]
        is_condition = name == 'until' or name.endswith('when')
        return keywords[name] if is_condition or not self._templar else self._rendered(name, keywords[name])

    def _rendered(self, name: str, written):
        from ansible.module_utils.parsing.convert_bool import boolean

        value = self._templar.template(written)
        if value is None:
            return None
        return boolean(value) if name in _SWITCHES else int(value) if name in _NUMBERS else value

    def __setattr__(self, name: str, value) -> None:
        if name in _SETTLED and value != getattr(self, name) and (value or getattr(self, name)):
            refuse("changing a task's '%s' from a plugin" % name)
        super().__setattr__(name, value)

    def copy(self, exclude_parent=False, exclude_tasks=False):
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), args=copy.copy(self.args))
        return twin

    __copy__ = copy

    def __deepcopy__(self, memo):
        twin = self.copy()
        twin.args = copy.deepcopy(self.args, memo)
        return twin

    def get_name(self, include_role_fqcn=True) -> str:
        own = self.name or self.action
        return '%s : %s' % (self._role.get_name(include_role_fqcn), own) if self._role else own

    def get_path(self) -> str:
        return self._fields['path']

    def get_search_path(self) -> list:
        return list(self._fields['search_path'])

    def dump_attrs(self) -> dict:
        return dict({name: getattr(self, name) for name in _DEFAULTS}, name=self.name, action=self.action, args=self.args)

    def __repr__(self) -> str:
        return 'TASK: %s' % self.get_name()


class TaskInclude(Task):
    def get_name(self, include_role_fqcn=True) -> str:
        return self._fields['title']


class Handler(Task):
    def __repr__(self) -> str:
        return 'HANDLER: %s' % self.get_name()


class Play(StandIn):
    def __init__(self, fields: dict):
        vars(self).update({name: fields[name] for name in ('name', 'hosts', 'strategy', 'check_mode', 'serial', 'tags')})
        self.only_tags, self.skip_tags = set(fields['only_tags']), set(fields['skip_tags'])
        self.vars = ReadOnly("a play's variables", fields['vars'])
        self._uuid, self._path = fields['uuid'], fields['path']
        self._variable_manager = VariableManager(fields['extra_vars'])

    def get_name(self) -> str:
        return self.name

    __repr__ = get_name

    def get_path(self) -> str:
        return self._path

    def get_vars(self) -> dict:
        return dict(self.vars)

    def get_variable_manager(self):
        return self._variable_manager


class VariableManager(StandIn):
    def __init__(self, extra_vars: dict):
        self.extra_vars = self._extra_vars = ReadOnly('the extra variables', extra_vars)


class Playbook(StandIn):
    def __init__(self, name: str, file: str):
        self._file_name, self._basedir = name, os.path.dirname(file)

    def get_loader(self):
        from understudy.data_loader import DataLoader

        return DataLoader()
