"""Lines of JSON from the run on descriptor 3, and to it on 4, where a plugin's own output cannot disturb them.

While a request is being served, its plugin may `ask` the run a question and wait, or `tell` it something and go on.
"""
import contextlib
import io
import json
import os
import queue
import signal
import sys
import threading

from understudy.lacking import Lacking, Refusal, refuse
from understudy.wire import decode, encode

for _descriptor in (3, 4):
    os.set_inheritable(_descriptor, False)
_incoming = os.fdopen(3, 'r', encoding='utf-8')
_outgoing = os.fdopen(4, 'w', encoding='ascii')
_writing = threading.Lock()
_turn = threading.Lock()
_current = threading.local()
# Whoever starts Python sets it.
describe_crash = repr


def _send(**message) -> None:
    line = json.dumps(dict(message, id=getattr(_current, 'id', None)))
    with _writing:
        _outgoing.write(line + '\n')
        _outgoing.flush()


def tell(news: str, *args) -> None:
    _send(news=news, args=encode(list(args)))


def ask(question: str, *args):
    """Asks on behalf of the request that this thread serves."""
    if not hasattr(_current, 'receive'):
        refuse("a call to the run ('%s') from a thread that a plugin started" % question)
    _send(question=question, args=encode(list(args)))
    with giving_way():
        answer = _current.receive()
    if 'error' not in answer:
        return decode(answer['value'])
    raise _error_for(answer)


def _error_for(answer: dict) -> BaseException:
    from ansible import errors

    kind = {
        'undefined': errors.AnsibleUndefinedVariable, 'unreachable': errors.AnsibleConnectionFailure, 'lacking': Refusal,
    }.get(answer['kind'], errors.AnsibleError)
    error = kind(answer['error'])
    # If the plugin lets it pass, the run goes on with its own error, which knows its place.
    error.understudy_token = answer['token']
    return error


@contextlib.contextmanager
def giving_way():
    """Lets other requests be served during a wait, since what is waited for may need one of them."""
    has_turn = getattr(_current, 'has_turn', False)
    if has_turn:
        _turn.release()
    try:
        yield
    finally:
        if has_turn:
            _turn.acquire()


@contextlib.contextmanager
def taking_turn():
    """Keeps out all others who take turns."""
    with _turn:
        _current.has_turn = True
        try:
            yield
        finally:
            _current.has_turn = False


def describe(error: BaseException) -> dict:
    """An error that a plugin raised on purpose speaks for itself."""
    lineage = {kind.__name__ for kind in type(error).__mro__}
    if isinstance(error, (Lacking, Refusal)):
        kind = 'lacking'
    elif isinstance(error, SystemExit):
        kind = 'exit'
    elif lineage & {'AnsibleUndefinedVariable', 'UndefinedError'}:
        kind = 'undefined'
    elif 'AnsibleConnectionFailure' in lineage:
        kind = 'unreachable'
    else:
        kind = 'deliberate' if 'AnsibleError' in lineage else 'crash'
    text = describe_crash(error) if kind == 'crash' else str(error) or repr(error)
    return {'error': text, 'kind': kind, 'token': getattr(error, 'understudy_token', None)}


def _reply_to(request: dict, handlers: dict) -> dict:
    sys.modules['ansible_collections'].__path__ = request['roots']
    try:
        return {'value': encode(handlers[request['action']](*decode(request['args'])))}
    except BaseException as error:
        return describe(error)


class _Output(io.TextIOBase):
    """Stands in for one of the standard streams."""

    encoding = 'utf-8'

    def __init__(self, write):
        self._write = write

    def write(self, text: str) -> int:
        self._write(text)
        return len(text)


def serve_in_threads(handlers: dict) -> None:
    """Each request has a thread. What a plugin prints goes with its reply. Returns when the run has closed its end."""
    answers = {}

    def serve_one(request: dict) -> None:
        _current.id, _current.receive, _current.printed = request['id'], answers[request['id']].get, []
        reply = _reply_to(request, handlers)
        del answers[request['id']]
        _send(printed=''.join(_current.printed), **reply)

    # Ctrl-C is for the run to handle.
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.stdout = _Output(lambda text: getattr(_current, 'printed', []).append(text))
    for message in map(json.loads, _incoming):
        if 'action' in message:
            answers[message['id']] = queue.Queue()
            threading.Thread(target=serve_one, args=(message,), daemon=True).start()
        else:
            answers[message['id']].put(message)


def serve_in_order(handlers: dict) -> None:
    """For a run that waits for each reply. What a plugin prints is passed on at once."""
    def interrupt(*_) -> None:
        # The run cannot notice Ctrl-C until it has its reply.
        if _current.id is not None:
            raise KeyboardInterrupt()

    _current.id, _current.receive = None, lambda: json.loads(_incoming.readline())
    signal.signal(signal.SIGINT, interrupt)
    sys.stdout = _Output(lambda text: tell('print', text, 'stdout'))
    sys.stderr = _Output(lambda text: tell('print', text, 'stderr'))
    for request in map(json.loads, iter(_incoming.readline, '')):
        _current.id = request['id']
        reply = _reply_to(request, handlers)
        _current.id = None
        _send(**reply)
