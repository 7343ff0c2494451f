"""The value of a variable that has none. It is apart from the rest because importing Jinja takes time."""
from jinja2 import StrictUndefined


class AnsibleUndefined(StrictUndefined):
    """Its members are undefined too, so `a.b.c` fails only when it is used."""

    def __getattr__(self, name: str):
        if name.startswith('__'):
            raise AttributeError(name)
        return self

    def __getitem__(self, key):
        return self

    def __repr__(self) -> str:
        return 'AnsibleUndefined(hint=%r)' % self._undefined_message
