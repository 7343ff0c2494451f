"""Sizes as people write them."""
import re

SIZE_RANGES = {letter: 1024 ** power for power, letter in reversed(list(enumerate('BKMGTPEZY')))}


def lenient_lowercase(lst):
    return [item.lower() if hasattr(item, 'lower') else item for item in lst]


def human_to_bytes(number, default_unit=None, isbits=False):
    digits, written = re.match(r'\s*(\d*\.?\d*)\s*([A-Za-z]*)', str(number)).groups()
    if not digits.strip('.'):
        raise ValueError("human_to_bytes() can't interpret following number: %s (original input string: %s)" % (digits, number))
    unit = written or default_unit or 'B'
    letter = unit[0].upper()
    if letter not in SIZE_RANGES:
        raise ValueError('human_to_bytes() failed to convert %s (unit = %s). The suffix must be one of %s' % (
            number, unit, ', '.join(SIZE_RANGES)))
    mark, word = ('b', 'bit') if isbits else ('B', 'byte')
    if unit[1:2] not in ('', mark) and word not in unit.lower():
        expected = '%s or %s' % ((mark, word) if letter == 'B' else (letter + mark, letter))
        raise ValueError('human_to_bytes() failed to convert %s. Value is not a valid string (expect %s)' % (number, expected))
    return int(round(float(digits) * SIZE_RANGES[letter]))


def bytes_to_human(size, isbits=False, unit=None):
    fitting = (letter for letter, factor in SIZE_RANGES.items() if (letter == unit.upper() if unit else size >= factor))
    letter = next(fitting, 'B')
    word = 'bits' if isbits else 'Bytes'
    return '%.2f %s' % (size / SIZE_RANGES[letter], word if letter == 'B' else letter + word[0])
