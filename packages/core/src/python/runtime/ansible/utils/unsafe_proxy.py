"""Text that is never rendered, as plugins know it up to 2.18."""
from collections.abc import Mapping

from understudy import marks, run


class AnsibleUnsafe:
    __UNSAFE__ = True


class AnsibleUnsafeText(str, AnsibleUnsafe):
    pass


class AnsibleUnsafeBytes(bytes, AnsibleUnsafe):
    pass


def wrap_var(value):
    if isinstance(value, Mapping):
        return {key: wrap_var(member) for key, member in value.items()}
    if isinstance(value, (list, tuple, set)):
        return type(value)(map(wrap_var, value))
    if isinstance(value, str):
        return marks.plain(value) if run.is_at_least(19) else AnsibleUnsafeText(value)
    return value


def to_unsafe_text(*args, **options):
    from ansible.module_utils.common.text.converters import to_text

    return wrap_var(to_text(*args, **options))
