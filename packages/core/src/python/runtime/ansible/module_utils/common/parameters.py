"""Where a parameter's value comes from, its type, and how secret ones are kept out of results."""
import os

from ansible.module_utils.common import validation
from ansible.module_utils.errors import AnsibleFallbackNotFound

DEFAULT_TYPE_VALIDATORS = {
    kind: getattr(validation, 'check_type_' + {'json': 'jsonarg'}.get(kind, kind))
    for kind in 'str list dict bool int float path raw jsonarg json bytes bits'.split()
}


def env_fallback(*names, **_):
    for name in names:
        if name in os.environ:
            return os.environ[name]
    raise AnsibleFallbackNotFound()


def remove_values(value, no_log_strings):
    """Masks secrets wherever they appear in a value."""
    if isinstance(value, dict):
        return {key: remove_values(member, no_log_strings) for key, member in value.items()}
    if isinstance(value, (list, tuple, set, frozenset)):
        return [remove_values(member, no_log_strings) for member in value]
    if isinstance(value, bytes):
        value = value.decode('utf-8', 'surrogateescape')
    if isinstance(value, bool) or not isinstance(value, (str, int, float)):
        return value
    found = [secret for secret in no_log_strings if secret in str(value)]
    if found and (value in found or not isinstance(value, str)):
        return 'VALUE_SPECIFIED_IN_NO_LOG_PARAMETER'
    for secret in sorted(found, key=len, reverse=True):
        value = value.replace(secret, '********')
    return value


def sanitize_keys(obj, no_log_strings, ignore_keys=frozenset()):
    """Masks secrets in the keys of dicts, at any depth."""
    def masked(key):
        return key if key in ignore_keys or str(key).startswith('_ansible') else remove_values(key, no_log_strings)

    if isinstance(obj, dict):
        return {masked(key): sanitize_keys(member, no_log_strings, ignore_keys) for key, member in obj.items()}
    return [sanitize_keys(item, no_log_strings, ignore_keys) for item in obj] if isinstance(obj, (list, tuple)) else obj
