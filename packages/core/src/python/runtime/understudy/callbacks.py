"""Serves callback plugins: makes Ansible's objects of what the run sends, and calls each plugin's hook with them."""
import copy

from understudy import channel
from understudy.inventory import Host
from understudy.lacking import Refusal
from understudy.loading import plugin_class
from understudy.playbook import Handler, Play, Playbook, Task, TaskInclude
from understudy.results import AggregateStats, IncludedFile, TaskResult

_plugins = []
# By their ids: a plugin may leave its own attributes on a task, and expect to find them on its results.
_tasks = {}


def inspect(file: str, name: str) -> dict:
    found = plugin_class('callback', file, name)
    needs_enabling = getattr(found, 'CALLBACK_NEEDS_ENABLED', getattr(found, 'CALLBACK_NEEDS_WHITELIST', False))
    return {'is_stdout': getattr(found, 'CALLBACK_TYPE', None) == 'stdout', 'needs_enabling': bool(needs_enabling)}


def start(file: str, name: str) -> None:
    plugin = plugin_class('callback', file, name)()
    plugin.set_options()
    _plugins.append(plugin)


def _task(given):
    """The fields of a task, or the id of one that was sent before."""
    if not isinstance(given, dict):
        return _tasks[given]
    kind = Handler if given['is_handler'] else TaskInclude if given['is_include'] else Task
    return _tasks.setdefault(given['uuid'], kind(given))


_MAKERS = {
    'playbook': Playbook,
    'play': Play,
    'host': Host,
    'task': _task,
    'stats': AggregateStats,
    # Each plugin gets a result of its own, since they edit them.
    'result': lambda host, task, result, status: TaskResult(Host(host), _task(task), copy.deepcopy(result), status),
    'included': lambda name, task, hosts, variables: IncludedFile(name, _task(task), list(map(Host, hosts)), variables),
}


def call(hook: str, subjects: list, keywords: dict) -> None:
    """Each subject is the name of its maker, and that maker's arguments."""
    for plugin in _plugins:
        args = [_MAKERS[kind](*fields) for kind, *fields in subjects]
        for name in (hook, 'v2_on_any'):
            if not getattr(plugin, 'disabled', False) and hasattr(plugin, name):
                _call_one(plugin, name, args, keywords)


def _call_one(plugin, hook: str, args: list, keywords: dict) -> None:
    try:
        getattr(plugin, hook)(*args, **keywords)
    except SystemExit as request:
        # That is how a callback stops a run.
        raise SystemExit('%s called exit(%r)' % (plugin._original_path, request.code)) from None
    except Refusal as refusal:
        # It meant to change the run, which would otherwise go on with other variables than under Ansible.
        raise SystemExit('%s in %s: %s. Take it out of the callback folders to run without it' % (
            hook, plugin._original_path, refusal)) from None
    except BaseException as error:
        cause = channel.describe(error)['error']
        channel.tell('warn', 'Failure using method (%s) in callback plugin (%s): %s' % (hook, plugin._original_path, cause))


def serve() -> None:
    channel.serve_in_order({'inspect': inspect, 'start': start, 'call': call})
