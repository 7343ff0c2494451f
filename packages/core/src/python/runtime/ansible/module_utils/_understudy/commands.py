"""The part of AnsibleModule that runs programs."""
import os
import re
import shlex

from ansible.module_utils.common.process import get_bin_path
from ansible.module_utils.common.text.converters import to_bytes, to_text


def _expand(text):
    return os.path.expanduser(os.path.expandvars(text))


def _restore_sigpipe():
    import signal

    signal.signal(signal.SIGPIPE, signal.SIG_DFL)


class Commands:
    def get_bin_path(self, arg, required=False, opt_dirs=None):
        try:
            return get_bin_path(arg, opt_dirs)
        except ValueError as error:
            return self.fail_json(msg=str(error)) if required else None

    def run_command(self, args, check_rc=False, close_fds=True, executable=None, data=None, binary_data=False,
                    path_prefix=None, cwd=None, use_unsafe_shell=False, prompt_regex=None, environ_update=None,
                    umask=None, encoding='utf-8', errors='surrogate_or_strict', expand_user_and_vars=True,
                    pass_fds=None, before_communicate_callback=None, ignore_invalid_cwd=True, handle_exceptions=True):
        import subprocess

        if not isinstance(args, (list, str, bytes)):
            self.fail_json(rc=257, cmd=args, msg="Argument 'args' to run_command must be list or string")
        words = [to_text(word) for word in args if word is not None] if isinstance(args, list) else None
        shown = to_text(args) if words is None else ' '.join(shlex.quote(word) for word in words)
        if use_unsafe_shell:
            argv, executable = [executable or '/bin/sh', '-c', shown], None
        else:
            argv = [_expand(word) if expand_user_and_vars else word for word in words or shlex.split(shown)]

        def prepare():
            _restore_sigpipe()
            if umask:
                os.umask(umask)

        try:
            child = subprocess.Popen(
                [to_bytes(word) for word in argv], executable=executable, close_fds=close_fds, pass_fds=pass_fds or (),
                stdin=subprocess.PIPE if data else subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.PIPE,
                cwd=self._folder(cwd, ignore_invalid_cwd), env=self._environment(environ_update, path_prefix),
                preexec_fn=prepare)
        except OSError as error:
            if not handle_exceptions:
                raise
            self.fail_json(rc=error.errno, stdout='', stderr='', msg=str(error), cmd=shown)
        if before_communicate_callback:
            before_communicate_callback(child)
        given = to_bytes(data) + (b'' if binary_data else b'\n') if data else b''
        rc, stdout, stderr = _converse(child, given, None if data else prompt_regex)
        if rc != 0 and check_rc:
            self.fail_json(cmd=shown, rc=rc, stdout=stdout, stderr=stderr, msg=stderr.rstrip())
        if encoding is None:
            return rc, stdout, stderr
        return rc, to_text(stdout, encoding, errors), to_text(stderr, encoding, errors)

    def _folder(self, cwd, ignore_invalid):
        folder = cwd and os.path.abspath(os.path.expanduser(cwd))
        if folder and not os.path.isdir(folder) and not ignore_invalid:
            self.fail_json(msg='Provided cwd is not a valid directory: %s' % to_text(folder))
        return folder if folder and os.path.isdir(folder) else None

    def _environment(self, update, path_prefix):
        environment = dict(os.environ, **self.run_command_environ_update)
        environment.update(update or {})
        if path_prefix:
            environment['PATH'] = os.pathsep.join(filter(None, [path_prefix, environment.get('PATH')]))
        return environment


def _converse(child, given, prompt):
    """Reads until the program has ended, even if a daemon that it started still holds its output."""
    import selectors

    output = {child.stdout: b'', child.stderr: b''}
    with selectors.DefaultSelector() as selector:
        for stream in output:
            selector.register(stream, selectors.EVENT_READ)
        if given:
            _feed(child.stdin, given)
        while selector.get_map():
            has_ended = child.poll() is not None
            ready = selector.select(1)
            if has_ended and not ready:
                break
            for key, _ in ready:
                chunk = os.read(key.fd, 65536)
                output[key.fileobj] += chunk
                if not chunk:
                    selector.unregister(key.fileobj)
            if prompt and re.search(to_bytes(prompt), output[child.stdout], re.MULTILINE):
                return 257, output[child.stdout], (
                    b'A prompt was encountered while running a command, but no input data was specified')
    return child.wait(), output[child.stdout], output[child.stderr]


def _feed(stream, given):
    import threading

    def write():
        try:
            with stream:
                stream.write(given)
        except BrokenPipeError:
            pass

    threading.Thread(target=write, daemon=True).start()
