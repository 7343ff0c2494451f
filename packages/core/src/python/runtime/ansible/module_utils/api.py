"""For modules that call a web service: common options, a limit on the rate of calls, and retries."""
import functools
import random
import time


def rate_limit_argument_spec(spec=None):
    return dict({'rate': {'type': 'int'}, 'rate_limit': {'type': 'int'}}, **(spec or {}))


def retry_argument_spec(spec=None):
    return dict({'retries': {'type': 'int'}, 'retry_pause': {'type': 'float', 'default': 1}}, **(spec or {}))


def basic_auth_argument_spec(spec=None):
    return dict({
        'api_username': {'type': 'str'}, 'api_password': {'type': 'str', 'no_log': True}, 'api_url': {'type': 'str'},
        'validate_certs': {'type': 'bool', 'default': True},
    }, **(spec or {}))


def _decorator(around):
    """`around` gets the call as a function without arguments."""
    def decorate(function):
        @functools.wraps(function)
        def decorated(*args, **keywords):
            return around(functools.partial(function, *args, **keywords))

        return decorated

    return decorate


def rate_limit(rate=None, rate_limit=None):
    """At most `rate` calls in `rate_limit` seconds."""
    gap = 0 if rate is None or rate_limit is None else float(rate_limit) / float(rate)
    earliest = 0

    def in_its_turn(call):
        nonlocal earliest
        time.sleep(max(0, earliest - time.monotonic()))
        earliest = time.monotonic() + gap
        return call()

    return _decorator(in_its_turn)


def retry(retries=None, retry_pause=1):
    """Calls until the result is true. As in Ansible, that is at most `retries` - 1 times, and never without a number."""
    def until_true(call):
        if retries is None:
            return None
        for _ in range(retries - 1):
            try:
                result = call()
            except Exception:
                result = None
            if result:
                return result
            time.sleep(retry_pause)
        raise Exception('Retry limit exceeded: %d' % retries)

    return _decorator(until_true)


def generate_jittered_backoff(retries=10, delay_base=3, delay_threshold=60):
    return (random.randint(0, min(delay_threshold, delay_base << attempt)) for attempt in range(retries))


def retry_never(exception_or_result):
    return False


def retry_with_delays_and_condition(backoff_iterator, should_retry_error=None):
    delays = list(backoff_iterator)

    def until_it_works(call):
        for delay in delays:
            try:
                return call()
            except Exception as error:
                if not (should_retry_error or retry_never)(error):
                    raise
            time.sleep(delay)
        return call()

    return _decorator(until_it_works)
