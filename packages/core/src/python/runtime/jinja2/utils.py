import types

from jinja2.runtime import Undefined


def _passing(what: str):
    def mark(function):
        function.jinja_pass_arg = types.SimpleNamespace(name=what)
        return function

    return mark


pass_context, pass_eval_context, pass_environment = map(_passing, ('context', 'eval_context', 'environment'))


def is_undefined(value) -> bool:
    return isinstance(value, Undefined)
