"""Ansible's usual text, for the callbacks that change a part of it. Without one, the command prints that text itself."""
import os

from ansible import context
from ansible.playbook.task_include import TaskInclude
from ansible.plugins.callback import CallbackBase
from ansible.utils.color import colorize, hostcolor

_COLOURS = {'ok': 'green', 'changed': 'yellow', 'skipped': 'cyan', 'failed': 'red', 'unreachable': 'bright red'}
# The columns of the recap: the label, the key in a summary, and the colour.
_RECAP = [
    ('ok', 'ok', 'green'), ('changed', 'changed', 'yellow'), ('unreachable', 'unreachable', 'bright red'),
    ('failed', 'failures', 'red'), ('skipped', 'skipped', 'cyan'), ('rescued', 'rescued', 'green'),
    ('ignored', 'ignored', 'bright purple'),
]


class CallbackModule(CallbackBase):
    CALLBACK_VERSION, CALLBACK_TYPE, CALLBACK_NAME = 2.0, 'stdout', 'default'
    _implied_fragments = ('default_callback', 'result_format_callback')
    # Subclasses read and set these.
    _play = _last_task_banner = _last_task_name = None

    def __init__(self):
        super().__init__()
        self._task_type_cache = {}

    def v2_playbook_on_start(self, playbook):
        if self._display.verbosity > 1:
            self._display.banner('PLAYBOOK: %s' % os.path.basename(playbook._file_name))
        if context.CLIARGS['check'] and self.get_option('check_mode_markers'):
            self._display.banner('DRY RUN')

    def v2_playbook_on_play_start(self, play):
        self._play, name = play, play.get_name().strip()
        self._display.banner('PLAY' + (' [%s]' % name if name else '') + self._marker(play))

    def v2_playbook_on_no_hosts_matched(self):
        self._display.display('skipping: no hosts matched', color='cyan')

    def v2_playbook_on_no_hosts_remaining(self):
        self._display.banner('NO MORE HOSTS LEFT')

    def v2_playbook_on_task_start(self, task, is_conditional):
        self._task_start(task, prefix='TASK')

    def v2_playbook_on_handler_task_start(self, task):
        self._task_start(task, prefix='RUNNING HANDLER')

    def _task_start(self, task, prefix=None):
        """Where hosts go their own ways, or some results are hidden, the banner waits for a result."""
        self._task_type_cache[task._uuid] = prefix or 'TASK'
        in_lockstep = self._play is None or self._play.strategy.split('.')[-1] not in ('free', 'host_pinned')
        self._last_task_name = task.get_name().strip() if in_lockstep else None
        if in_lockstep and self.get_option('display_skipped_hosts') and self.get_option('display_ok_hosts'):
            self._print_task_banner(task)

    def _print_task_banner(self, task):
        title = self._last_task_name or task.get_name().strip()
        self._display.banner('%s [%s]%s' % (self._task_type_cache.get(task._uuid, 'TASK'), title, self._marker(task)))
        if self._display.verbosity > 1:
            self._print_task_path(task)
        self._last_task_banner = task._uuid

    def _marker(self, owner) -> str:
        return ' [CHECK MODE]' if owner.check_mode and self.get_option('check_mode_markers') else ''

    def _under_banner(self, task) -> None:
        if self._last_task_banner != task._uuid:
            self._print_task_banner(task)

    def v2_runner_on_start(self, host, task):
        if self.get_option('show_per_host_start'):
            self._display.display(' [started %s on %s]' % (task, host), color='green')

    def v2_runner_on_ok(self, result):
        self._report_success(result, '', self._has_items(result))

    def v2_runner_item_on_ok(self, result):
        self._report_success(result, ' => (item=%s)' % (self._get_item_label(result._result),), False)

    def _report_success(self, result, item: str, is_summary: bool) -> None:
        if isinstance(result._task, TaskInclude):
            # The line that names the file follows, whatever is hidden.
            self._under_banner(result._task)
            return
        status = 'changed' if result._result.get('changed') else 'ok'
        if status == 'ok' and not self.get_option('display_ok_hosts'):
            return
        self._under_banner(result._task)
        if not is_summary:
            self._report(result, status, '%s: [%s]%s' % (status, self.host_label(result), item))

    def v2_runner_on_skipped(self, result):
        self._report_skip(result, '')

    def v2_runner_item_on_skipped(self, result):
        self._report_skip(result, ' => (item=%s) ' % (self._get_item_label(result._result),))

    def _report_skip(self, result, item: str) -> None:
        if self.get_option('display_skipped_hosts'):
            self._under_banner(result._task)
            if self._has_items(result):
                self._process_items(result)
            self._report(result, 'skipped', 'skipping: [%s]%s' % (result._host.get_name(), item))

    def v2_runner_on_failed(self, result, ignore_errors=False):
        self._under_banner(result._task)
        if not self._has_items(result):
            if self._display.verbosity < 2 and self.get_option('show_task_path_on_failure'):
                self._print_task_path(result._task)
            self._report(result, 'failed', 'fatal: [%s]: FAILED!' % self.host_label(result))
        if ignore_errors:
            self._display.display('...ignoring', color='cyan')

    def v2_runner_item_on_failed(self, result):
        self._under_banner(result._task)
        self._report(result, 'failed', 'failed: [%s] (item=%s)' % (self.host_label(result), self._get_item_label(result._result)))

    def v2_runner_on_unreachable(self, result):
        self._under_banner(result._task)
        self._report(result, 'unreachable', 'fatal: [%s]: UNREACHABLE!' % self.host_label(result))
        if result._task.ignore_unreachable:
            self._display.display('...ignoring', color='cyan')

    @staticmethod
    def _has_items(result) -> bool:
        return bool(result._task.loop) and 'results' in result._result

    def _report(self, result, status: str, line: str) -> None:
        is_failure = status in ('failed', 'unreachable')
        self._handle_warnings_and_exception(result)
        self._clean_results(result._result, result._task.action)
        details = ' => %s' % self._dump_results(result._result) if is_failure or self._run_is_verbose(result) else ''
        to_stderr = is_failure and self.get_option('display_failed_stderr')
        self._display.display(line + details, color=_COLOURS[status], stderr=to_stderr)

    def v2_on_file_diff(self, result):
        text = result._result.get('changed') and self._get_diff(result._result.get('diff') or [])
        if text:
            self._under_banner(result._task)
            self._display.display(text)

    def v2_playbook_on_include(self, included_file):
        label = self._get_item_label(included_file._vars)
        hosts = ', '.join(host.name for host in included_file._hosts)
        item = ' => (item=%s)' % (label,) if label else ''
        self._display.display('included: %s for %s%s' % (included_file._filename, hosts, item), color='cyan')

    def v2_playbook_on_notify(self, handler, host):
        if self._display.verbosity > 1:
            self._display.display('NOTIFIED HANDLER %s for %s' % (handler.get_name(), host), color='blue')

    def v2_runner_retry(self, result):
        left = result._result['retries'] - result._result['attempts']
        details = 'Result was: %s' % self._dump_results(result._result) if self._run_is_verbose(result, verbosity=2) else ''
        line = 'FAILED - RETRYING: [%s]: %s (%d retries left).' % (self.host_label(result), result.task_name, left)
        self._display.display(line + details, color='dark gray')

    def v2_runner_on_async_poll(self, result):
        self._report_job('POLL', result)

    def v2_runner_on_async_ok(self, result):
        self._report_job('OK', result)

    def v2_runner_on_async_failed(self, result):
        self._report_job('FAILED', result)

    def _report_job(self, state: str, result) -> None:
        job = result._result.get('ansible_job_id')
        self._display.display('ASYNC %s on %s: jid=%s' % (state, result._host.get_name(), job), color='dark gray')

    def v2_playbook_on_stats(self, stats):
        self._display.banner('PLAY RECAP')
        for host in sorted(stats.processed):
            summary = stats.summarize(host)
            columns = [colorize(label, summary[key], colour) for label, key, colour in _RECAP]
            self._display.display('%s : %s' % (hostcolor(host, summary), ' '.join(columns)))
        self._display.display('')
        if stats.custom and self.get_option('show_custom_stats'):
            self._report_custom_stats(stats.custom)
        if context.CLIARGS['check'] and self.get_option('check_mode_markers'):
            self._display.banner('DRY RUN')

    def _report_custom_stats(self, custom: dict) -> None:
        self._display.banner('CUSTOM STATS: ')
        for owner in sorted(custom, key=lambda name: (name == '_run', name)):
            lead = '\n\tRUN' if owner == '_run' else '\t' + owner
            self._display.display('%s: %s' % (lead, self._dump_results(custom[owner], indent=1).replace('\n', '')))
        self._display.display('')
