"""What callbacks are told of a run. The members have both their old names and those of 2.19."""
from understudy.lacking import StandIn

_COUNTS = {
    'ok': 'ok', 'failures': 'failed', 'unreachable': 'unreachable', 'changed': 'changed', 'skipped': 'skipped',
    'rescued': 'rescued', 'ignored': 'ignored',
}


class TaskResult(StandIn):
    # The run has shown these itself.
    warnings = deprecations = ()
    exception = None

    def __init__(self, host, task, result: dict, status: str):
        self.host = self._host = host
        self.task = self._task = task
        self._result, self._status = result, status

    result = property(lambda self: self._result)
    task_name = property(lambda self: self._task.name or self._task.get_name())
    task_fields = _task_fields = property(lambda self: self._task.dump_attrs())

    def is_changed(self) -> bool:
        return bool(self._result.get('changed'))

    def is_failed(self) -> bool:
        return self._status == 'failed'

    def is_skipped(self) -> bool:
        return self._status == 'skipped'

    def is_unreachable(self) -> bool:
        return self._status == 'unreachable'


class IncludedFile(StandIn):
    def __init__(self, filename: str, task, hosts: list, variables: dict):
        self._filename, self._task, self._hosts, self._vars, self._args = filename, task, hosts, variables, {}

    def __repr__(self) -> str:
        return '%s (args=%s vars=%s): %s' % (self._filename, self._args, self._vars, self._hosts)


class AggregateStats(StandIn):
    def __init__(self, counts: dict, custom: dict):
        self._counts, self.custom = counts, custom
        self.processed = dict.fromkeys(counts, 1)
        for name, key in _COUNTS.items():
            setattr(self, 'dark' if name == 'unreachable' else name, {host: of[key] for host, of in counts.items() if of[key]})

    def summarize(self, host: str) -> dict:
        return {name: self._counts.get(host, {}).get(key, 0) for name, key in _COUNTS.items()}
