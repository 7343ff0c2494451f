"""Lines of JSON to and from the run, on descriptor 3, where a plugin's own output cannot disturb them.

Each request has a thread, and one runs at a time. It gives way only while it waits for an answer, since working
that out may take another plugin.
"""
import contextlib
import io
import json
import os
import queue
import threading

from understudy.wire import decode, encode

_turn = threading.Lock()
_current = threading.local()
_answers = {}
_outgoing = os.fdopen(os.dup(3), 'w', encoding='ascii')


def _send(**message):
    _outgoing.write(json.dumps(dict(message, id=_current.id)) + '\n')
    _outgoing.flush()


def ask(question, *args):
    """Asks the run, on behalf of the request that is being served."""
    _send(question=question, args=encode(list(args)))
    _turn.release()
    answer = _answers[_current.id].get()
    _turn.acquire()
    if 'error' not in answer:
        return decode(answer['value'])
    from ansible import errors

    raise (errors.AnsibleUndefinedVariable if answer['undefined'] else errors.AnsibleError)(answer['error'])


def _serve_one(request, handlers, describe, printed):
    with _turn:
        _current.id = request['id']
        try:
            reply = {'value': encode(handlers[request['action']](*decode(request['args'])))}
        except BaseException as error:
            reply = {'error': describe(error), 'undefined': 'Undefined' in type(error).__name__}
        del _answers[_current.id]
        _send(printed=printed.getvalue(), **reply)
        printed.seek(0)
        printed.truncate()


def serve(handlers, describe):
    """Returns when the run has closed its end."""
    os.set_inheritable(3, False)
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        for line in os.fdopen(3, 'r', encoding='utf-8'):
            message = json.loads(line)
            if 'action' in message:
                _answers[message['id']] = queue.Queue()
                threading.Thread(target=_serve_one, args=(message, handlers, describe, printed), daemon=True).start()
            else:
                _answers[message['id']].put(message)
