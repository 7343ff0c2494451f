"""The base class of actions. The run serves all that they do on a host."""
import json
import os
import shlex

from ansible.errors import AnsibleActionFail, AnsibleActionSkip, AnsibleError
from ansible.utils.display import Display
from understudy.channel import ask
from understudy.lacking import StandIn, refuse
from understudy.variables import describe_scope

display = Display()


class ActionBase(StandIn):
    BYPASS_HOST_LOOP = TRANSFERS_FILES = False
    _VALID_ARGS = frozenset()
    _requires_connection = _supports_check_mode = True
    _supports_async = False

    def __init__(self, task, connection, play_context, loader, templar, shared_loader_obj=None):
        from ansible.plugins import loader as loaders

        self._task, self._connection, self._play_context = task, connection, play_context
        self._loader, self._templar, self._shared_loader_obj = loader, templar, shared_loader_obj or loaders
        self._display, self._cleanup_remote_tmp = display, False

    def run(self, tmp=None, task_vars=None):
        task = self._task
        if task.async_val and not self._supports_async:
            raise AnsibleActionFail('async is not supported for this task.')
        if task.check_mode and not self._supports_check_mode:
            raise AnsibleActionSkip('check mode is not supported for this task.')
        unknown = sorted(set(task.args) - set(self._VALID_ARGS)) if self._VALID_ARGS else []
        if unknown:
            raise AnsibleActionFail('Invalid options for %s: %s' % (task.action, ','.join(unknown)))
        self._connection._shell.needs_tmpdir |= self._early_needs_tmp_path()
        return {}

    def cleanup(self, force=False):
        """The run removes a task's temporary files itself."""

    def validate_argument_spec(self, argument_spec=None, **rules):
        from ansible.module_utils.common.arg_spec import ArgumentSpecValidator
        from ansible.module_utils.errors import UnsupportedError

        outcome = ArgumentSpecValidator(argument_spec, **rules).validate(dict(self._task.args))
        if outcome.error_messages:
            is_unknown = isinstance(outcome.errors[0], UnsupportedError)
            lead = 'Unsupported parameters for (%s) module: ' % self._load_name if is_unknown else ''
            raise AnsibleActionFail(lead + outcome.error_messages[0])
        return outcome, dict(self._task.args, **outcome.validated_parameters)

    def get_plugin_option(self, plugin, option, default=None):
        return plugin.get_option(option) if plugin and plugin.has_option(option) else default

    def get_become_option(self, option, default=None):
        return self.get_plugin_option(self._connection.become, option, default)

    def get_connection_option(self, option, default=None):
        return self._connection.get_option(option)

    def get_shell_option(self, option, default=None):
        return self._connection._shell.get_option(option)

    def _get_remote_user(self):
        return self._play_context.remote_user

    def _find_needle(self, dirname, needle):
        return self._loader.path_dwim_relative_stack(self._task.get_search_path(), dirname, needle)

    def _execute_module(self, module_name=None, module_args=None, tmp=None, task_vars=None, persist_files=False,
                        delete_remote_tmp=None, wrap_async=False, ignore_unknown_opts=False):
        task = self._task
        # With `async` the whole action is a job. A job of the plugin's own making would have to be another.
        if wrap_async and not task._fields['keywords'].get('async_val'):
            refuse("the argument 'wrap_async' of _execute_module in a task without async")
        args = task.args if module_args is None else module_args
        scope = describe_scope(task_vars or {})
        return ask('module', module_name or task.action, args, task.check_mode, scope, ignore_unknown_opts)

    def _execute_remote_stat(self, path, all_vars, follow, tmp=None, checksum=True):
        args = {'path': path, 'follow': follow, 'get_checksum': checksum, 'checksum_algorithm': 'sha1'}
        result = self._execute_module('ansible.legacy.stat', args, task_vars=all_vars)
        if result.get('failed'):
            raise AnsibleError('Failed to get information on remote file (%s): %s' % (path, result.get('msg')))
        # No file has the checksum '1'.
        return dict({'checksum': '' if result['stat']['exists'] else '1'}, **result['stat'])

    def _low_level_execute_command(self, cmd, sudoable=True, in_data=None, executable=None,
                                   encoding_errors='surrogate_then_replace', chdir=None):
        result = ask('command', os.fsdecode(cmd), in_data, executable, chdir, sudoable)
        return dict(result, stdout_lines=result['stdout'].splitlines(), stderr_lines=result['stderr'].splitlines())

    def _compute_environment_string(self, raw_environment_out=None):
        environment = {name: value for each in self._task.environment for name, value in (each or {}).items()}
        if raw_environment_out is not None:
            raw_environment_out.update(environment)
        return self._connection._shell.env_prefix(**environment)

    def _remote_file_exists(self, path):
        return self._low_level_execute_command('test -e %s' % shlex.quote(path))['rc'] == 0

    def _remote_expand_user(self, path, sudoable=True, pathsep=None):
        first, slash, rest = path.partition('/')
        return ask('expand_path', first, sudoable) + slash + rest if first.startswith('~') else path

    def _remote_chmod(self, paths, mode, sudoable=False):
        return self._low_level_execute_command(' '.join(map(shlex.quote, ['chmod', mode, '--'] + list(paths))))

    def _early_needs_tmp_path(self):
        return bool(self.TRANSFERS_FILES)

    def _make_tmp_path(self, remote_user=None):
        return self._connection._shell.make_tmpdir()

    def _remove_tmp_path(self, tmp_path, force=False):
        shell = self._connection._shell
        path = tmp_path or shell._tmpdir
        if path in shell.temporary_folders:
            shell.temporary_folders.discard(path)
            ask('remove_temporary', path)
            shell.tmpdir = None

    def _transfer_file(self, local_path, remote_path):
        self._connection.put_file(local_path, remote_path)
        return remote_path

    def _transfer_data(self, remote_path, data):
        ask('put_data', json.dumps(data) if isinstance(data, dict) else data, remote_path)
        return remote_path

    def _fixup_perms2(self, remote_paths, remote_user=None, execute=True):
        """Files are sent as the task's own user, who can read them already."""
        if execute and self._remote_chmod(remote_paths, 'u+x')['rc'] != 0:
            raise AnsibleError('Failed to set execute bit on remote files: %s' % ', '.join(remote_paths))
        return remote_paths

    def _get_diff_data(self, destination, source, task_vars, content=None, source_file=True):
        from understudy.diffs import file_diff

        return file_diff(self, destination, source, task_vars, content, source_file)
