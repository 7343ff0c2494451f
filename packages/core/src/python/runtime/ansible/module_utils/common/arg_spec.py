"""Checks any dict against an argument_spec, without a module."""
import copy

from ansible.module_utils._understudy.arguments import Checker
from ansible.module_utils.errors import AnsibleValidationErrorMultiple


class ValidationResult:
    def __init__(self, parameters, checker):
        self.validated_parameters = parameters
        self.unsupported_parameters = {path if len(path) > 1 else path[0] for path in checker.unknown}
        self.errors = AnsibleValidationErrorMultiple(checker.problems + ([checker.unknown_problem()] if checker.unknown else []))
        self._no_log_values = checker.secrets

    @property
    def error_messages(self):
        return self.errors.messages


class ArgumentSpecValidator:
    def __init__(self, argument_spec, mutually_exclusive=None, required_together=None, required_one_of=None,
                 required_if=None, required_by=None):
        self.argument_spec = argument_spec
        self._rules = {
            'mutually_exclusive': mutually_exclusive, 'required_together': required_together,
            'required_one_of': required_one_of, 'required_if': required_if, 'required_by': required_by,
        }

    def validate(self, parameters):
        checker, checked = Checker(), copy.deepcopy(parameters)
        checker.check(self.argument_spec, self._rules, checked)
        return ValidationResult(checked, checker)
