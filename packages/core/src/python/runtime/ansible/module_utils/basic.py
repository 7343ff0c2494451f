"""Understudy's own AnsibleModule. Old modules take everything here with `import *`, the standard modules too."""
import atexit
import datetime
import errno
import grp
import hashlib
import json
import locale
import os
import platform
import pwd
import re
import select
import shlex
import shutil
import signal
import stat
import subprocess
import sys
import tempfile
import time
import traceback
import types
from collections.abc import KeysView, Sequence

from ansible.module_utils._understudy.arguments import Checker
from ansible.module_utils._understudy.commands import Commands
from ansible.module_utils._understudy.files import FILE_COMMON_ARGUMENTS, Files
from ansible.module_utils.common.parameters import env_fallback, remove_values, sanitize_keys
from ansible.module_utils.common.sys_info import get_distribution, get_distribution_version, get_platform_subclass
from ansible.module_utils.common.text.converters import container_to_bytes as json_dict_unicode_to_bytes
from ansible.module_utils.common.text.converters import container_to_text as json_dict_bytes_to_unicode
from ansible.module_utils.common.text.converters import jsonify, to_bytes, to_native, to_text
from ansible.module_utils.common.text.formatters import bytes_to_human, human_to_bytes
from ansible.module_utils.common.validation import check_missing_parameters
from ansible.module_utils.common.warnings import deprecate, get_deprecation_messages, get_warning_messages, warn
from ansible.module_utils.errors import AnsibleFallbackNotFound
from ansible.module_utils.parsing.convert_bool import BOOLEANS, BOOLEANS_FALSE, BOOLEANS_TRUE, boolean

SEQUENCETYPE = frozenset, KeysView, Sequence
AVAILABLE_HASH_ALGORITHMS = {name: getattr(hashlib, name) for name in hashlib.algorithms_guaranteed}

# The task's arguments as JSON. Whoever starts the module sets it.
_ANSIBLE_ARGS = None


def _load_params():
    return json.loads(to_text(_ANSIBLE_ARGS))['ANSIBLE_MODULE_ARGS']


def missing_required_lib(library, reason=None, url=None):
    return (
        "Failed to import the required Python library (%s) on %s's Python %s." % (library, platform.node(), sys.executable)
        + (' This is required %s.' % reason if reason else '')
        + (' See %s for more info.' % url if url else '')
        + ' Install it there, or set ansible_python_interpreter to a Python that has it.')


def heuristic_log_sanitize(data, no_log_values=None):
    """Masks secrets, and the passwords in URLs."""
    return remove_values(re.sub(r'(://[^:/@\s]*:)\S*@', r'\1********@', to_text(data)), no_log_values or ())


def is_executable(path):
    return os.stat(path).st_mode & 0o111


class AnsibleModule(Commands, Files):
    def __init__(self, argument_spec, bypass_checks=False, no_log=False, mutually_exclusive=None,
                 required_together=None, required_one_of=None, add_file_common_args=False, supports_check_mode=False,
                 required_if=None, required_by=None):
        self.argument_spec = dict(FILE_COMMON_ARGUMENTS if add_file_common_args else {}, **argument_spec)
        self.supports_check_mode, self.bypass_checks, self.no_log = supports_check_mode, bypass_checks, no_log
        self.mutually_exclusive, self.required_together = mutually_exclusive, required_together
        self.required_one_of, self.required_if, self.required_by = required_one_of, required_if, required_by
        self.aliases = {alias: name for name, each in self.argument_spec.items() for alias in each.get('aliases') or []}
        self.run_command_environ_update, self.cleanup_files = {}, []
        self._tmpdir = None
        self._read_arguments()
        self._check_arguments()
        if self.check_mode and not supports_check_mode:
            self.exit_json(skipped=True, msg='remote module (%s) does not support check mode' % self._name)

    def _read_arguments(self):
        given = _load_params()
        self.params = {name: value for name, value in given.items() if not name.startswith('_ansible_')}
        self.check_mode = given.get('_ansible_check_mode', False)
        self.ansible_version = given.get('_ansible_version')
        self._diff = given.get('_ansible_diff', False)
        self._debug = given.get('_ansible_debug', False)
        self._verbosity = given.get('_ansible_verbosity', 0)
        self._name = given.get('_ansible_module_name')
        self._socket_path = None
        self.no_log = given.get('_ansible_no_log', self.no_log)

    def _check_arguments(self):
        checker = Checker()
        self.no_log_values = checker.secrets
        checker.check(self.argument_spec, vars(self), self.params)
        for warning in checker.warnings:
            warn(warning)
        for deprecation in checker.deprecations:
            self.deprecate(*deprecation)
        if checker.problems:
            self.fail_json(msg=checker.problems[0].msg)
        if checker.unknown:
            self.fail_json(msg='Unsupported parameters for (%s) module: %s' % (self._name, checker.unknown_problem()))

    @property
    def tmpdir(self):
        if self._tmpdir is None:
            self._tmpdir = tempfile.mkdtemp(prefix='ansible-moduletmp-')
            atexit.register(shutil.rmtree, self._tmpdir, True)
        return self._tmpdir

    warn, deprecate = staticmethod(warn), staticmethod(deprecate)
    human_to_bytes, bytes_to_human = staticmethod(human_to_bytes), staticmethod(bytes_to_human)

    def log(self, msg, log_args=None):
        import syslog

        if not self.no_log:
            syslog.openlog('ansible-%s' % self._name)
            syslog.syslog(syslog.LOG_INFO, remove_values(msg, self.no_log_values))

    def debug(self, msg):
        if self._debug:
            self.log('[debug] %s' % msg)

    def boolean(self, arg):
        try:
            return None if arg is None else boolean(arg)
        except TypeError as error:
            return self.fail_json(msg=str(error))

    def jsonify(self, data):
        return jsonify(data)

    def from_json(self, data):
        return json.loads(data)

    def is_executable(self, path):
        return is_executable(path)

    def add_cleanup_file(self, path):
        self.cleanup_files.append(path)

    def do_cleanup_files(self):
        for path in self.cleanup_files:
            self.cleanup(path)

    def fail_on_missing_params(self, required_params=None):
        try:
            check_missing_parameters(self.params, required_params)
        except TypeError as error:
            self.fail_json(msg=str(error))

    def exit_json(self, **kwargs):
        self._finish(kwargs, 0)

    def fail_json(self, msg, **kwargs):
        self._finish(dict(kwargs, failed=True, msg=msg), 1)

    def _finish(self, result, status):
        self.do_cleanup_files()
        self.add_path_info(result)
        result.setdefault('invocation', {'module_args': self.params})
        for key, said in (('warnings', get_warning_messages()), ('deprecations', get_deprecation_messages())):
            given = result.get(key) or []
            if said or given:
                result[key] = list(said) + (given if isinstance(given, list) else [given])
        print('\n' + jsonify(remove_values(result, self.no_log_values)))
        sys.exit(status)
