"""Runs an action plugin, and gives it the built-in actions to call or to build on."""
import inspect
import re
from collections.abc import Mapping

from ansible.errors import AnsibleActionFail, AnsibleActionSkip, AnsibleError
from ansible.plugins.action import ActionBase
from understudy.channel import ask
from understudy.connection import Connection
from understudy.data_loader import DataLoader
from understudy.lacking import refuse
from understudy.loading import plugin_class
from understudy.playbook import Task
from understudy.templar import Templar
from understudy.variables import TaskVars, describe_scope


class BuiltInAction(ActionBase):
    """The engine's module does the work of both the action and the module."""

    _module = None
    _supports_async = True

    def run(self, tmp=None, task_vars=None):
        self._refuse_hooks()
        result = super().run(tmp, task_vars)
        result.update(ask('action', self._module, self._task.args, self._task.check_mode, describe_scope(task_vars or {})))
        return result

    def _refuse_hooks(self) -> None:
        """A subclass may replace a step of Ansible's own action, which has no steps here. Such a method is one that
        the base has, or that the subclass's file never calls."""
        lineage = type(self).__mro__
        for kind in (each for each in lineage[:lineage.index(BuiltInAction)] if '_module' not in vars(each)):
            for name, method in vars(kind).items():
                if not inspect.isfunction(method) or name == 'run' or name.startswith('__'):
                    continue
                with open(method.__code__.co_filename, encoding='utf-8') as source:
                    is_called = re.search(r'\.%s\b' % name, source.read())
                if hasattr(ActionBase, name) or not is_called:
                    refuse("replacing '%s' of the built-in action %s" % (name, self._module))


def run_action(file: str, name: str, task_fields: dict, settings: dict) -> dict:
    """`ends` says that the result is final: no `failed_when` or `until` has a say in it."""
    from ansible.plugins import loader as loaders

    variables, loader, connection = TaskVars(), DataLoader(), Connection(settings)
    task = Task(task_fields, Templar(loader, TaskVars()))
    action = plugin_class('action', file, name)(
        task=task, connection=connection, play_context=connection._play_context, loader=loader,
        templar=Templar(loader, variables), shared_loader_obj=loaders)
    try:
        result = action.run(task_vars=variables)
    except (AnsibleActionFail, AnsibleActionSkip) as error:
        status = 'failed' if isinstance(error, AnsibleActionFail) else 'skipped'
        return {'result': dict(_carried_by(error), msg=str(error), **{status: True}), 'ends': True}
    finally:
        action.cleanup()
    if not isinstance(result, Mapping):
        raise AnsibleError('it returned %s, not a dictionary' % type(result).__name__)
    return {'result': result, 'ends': False}


def _carried_by(error: Exception) -> dict:
    # From 2.19 `result` is a property that warns.
    carried = vars(error).get('result') or vars(error).get('_result') or {}
    return {key: value for key, value in carried.items() if key != 'exception'}
