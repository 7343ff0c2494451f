from ansible.plugins.action import ActionBase


class ActionModule(ActionBase):
    """Runs the module that the task names."""

    _supports_async = True

    def run(self, tmp=None, task_vars=None):
        return dict(super().run(tmp, task_vars), **self._execute_module(task_vars=task_vars))
