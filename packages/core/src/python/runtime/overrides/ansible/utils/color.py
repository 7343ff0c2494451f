"""Colour, where the run's own output has it."""
import re

from understudy import run

ANSIBLE_COLOR = run.is_coloured
_BASIC = 'black red green yellow blue purple cyan'.split()
COLOR_CODES = {name: '0;%d' % (30 + index) for index, name in enumerate(_BASIC)}
COLOR_CODES.update({'bright ' + name: '1;%d' % (30 + index) for index, name in enumerate(_BASIC)})
COLOR_CODES.update({
    'magenta': '0;35', 'bright magenta': '1;35', 'bright gray': '0;37', 'dark gray': '1;30', 'white': '1;37', 'normal': '0',
})


def parsecolor(color: str) -> str:
    numbered = re.match(r'(color|gray|rgb)(\d+)$', color)
    if not numbered:
        return COLOR_CODES[color]
    kind, digits = numbered.groups()
    return '38;5;%d' % (16 + int(digits, 6) if kind == 'rgb' else int(digits) + (232 if kind == 'gray' else 0))


def stringc(text: str, color: str, wrap_nonvisible_chars=False) -> str:
    if not ANSIBLE_COLOR:
        return text
    return '\n'.join('\033[%sm%s\033[0m' % (parsecolor(color), line) for line in text.split('\n'))


def colorize(lead, num, color) -> str:
    text = '%s=%-4s' % (lead, num)
    return stringc(text, color) if num != 0 and color else text


def hostcolor(host: str, stats: dict, color=True) -> str:
    if not (ANSIBLE_COLOR and color):
        return host.ljust(26)
    colour = 'red' if stats['failures'] or stats['unreachable'] else 'yellow' if stats['changed'] else 'green'
    return stringc(host, colour).ljust(37)
