"""Ansible's Templar. The run does the rendering."""
import contextlib
import types
from collections.abc import Mapping

from understudy import marks, run
from understudy.channel import ask
from understudy.jinja import SYNTAX, Environment
from understudy.lacking import StandIn, refuse, refuse_options
from understudy.variables import describe_scope


class Templar(StandIn):
    def __init__(self, loader=None, variables=None):
        self._loader = loader
        self.available_variables = {} if variables is None else variables
        self.environment = Environment()
        self.environment.loader = types.SimpleNamespace(searchpath=None)

    @property
    def _available_variables(self):
        return self.available_variables

    @_available_variables.setter
    def _available_variables(self, variables):
        self.available_variables = variables

    def set_available_variables(self, variables):
        self.available_variables = variables

    @property
    def basedir(self) -> str:
        return ask('basedir')

    def template(self, variable, convert_bare=False, preserve_trailing_newlines=True, escape_backslashes=True,
                 fail_on_undefined=None, overrides=None, convert_data=True, static_vars=None, cache=None,
                 disable_lookups=False):
        refuse_options('Templar.template', static_vars=static_vars, disable_lookups=disable_lookups)
        if convert_bare and self._is_bare_variable(variable):
            variable = marks.trusted('{{%s}}' % variable)
        options = {
            'syntax': self.environment.syntax(overrides or {}), 'folders': self.environment.loader.searchpath,
            'keeps_newlines': preserve_trailing_newlines, 'escapes_backslashes': escape_backslashes,
            'reads_back': convert_data is not False,
        }
        return self._render(variable, options, fail_on_undefined is False)

    def do_template(self, data, preserve_trailing_newlines=True, escape_backslashes=True, fail_on_undefined=None,
                    overrides=None, disable_lookups=False, convert_data=False):
        return self.template(data, False, preserve_trailing_newlines, escape_backslashes, fail_on_undefined, overrides,
                             convert_data, disable_lookups=disable_lookups)

    def _is_bare_variable(self, value) -> bool:
        if not isinstance(value, str) or '{{' in value or hasattr(value, '__UNSAFE__'):
            return False
        return '|' in value or value.split('.')[0].split('[')[0] in self.available_variables

    def _render(self, value, options: dict, is_lenient: bool):
        from ansible.errors import AnsibleUndefinedVariable

        if isinstance(value, Mapping):
            return {key: self._render(member, options, is_lenient) for key, member in value.items()}
        if isinstance(value, (list, tuple)):
            return [self._render(member, options, is_lenient) for member in value]
        if not self._has_template(value, options['syntax']):
            return value
        try:
            return ask('render', value, describe_scope(self.available_variables), options)
        except AnsibleUndefinedVariable:
            if is_lenient:
                return value
            raise

    @staticmethod
    def _has_template(value, syntax: dict) -> bool:
        if not isinstance(value, str):
            return False
        starts = [text for name, text in syntax.items() if name.endswith('start_string')]
        return (marks.looks_like_template(value) or any(start in value for start in starts)) and marks.may_render(value)

    def is_template(self, data) -> bool:
        if isinstance(data, (Mapping, list, tuple)):
            return any(map(self.is_template, data.values() if isinstance(data, Mapping) else data))
        return marks.looks_like_template(data) and (marks.may_render(data) or not run.is_at_least(19))

    templatable = is_template

    def is_possibly_template(self, data, overrides=None) -> bool:
        return marks.looks_like_template(data)

    def evaluate_expression(self, expression, local_variables=None, escape_backslashes=True):
        return self._evaluate('evaluate', expression, local_variables)

    def evaluate_conditional(self, conditional):
        return conditional if isinstance(conditional, bool) else self._evaluate('condition', conditional, None)

    def resolve_variable_expression(self, expression, local_variables=None):
        if not all(part.isidentifier() or part.isdigit() for part in expression.split('.')):
            refuse('%r in Templar.resolve_variable_expression' % expression)
        return self._evaluate('evaluate', marks.trusted(expression), local_variables)

    def _evaluate(self, question: str, expression: str, local_variables):
        if not marks.may_render(expression):
            from ansible.errors import AnsibleError

            raise AnsibleError('Encountered untrusted template or expression.')
        scope = describe_scope(self.available_variables)
        return ask(question, marks.plain(expression), dict(scope, own=dict(scope['own'], **local_variables or {})))

    def copy_with_new_env(self, environment_class=None, **changes):
        twin = Templar(self._loader, self.available_variables)
        twin._apply(dict(self._settings(), **{name: value for name, value in changes.items() if value is not None}))
        return twin

    @contextlib.contextmanager
    def set_temporary_context(self, **changes):
        earlier = self._settings()
        self._apply({name: value for name, value in changes.items() if value is not None})
        try:
            yield
        finally:
            self._apply(earlier)

    def _settings(self) -> dict:
        syntax = {name: getattr(self.environment, name) for name in SYNTAX}
        return dict(syntax, available_variables=self.available_variables, searchpath=self.environment.loader.searchpath)

    def _apply(self, settings: dict) -> None:
        owners = dict.fromkeys(SYNTAX, self.environment)
        owners.update(available_variables=self, searchpath=self.environment.loader)
        for name, value in settings.items():
            if name not in owners:
                refuse("Jinja's setting '%s'" % name)
            setattr(owners[name], name, value)
