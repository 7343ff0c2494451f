"""Stays on a host and runs each module in a fork, which starts in a fraction of the time of a new Python.

It keeps only compiled code and imported parts of the standard library. No module, and nothing of Ansible's or of any
installed package, ever runs in it, so no state passes from one task to the next. It follows run_module.py in one script.

Each line of input is a request in JSON, and is answered with one of:

    stale                    Something was installed. It has run nothing, and ends.
    missing DIGEST...        It has run nothing, and needs those sources.
    done RC STDOUT STDERR    The outputs are in base64.
"""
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


def serve():
    known = {}
    paths = watched_paths()
    states = list(map(state_of, paths))
    print('ready', flush=True)
    for line in iter(sys.stdin.buffer.readline, b''):
        if list(map(state_of, paths)) != states:
            return print('stale', flush=True)
        request = json.loads(line.decode('utf-8'))
        for digest, source in unpack(request['sources']).items():
            known[digest] = source
            learn(source)
        missing = [digest for digest in request['digests'].values() if digest not in known]
        answer = ' '.join(['missing'] + missing) if missing else fork_for_task()
        if answer is None:
            sources = {name: known[digest] for name, digest in request['digests'].items()}
            return run_module(sources, request['main'], request['arguments'], request['open_files'])
        print(answer, flush=True)
