"""Serves the plugins that tasks use: filters, tests, lookups and actions."""
import functools

from understudy import channel
from understudy.jinja import leading_arguments
from understudy.loading import load_file, plugin_class


@functools.lru_cache(maxsize=None)
def _functions(kind: str, file: str) -> dict:
    module = load_file(kind, file)
    return module.FilterModule().filters() if kind == 'filter' else module.TestModule().tests()


@channel.taking_turn()
def list_functions(kind: str, file: str) -> dict:
    """For each name, whether it has asked for undefined values, as it must from 2.19."""
    return {name: getattr(each, 'accept_args_markers', False) is True for name, each in _functions(kind, file).items()}


@channel.taking_turn()
def call_function(kind: str, file: str, name: str, args: list, keywords: dict):
    function = _functions(kind, file)[name]
    return _unrolled(function(*leading_arguments(function), *args, **keywords))


def _unrolled(result):
    """A generator runs only when it is read, which must be within its turn."""
    return list(result) if hasattr(type(result), '__next__') else result


def new_lookup(file: str, name: str, loader, templar):
    return plugin_class('lookup', file, name)(loader=loader, templar=templar)


@channel.taking_turn()
def call_lookup(file: str, name: str, terms: list, keywords: dict):
    from understudy.data_loader import DataLoader
    from understudy.templar import Templar
    from understudy.variables import TaskVars

    variables, loader = TaskVars(), DataLoader()
    return _unrolled(new_lookup(file, name, loader, Templar(loader, variables)).run(terms, variables=variables, **keywords))


def call_action(*args):
    """Actions do not take turns: one that waits, or works for long, must not hold up the other hosts."""
    from understudy.actions import run_action

    return run_action(*args)


def load(kind: str, file: str) -> None:
    load_file(kind, file)


def serve() -> None:
    channel.serve_in_threads({
        'list': list_functions, 'call': call_function, 'lookup': call_lookup, 'action': call_action, 'load': load,
    })
