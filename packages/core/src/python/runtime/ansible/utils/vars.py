import keyword
from collections.abc import MutableMapping

from ansible import constants
from ansible.errors import AnsibleError

_LIST_MERGES = {
    'replace': lambda old, new: new,
    'keep': lambda old, new: old,
    'append': lambda old, new: old + new,
    'prepend': lambda old, new: new + old,
    'append_rp': lambda old, new: [item for item in old if item not in new] + new,
    'prepend_rp': lambda old, new: new + [item for item in old if item not in new],
}


def merge_hash(x, y, recursive=True, list_merge='replace'):
    if list_merge not in _LIST_MERGES:
        raise AnsibleError("merge_hash: 'list_merge' must be one of: %s" % ', '.join(_LIST_MERGES))
    if not isinstance(x, MutableMapping) or not isinstance(y, MutableMapping):
        raise AnsibleError("failed to combine variables, expected dicts but got a '%s' and a '%s'" % (
            type(x).__name__, type(y).__name__))
    merged = x.copy()
    # Equal lists are not joined, as in Ansible.
    if isinstance(x, dict) and x == y:
        return merged
    for key, new in y.items():
        old = merged.get(key)
        if recursive and isinstance(old, MutableMapping) and isinstance(new, MutableMapping):
            new = merge_hash(old, new, recursive, list_merge)
        elif isinstance(old, list) and isinstance(new, list):
            new = _LIST_MERGES[list_merge](old, new)
        merged[key] = new
    return merged


def combine_vars(a, b, merge=None):
    return merge_hash(a, b, recursive=constants.DEFAULT_HASH_BEHAVIOUR == 'merge' if merge is None else merge)


def isidentifier(ident) -> bool:
    return isinstance(ident, str) and ident.isascii() and ident.isidentifier() and not keyword.iskeyword(ident)
