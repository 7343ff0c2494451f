from jinja2.exceptions import UndefinedError
from understudy.jinja import Context


class Undefined:
    """Any use of it fails."""

    def __init__(self, hint=None, obj=None, name=None, exc=UndefinedError):
        self._undefined_name, self._undefined_message = name, hint or '%r is undefined' % name

    def _fail_with_undefined_error(self, *args, **keywords):
        raise UndefinedError(self._undefined_message)


for _operation in 'str bool iter len contains eq ne lt le gt ge hash int float add radd sub mul mod call getitem'.split():
    setattr(Undefined, '__%s__' % _operation, Undefined._fail_with_undefined_error)

StrictUndefined = Undefined
