"""What can be wrong with a task's arguments. Callers tell the kinds apart by their classes."""


class AnsibleFallbackNotFound(Exception):
    pass


class AnsibleValidationError(Exception):
    def __init__(self, message):
        super().__init__(message)
        self.error_message = message

    @property
    def msg(self):
        return self.args[0]


class AnsibleValidationErrorMultiple(AnsibleValidationError):
    def __init__(self, errors=None):
        self.errors = list(errors or [])

    def __getitem__(self, index):
        return self.errors[index]

    def append(self, error):
        self.errors.append(error)

    @property
    def messages(self):
        return [error.msg for error in self.errors]

    @property
    def msg(self):
        return self.messages[0]


class AliasError(AnsibleValidationError):
    pass


class ArgumentTypeError(AnsibleValidationError):
    pass


class ArgumentValueError(AnsibleValidationError):
    pass


class DeprecationError(AnsibleValidationError):
    pass


class ElementError(AnsibleValidationError):
    pass


class MutuallyExclusiveError(AnsibleValidationError):
    pass


class NoLogError(AnsibleValidationError):
    pass


class RequiredByError(AnsibleValidationError):
    pass


class RequiredDefaultError(AnsibleValidationError):
    pass


class RequiredError(AnsibleValidationError):
    pass


class RequiredIfError(AnsibleValidationError):
    pass


class RequiredOneOfError(AnsibleValidationError):
    pass


class RequiredTogetherError(AnsibleValidationError):
    pass


class SubParameterTypeError(AnsibleValidationError):
    pass


class UnsupportedError(AnsibleValidationError):
    pass
