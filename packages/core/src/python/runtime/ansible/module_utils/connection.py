"""Modules that can also talk through a persistent connection import this. Understudy never gives them its socket."""


class ConnectionError(Exception):
    def __init__(self, message, *args, **details):
        super().__init__(message)
        vars(self).update(details)


class Connection:
    def __init__(self, socket_path):
        if socket_path is None:
            raise AssertionError('socket_path must be a value')
        raise ConnectionError('Understudy does not support persistent connections')
