"""How a plugin learns that it has reached for something that Understudy does not have."""


class Lacking(AttributeError):
    """A member that is not there. It is an AttributeError, since plugins probe for members to tell versions apart."""


class Refusal(BaseException):
    """A request that cannot be honoured. It is no Exception, so that `except Exception` cannot hide it."""


def refuse(what: str):
    raise Refusal('Understudy does not support %s' % what)


def refuse_options(method: str, **options) -> None:
    """For arguments that may only be left unset."""
    for name, value in options.items():
        if value:
            refuse("the argument '%s' of %s" % (name, method))


class StandIn:
    """Takes the place of one of Ansible's objects, with only some of its members."""

    def __getattr__(self, name: str):
        raise Lacking("Understudy's %s has no '%s'" % (type(self).__name__, name))


class ReadOnly(dict):
    """A copy of something in the run, where a change would be lost."""

    def __init__(self, what: str, items):
        super().__init__(items)
        self._what = what

    def _refuse(self, *args, **kwargs):
        refuse('changing %s from a plugin' % self._what)

    __setitem__ = __delitem__ = update = pop = setdefault = clear = _refuse

    def __reduce__(self):
        return dict, (dict(self),)
