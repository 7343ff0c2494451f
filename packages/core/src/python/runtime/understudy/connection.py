"""How an action's task reaches its host: Ansible's connection, shell and play context."""
import os
import posixpath
import shlex

from understudy import run
from understudy.channel import ask
from understudy.lacking import Lacking, StandIn, refuse


class _WithOptions(StandIn):
    def __init__(self, options: dict):
        self._options = options

    def get_option(self, option, hostvars=None, playcontext=None):
        if option not in self._options:
            raise Lacking("Understudy's %s has no option '%s'" % (type(self).__name__, option))
        return self._options[option]

    def has_option(self, option) -> bool:
        return option in self._options

    def set_option(self, option, value) -> None:
        if value != self._options.get(option):
            refuse("changing the option '%s' of the %s from a plugin" % (option, type(self).__name__))


class Shell(_WithOptions):
    SHELL_FAMILY = _load_name = 'sh'
    _IS_WINDOWS = False

    def __init__(self, settings: dict):
        super().__init__({'remote_tmp': settings['remote_tmp'], 'admin_users': ['root', 'toor']})
        self._tmpdir, self.needs_tmpdir, self.temporary_folders = None, False, set()

    @property
    def tmpdir(self):
        """It is made when it is first asked for, since most actions that say they need it do not."""
        return self.make_tmpdir() if self._tmpdir is None and self.needs_tmpdir else self._tmpdir

    @tmpdir.setter
    def tmpdir(self, path) -> None:
        self._tmpdir, self.needs_tmpdir = path, False

    def make_tmpdir(self) -> str:
        self.tmpdir = ask('make_temporary') + '/'
        self.temporary_folders.add(self._tmpdir)
        return self._tmpdir

    def join_path(self, *parts) -> str:
        return posixpath.join(*parts)

    def path_has_trailing_slash(self, path) -> bool:
        return path.endswith('/')

    def quote(self, cmd) -> str:
        return shlex.quote(cmd)

    def env_prefix(self, **variables) -> str:
        return ' '.join('%s=%s' % (name, shlex.quote(str(value))) for name, value in variables.items())


class Become(_WithOptions):
    def __init__(self, settings: dict):
        super().__init__({name: value for name, value in settings.items() if name.startswith('become_')})
        self.name = self._load_name = settings['become_method']


class Connection(_WithOptions):
    has_native_async = always_pipeline_modules = False
    has_pipelining = connected = True
    socket_path = None

    def __init__(self, settings: dict):
        names = 'remote_addr port remote_user password private_key_file timeout ssh_executable host_key_checking'.split()
        super().__init__(dict({name: settings[name] for name in names}, host=settings['remote_addr']))
        self.transport = self._load_name = self.ansible_name = settings['connection']
        self._remote_is_local = self.transport == 'local'
        self.become = Become(settings) if settings['become'] else None
        self._shell, self._play_context = Shell(settings), PlayContext(settings=settings)

    def exec_command(self, cmd, in_data=None, sudoable=True):
        """As the user who logs in: in Ansible it is the action that adds sudo."""
        result = ask('command', os.fsdecode(cmd), in_data, None, None, False)
        return (result['rc'],) + tuple(result[name].encode('utf-8', 'surrogateescape') for name in ('stdout', 'stderr'))

    def put_file(self, in_path, out_path) -> None:
        ask('put_file', os.path.abspath(os.fsdecode(in_path)), os.fsdecode(out_path))

    def fetch_file(self, in_path, out_path) -> None:
        ask('fetch_file', os.fsdecode(in_path), os.path.abspath(os.fsdecode(out_path)))

    def reset(self) -> None:
        ask('reconnect')

    close = reset


class PlayContext(StandIn):
    def __init__(self, play=None, passwords=None, connection_lockfd=None, settings=None):
        if settings is None:
            refuse('making a PlayContext in a plugin')
        vars(self).update(settings, verbosity=run.verbosity, shell=None, network_os=None)

    def __setattr__(self, name: str, value) -> None:
        # In Ansible too, modules go by the task's own switches and not by these.
        if name not in ('check_mode', 'diff', 'no_log') and value != vars(self).get(name, value):
            refuse("changing '%s' of the play context from a plugin" % name)
        super().__setattr__(name, value)

    def copy(self):
        return PlayContext(settings=vars(self))
