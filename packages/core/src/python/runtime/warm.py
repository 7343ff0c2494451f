"""Stays on a host and runs each module in a fork, which starts in a fraction of the time of a new Python.

It keeps only compiled code and imported parts of the standard library. For the module in use it has one child, the
launcher, which has imported the libraries of Ansible's that the module begins with, and which forks for each task. No
module runs in either, so no state passes from one task to the next. It follows run_module.py in one script.

Each line of input is a request in JSON, and is answered with one of:

    stale                    Something was installed. It has run nothing, and ends.
    missing DIGEST...        It has run nothing, and needs those sources.
    done RC STDOUT STDERR    The outputs are in base64.
    lost                     The launcher ended before the module did.
"""
import gc
import importlib.util
import os
import re
import select
import signal
import site

STANDARD_LIBRARY = os.path.dirname(json.__path__[0])
TOP_LEVEL_IMPORT = re.compile(r'^(?:import|from) ([A-Za-z_][\w.]*)', re.MULTILINE)
READ_AT_START = ['/etc/localtime', '/etc/ld.so.cache', '/etc/nsswitch.conf', '/etc/ssl/openssl.cnf', '/usr/lib/locale']
# How long a module's children may hold its outputs in silence once it has ended.
LINGER_SECONDS = 1


def watched_paths():
    """Where a change means that a new Python could differ from this one."""
    packages = getattr(site, 'getsitepackages', list)() + [getattr(site, 'USER_SITE', None) or '']
    programs = os.environ.get('PATH', '').split(':') + [sys.executable, os.path.dirname(sys.executable)]
    return programs + packages + sys.path + READ_AT_START


def state_of(path):
    try:
        found = os.stat(path)
    except OSError:
        return None
    return found.st_ino, found.st_ctime_ns


def watch(paths):
    """A function that tells whether any of the paths has changed since."""
    states = list(map(state_of, paths))
    return lambda: list(map(state_of, paths)) != states


def is_standard(name):
    spec = importlib.util.find_spec(name.split('.')[0])
    origin = spec and spec.origin or ''
    return origin in ('built-in', 'frozen') or origin.startswith(STANDARD_LIBRARY + '/') and '-packages/' not in origin


def learn(source):
    """Compiles a source, and imports what it needs of the standard library. An error is left for the fork to meet."""
    file, text, _ = source
    try:
        code = COMPILED[file, text] = compile_source(file, text)
        for name in TOP_LEVEL_IMPORT.findall(text):
            if name in code.co_names and is_standard(name):
                importlib.import_module(name)
    except Exception:
        pass


def collect(child, pipes):
    """The child's exit code, and what came through each pipe."""
    chunks = {pipe: [] for pipe in pipes}
    still_open, status = list(pipes), None
    while still_open:
        ready = select.select(still_open, [], [], LINGER_SECONDS)[0]
        if not ready and status is not None:
            break
        if not ready:
            ended, maybe = os.waitpid(child, os.WNOHANG)
            status = maybe if ended else None
        for pipe in ready:
            chunks[pipe].append(os.read(pipe, 65536))
            if not chunks[pipe][-1]:
                still_open.remove(pipe)
    if status is None:
        status = os.waitpid(child, 0)[1]
    code = -os.WTERMSIG(status) if os.WIFSIGNALED(status) else os.WEXITSTATUS(status)
    return code, [b''.join(chunks[pipe]) for pipe in pipes]


def become_task(outputs):
    """Gives the fork the descriptors, signals and random numbers that a new process would have."""
    for number, descriptor in enumerate([os.open(os.devnull, os.O_RDONLY)] + outputs):
        os.dup2(descriptor, number)
        os.close(descriptor)
    # A shell starts a background job with these ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    signal.signal(signal.SIGQUIT, signal.SIG_DFL)
    # Python 3.6 does not do this itself.
    if 'random' in sys.modules:
        sys.modules['random'].seed()


def fork_for_task():
    """None in the fork. In the parent, the answer, once the fork has ended."""
    reading, writing = zip(os.pipe(), os.pipe())
    child = os.fork()
    for descriptor in writing if child else reading:
        os.close(descriptor)
    if not child:
        return become_task(list(writing))
    code, outputs = collect(child, reading)
    for descriptor in reading:
        os.close(descriptor)
    return ' '.join(['done', str(code)] + [base64.b64encode(output).decode('ascii') for output in outputs])


def import_ahead(names):
    """Gives the files that the imports have read, and their folders. An error is left for the task's fork to meet."""
    before = set(sys.modules)
    try:
        for name in names:
            importlib.import_module(name)
    except Exception:
        pass
    sys.stdout.flush()
    # From each module's own dict, since some make up attributes when they are asked.
    files = [getattr(sys.modules[name], '__dict__', {}).get('__file__') for name in set(sys.modules) - before]
    return list({path for file in files if file for path in (file, os.path.dirname(file))})


def launch_tasks(program, sources, calls, answers):
    """The life of a launcher. It ends with its input, and a task's fork ends in `run_module`."""
    nowhere = os.open(os.devnull, os.O_RDWR)
    for number in 0, 1:
        os.dup2(nowhere, number)
    os.close(nowhere)
    install_sources(sources)
    print(json.dumps(import_ahead(program['first_imports'])), file=answers, flush=True)
    # From Python 3.7 on, this spares each fork from going through all that is loaded when it ends.
    getattr(gc, 'freeze', list)()
    for line in iter(calls.readline, ''):
        answer = fork_for_task()
        if answer is None:
            calls.close()
            answers.close()
            run_module(sources, program['main'], *json.loads(line))
        print(answer, file=answers, flush=True)
    os._exit(0)


class Launcher:
    def __init__(self, program, sources):
        self.program = program
        (calls_out, calls_in), (answers_out, answers_in) = os.pipe(), os.pipe()
        self.pid = os.fork()
        for descriptor in (calls_out, answers_in) if self.pid else (calls_in, answers_out):
            os.close(descriptor)
        if not self.pid:
            launch_tasks(program, sources, open(calls_out), open(answers_in, 'w'))
        self.calls, self.answers = open(calls_in, 'w'), open(answers_out)
        self.has_changed = watch(json.loads(self.answers.readline() or '[]'))

    def serves(self, program):
        has_ended = select.select([self.answers], [], [], 0)[0]
        return program == self.program and not has_ended and not self.has_changed()

    def run(self, call):
        print(json.dumps(call), file=self.calls, flush=True)
        return self.answers.readline().strip() or 'lost'

    def end(self):
        self.calls.close()
        self.answers.close()
        os.waitpid(self.pid, 0)


def serve():
    known, launcher = {}, None
    has_changed = watch(watched_paths())
    print('ready', flush=True)
    for line in iter(sys.stdin.buffer.readline, b''):
        if has_changed():
            return print('stale', flush=True)
        request = json.loads(line.decode('utf-8'))
        program = request['program']
        for digest, source in unpack(request['sources']).items():
            known[digest] = source
            learn(source)
        missing = [digest for digest in program['digests'].values() if digest not in known]
        if missing:
            print('missing', *missing, flush=True)
            continue
        if launcher and not launcher.serves(program):
            launcher.end()
            launcher = None
        launcher = launcher or Launcher(program, {name: known[digest] for name, digest in program['digests'].items()})
        print(launcher.run(request['call']), flush=True)
