"""Dicts whose keys are spelt another way, merged or compared."""
import copy
import re
from collections.abc import MutableMapping

# A word starts at a capital that follows a small letter or a digit, or that small letters follow.
_WORD_START = re.compile(r'(?<=[a-z0-9])(?=[A-Z])|(?<=.)(?=[A-Z][a-z])')
_PLURAL_ACRONYM = re.compile(r'[A-Z]{3,}s$')


def _camel_to_snake(name, reversible=False):
    if reversible:
        snake = re.sub('(?=[A-Z])', '_', name)
    else:
        snake = _WORD_START.sub('_', _PLURAL_ACRONYM.sub(lambda match: match.group().capitalize(), name))
    return (snake[1:] if snake[:1] == '_' != name[:1] else snake).lower()


def _snake_to_camel(snake, capitalize_first=False):
    words = snake.split('_')
    lead = '' if capitalize_first else words.pop(0)
    return lead + ''.join(word.capitalize() or '_' for word in words)


def _respelt(value, spell):
    if isinstance(value, dict):
        return {spell(key): _respelt(member, spell) for key, member in value.items()}
    return [_respelt(item, spell) for item in value] if isinstance(value, list) else value


def camel_dict_to_snake_dict(camel_dict, reversible=False, ignore_list=()):
    """What is below a key of `ignore_list` keeps its spelling, but only at the top."""
    def spell(key):
        return _camel_to_snake(key, reversible)

    return {spell(key): value if key in ignore_list else _respelt(value, spell) for key, value in camel_dict.items()}


def snake_dict_to_camel_dict(snake_dict, capitalize_first=False):
    return _respelt(snake_dict, lambda key: _snake_to_camel(key, capitalize_first))


def dict_merge(a, b):
    if not isinstance(b, dict):
        return b
    merged = copy.deepcopy(a)
    for key, value in b.items():
        merged[key] = dict_merge(merged[key], value) if isinstance(merged.get(key), dict) else copy.deepcopy(value)
    return merged


def _apart(mine, theirs):
    def are_dicts(key):
        return isinstance(mine[key], dict) and isinstance(theirs.get(key), dict)

    keys = [key for key in mine if key not in theirs or mine[key] != theirs[key]]
    return {key: _apart(mine[key], theirs[key]) if are_dicts(key) else mine[key] for key in keys}


def recursive_diff(dict1, dict2):
    """What each has that the other lacks or has otherwise; None if they are the same."""
    if not (isinstance(dict1, MutableMapping) and isinstance(dict2, MutableMapping)):
        raise TypeError("Unable to diff 'dict1' %s and 'dict2' %s. Both must be a dictionary." % (type(dict1), type(dict2)))
    sides = _apart(dict1, dict2), _apart(dict2, dict1)
    return sides if any(sides) else None
