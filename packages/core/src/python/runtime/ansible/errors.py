class AnsibleError(Exception):
    def __init__(self, message='', obj=None, show_content=True, suppress_extended_error=False, orig_exc=None, **more):
        super().__init__(message)
        self.message, self.obj, self.orig_exc = message, obj, orig_exc

    def __str__(self) -> str:
        return str(self.message)


def _error(name: str, *bases: type) -> type:
    return type(name, bases, {'__module__': __name__})


AnsibleAssertionError = _error('AnsibleAssertionError', AnsibleError, AssertionError)
AnsibleInternalError = _error('AnsibleInternalError', AnsibleError)
AnsibleOptionsError = _error('AnsibleOptionsError', AnsibleError)
AnsibleParserError = _error('AnsibleParserError', AnsibleError)
AnsiblePluginError = _error('AnsiblePluginError', AnsibleError)
AnsiblePluginNotFound = _error('AnsiblePluginNotFound', AnsiblePluginError)
AnsiblePluginRemovedError = _error('AnsiblePluginRemovedError', AnsiblePluginError)
AnsibleRuntimeError = _error('AnsibleRuntimeError', AnsibleError)
AnsibleAuthenticationFailure = _error('AnsibleAuthenticationFailure', AnsibleRuntimeError)
AnsibleCallbackError = _error('AnsibleCallbackError', AnsibleRuntimeError)
AnsibleConnectionFailure = _error('AnsibleConnectionFailure', AnsibleRuntimeError)
AnsibleModuleError = _error('AnsibleModuleError', AnsibleRuntimeError)
AnsibleTypeError = _error('AnsibleTypeError', AnsibleRuntimeError, TypeError)
AnsibleTemplateError = _error('AnsibleTemplateError', AnsibleRuntimeError)
AnsibleFilterError = _error('AnsibleFilterError', AnsibleTemplateError)
AnsibleFilterTypeError = _error('AnsibleFilterTypeError', AnsibleTemplateError, TypeError)
AnsibleLookupError = _error('AnsibleLookupError', AnsibleTemplateError)
AnsibleUndefinedVariable = _error('AnsibleUndefinedVariable', AnsibleTemplateError)


class AnsibleFileNotFound(AnsibleRuntimeError):
    def __init__(self, message='', *args, paths=None, file_name=None, **more):
        self.file_name, self.paths = file_name, paths
        lines = [message, "Could not find or access '%s'" % file_name if file_name else 'Could not find file']
        lines += ['\n\t'.join(['Searched in:'] + list(paths))] if paths else []
        super().__init__('\n'.join(filter(None, lines)) + ' on the Ansible Controller.', *args, **more)


class AnsibleAction(AnsibleRuntimeError):
    """It carries the task's result."""

    _status = None

    def __init__(self, message='', *args, result=None, **more):
        super().__init__(message, *args, **more)
        self.result = dict(result or {}, **({self._status: True, 'msg': message} if self._status else {}))


class AnsibleActionFail(AnsibleAction):
    _status = 'failed'


class AnsibleActionSkip(AnsibleAction):
    _status = 'skipped'


_AnsibleActionDone = _error('_AnsibleActionDone', AnsibleAction)
