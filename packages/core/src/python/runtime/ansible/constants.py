"""Ansible's settings. All but these few come from the run."""
import atexit
import shutil
import tempfile

from understudy.channel import ask
from understudy.lacking import Lacking

from ansible.utils.color import COLOR_CODES

BOOL_TRUE = ('y', 'yes', 'on', '1', 'true', 't', 1, 1.0, True)
LOCALHOST = ('127.0.0.1', 'localhost', '::1')
DEFAULT_DEBUG = DISPLAY_ARGS_TO_STDOUT = False
COLOR_OK, COLOR_CHANGED, COLOR_ERROR, COLOR_UNREACHABLE = 'green', 'yellow', 'red', 'bright red'
COLOR_SKIP = COLOR_INCLUDED = COLOR_DIFF_LINES = 'cyan'
COLOR_WARN, COLOR_DEPRECATE, COLOR_VERBOSE, COLOR_DEBUG = 'bright purple', 'purple', 'blue', 'dark gray'
COLOR_HIGHLIGHT, COLOR_DIFF_ADD, COLOR_DIFF_REMOVE = 'white', 'green', 'red'


def _in_full(*names: str) -> tuple:
    return tuple(prefix + name for name in names for prefix in ('', 'ansible.builtin.', 'ansible.legacy.'))


_ACTION_DEBUG, _ACTION_META, _ACTION_SETUP = _in_full('debug'), _in_full('meta'), _in_full('setup')
MODULE_NO_JSON = _in_full('command', 'shell', 'raw')


def __getattr__(name: str):
    if name == 'DEFAULT_LOCAL_TMP':
        folder = globals()[name] = tempfile.mkdtemp(prefix='ansible-local-')
        atexit.register(shutil.rmtree, folder, True)
        return folder
    found = ask('setting', name) if name.isupper() else []
    if not found:
        raise Lacking("Understudy has no setting '%s'" % name)
    return found[0]
