"""The base class of callbacks."""
import json
import textwrap
from collections.abc import Mapping

from ansible.utils.display import Display
from understudy.options import Configurable
from understudy.stand_ins import borrowing, folders_of

__path__ = folders_of(__name__)
__getattr__ = borrowing(__name__)
__all__ = ['CallbackBase']
global_display = Display()


def module_response_deepcopy(value):
    if isinstance(value, Mapping):
        return {key: module_response_deepcopy(member) for key, member in value.items()}
    return list(map(module_response_deepcopy, value)) if isinstance(value, list) else value


def strip_internal_keys(dirty, exceptions=None):
    """In place, at any depth."""
    if isinstance(dirty, dict):
        for key in [key for key in dirty if str(key).startswith('_ansible_') and key not in (exceptions or ())]:
            del dirty[key]
    for member in dirty.values() if isinstance(dirty, dict) else dirty if isinstance(dirty, list) else ():
        strip_internal_keys(member, exceptions)
    return dirty


class CallbackBase(Configurable):
    disabled = wants_implicit_tasks = False
    _display = global_display

    def __init__(self, display=None, options=None):
        self._display = display or global_display

    @property
    def _plugin_options(self) -> dict:
        return self._options

    @_plugin_options.setter
    def _plugin_options(self, options) -> None:
        self._options = options

    @staticmethod
    def host_label(result) -> str:
        host, delegate = result._host.get_name(), result._result.get('_ansible_delegated_vars', {}).get('ansible_host')
        return host if delegate in (None, host) else '%s -> %s' % (host, delegate)

    def _run_is_verbose(self, result, verbosity=0) -> bool:
        wishes = result._result
        is_wanted = self._display.verbosity > verbosity or wishes.get('_ansible_verbose_always') is True
        return is_wanted and wishes.get('_ansible_verbose_override') is not True

    def _dump_results(self, result, indent=None, sort_keys=True, keep_invocation=False, serialize=True):
        from ansible.parsing.ajson import AnsibleJSONEncoder

        is_detailed = self._display.verbosity > 2
        hidden = ['exception'] + ([] if is_detailed else ['diff'] if keep_invocation else ['diff', 'invocation'])
        shown = strip_internal_keys(module_response_deepcopy({key: result[key] for key in result if key not in hidden}))
        if not serialize:
            return shown
        if self._option_or_none('result_format') == 'yaml':
            return self._as_yaml(shown, indent or 4)
        is_pretty = self._option_or_none('pretty_results')
        if not indent and (is_pretty or is_detailed or result.get('_ansible_verbose_always')):
            indent = 4
        options = {'cls': AnsibleJSONEncoder, 'indent': None if is_pretty is False else indent, 'ensure_ascii': False}
        try:
            return json.dumps(shown, sort_keys=sort_keys, **options)
        except TypeError:
            # Keys of several types have no order.
            return json.dumps(shown, **options)

    @staticmethod
    def _as_yaml(shown: dict, indent: int) -> str:
        from understudy.channel import ask

        # The `_lines` twins only repeat what is shown as a block.
        brief = {key: value for key, value in shown.items() if key not in ('stdout_lines', 'stderr_lines')}
        return '\n' + textwrap.indent(ask('dump_yaml', brief, indent), ' ' * indent)

    def _option_or_none(self, name: str):
        return self.get_option(name) if self.has_option(name) else None

    def _clean_results(self, result, task_name) -> None:
        """Of `debug`, only what it was asked to show."""
        if task_name not in ('debug', 'ansible.builtin.debug', 'ansible.legacy.debug'):
            return
        noise = ('changed', 'failed', 'skipped', 'invocation', 'skip_reason')
        for key in list(result):
            if key != 'msg' and not key.startswith('_') and ('msg' in result or key in noise):
                del result[key]

    def _handle_warnings(self, res) -> None:
        """The run has shown them itself."""
        res.pop('warnings', None)
        res.pop('deprecations', None)

    def _handle_exception(self, result, use_stderr=False) -> None:
        trace = result.pop('exception', None)
        if trace and self._display.verbosity > 2:
            self._display.display('The full traceback is:\n%s' % trace, color='red', stderr=use_stderr)

    def _handle_warnings_and_exception(self, result) -> None:
        self._handle_warnings(result._result)
        self._handle_exception(result._result)

    def _get_diff(self, difflist) -> str:
        from understudy.diffs import diff_text

        return ''.join(map(diff_text, difflist if isinstance(difflist, list) else [difflist]))

    def _get_item_label(self, result):
        if result.get('_ansible_no_log'):
            return '(censored due to no_log)'
        return result.get('_ansible_item_label', result.get('item'))

    _get_item = _get_item_label

    def _process_items(self, result) -> None:
        del result._result['results']

    def _print_task_path(self, task, color='dark gray') -> None:
        if task.get_path():
            self._display.display('task path: %s' % task.get_path(), color=color)

    def set_play_context(self, play_context) -> None:
        pass


def _of_result(result, *more):
    return (result._host.get_name(), result._result) + more


# Each hook, with how its arguments become those of the hook of Ansible 1, which has no `v2_` and which it calls.
_HOOKS = {
    'on_any': lambda *args, **keywords: (args, keywords),
    'runner_on_ok': _of_result,
    'runner_on_unreachable': _of_result,
    'runner_on_failed': lambda result, ignore_errors=False: _of_result(result, ignore_errors),
    'runner_on_skipped': lambda result: (result._host.get_name(), result._result.get('item')),
    'on_file_diff': lambda result: (result._host.get_name(), result._result.get('diff')),
    'playbook_on_start': lambda playbook: (),
    'playbook_on_play_start': lambda play: (play.name,),
    'playbook_on_task_start': lambda task, is_conditional: (task.name, is_conditional),
    'playbook_on_notify': lambda handler, host: (host, handler),
    'playbook_on_no_hosts_matched': lambda: (),
    'playbook_on_no_hosts_remaining': lambda: (),
    'playbook_on_stats': lambda stats: (stats,),
}
_NEWER_HOOKS = '''playbook_on_cleanup_task_start playbook_on_handler_task_start playbook_on_include playbook_on_vars_prompt
runner_item_on_failed runner_item_on_ok runner_item_on_skipped runner_on_async_failed runner_on_async_ok
runner_on_async_poll runner_on_start runner_retry'''.split()


def _ignore(self, *args, **keywords) -> None:
    pass


def _forward(name: str):
    return lambda self, *args, **keywords: getattr(self, name)(*_HOOKS[name](*args, **keywords))


for _name in _HOOKS:
    setattr(CallbackBase, _name, _ignore)
    setattr(CallbackBase, 'v2_' + _name, _forward(_name))
for _name in _NEWER_HOOKS:
    setattr(CallbackBase, 'v2_' + _name, _ignore)
