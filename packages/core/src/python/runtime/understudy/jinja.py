"""Jinja's context and environment, for the filters and tests that ask for them."""
import functools
from collections.abc import Mapping

from understudy import marks
from understudy.channel import ask
from understudy.lacking import StandIn, refuse
from understudy.variables import HostVarsVars, describe_scope

# The settings of an environment that can be changed, with Ansible's values.
SYNTAX = {
    'block_start_string': '{%', 'block_end_string': '%}', 'variable_start_string': '{{', 'variable_end_string': '}}',
    'comment_start_string': '{#', 'comment_end_string': '#}', 'trim_blocks': True, 'lstrip_blocks': False,
    'newline_sequence': '\n', 'keep_trailing_newline': False,
}


def apply_plugin(kind: str, name: str, *args, **keywords):
    # Who knows that one of Jinja's own filters takes a context passes it on. The run has its own.
    given = args[1:] if args and isinstance(args[0], (Context, Environment, EvalContext)) else args
    return ask('apply', kind, name, list(given), keywords)


class _Plugins(Mapping):
    """The run's filters or tests, by name."""

    def __init__(self, kind: str):
        self._kind = kind

    def __getitem__(self, name: str):
        if not ask('has_plugin', self._kind, name):
            raise KeyError(name)
        return functools.partial(apply_plugin, self._kind, name)

    def __iter__(self):
        refuse('listing the %ss of an environment' % self._kind)

    __len__ = __iter__

    def __setitem__(self, name, function):
        refuse('adding a %s to an environment' % self._kind)

    def update(self, *args, **keywords):
        self[None] = None


class Environment(StandIn):
    autoescape = is_async = sandboxed = False
    filters, tests = _Plugins('filter'), _Plugins('test')

    def __init__(self):
        vars(self).update(SYNTAX)

    def syntax(self, overrides: dict) -> dict:
        """The settings that differ from Ansible's."""
        for name in overrides.keys() - SYNTAX.keys():
            refuse("Jinja's setting '%s'" % name)
        chosen = {name: getattr(self, name) if overrides.get(name) is None else overrides[name] for name in SYNTAX}
        return {name: value for name, value in chosen.items() if value != SYNTAX[name]}

    @property
    def undefined(self) -> type:
        from understudy.undefined import AnsibleUndefined

        return AnsibleUndefined

    def call_filter(self, name, value, args=None, kwargs=None, context=None, eval_ctx=None):
        return apply_plugin('filter', name, value, *args or (), **kwargs or {})

    def call_test(self, name, value, args=None, kwargs=None, context=None, eval_ctx=None):
        return apply_plugin('test', name, value, *args or (), **kwargs or {})

    def getitem(self, obj, argument):
        try:
            return obj[argument]
        except (AttributeError, TypeError, LookupError):
            missing = self.undefined(obj=obj, name=argument)
            return getattr(obj, argument, missing) if isinstance(argument, str) else missing

    def getattr(self, obj, attribute):
        return getattr(obj, attribute) if hasattr(obj, attribute) else self.getitem(obj, attribute)

    def from_string(self, source, globals=None):
        return Template(source, self.syntax({}), globals or {})


class Template(StandIn):
    def __init__(self, source: str, syntax: dict, variables: Mapping):
        self._source, self._variables = marks.trusted(marks.plain(source)), variables
        self._options = {
            'syntax': syntax, 'folders': None, 'keeps_newlines': False, 'escapes_backslashes': False, 'reads_back': False,
        }

    def render(self, variables=None, **more):
        scope = describe_scope(variables or {})
        own = dict(self._variables, **dict(scope['own'], **more))
        return str(ask('render', self._source, dict(scope, own=own), self._options))


class EvalContext(StandIn):
    autoescape = volatile = False

    def __init__(self):
        self.environment = Environment()


class Context(HostVarsVars):
    """The rendered variables of the template's task."""

    name = None

    def __init__(self):
        super().__init__()
        self.eval_ctx = EvalContext()
        self.environment = self.eval_ctx.environment

    @property
    def parent(self):
        return self

    def get_all(self):
        return self

    def resolve(self, key):
        return self[key] if key in self else self.environment.undefined(name=key)

    def call(self, function, *args, **keywords):
        return function(*leading_arguments(function), *args, **keywords)


_LEADING = {'context': Context, 'eval_context': EvalContext, 'environment': Environment}
# How Jinja 2 marked such functions.
_OLD_MARKS = {'contextfilter': 'context', 'evalcontextfilter': 'eval_context', 'environmentfilter': 'environment'}


def leading_arguments(function) -> list:
    """What a function has asked to get before its operand."""
    wish = getattr(function, 'jinja_pass_arg', None)
    wishes = [wish.name] if wish else [name for mark, name in _OLD_MARKS.items() if getattr(function, mark, False) is True]
    return [_LEADING[name]() for name in wishes]
