"""The `diff` of a result: making one for a file, and turning one into text."""
import base64
import difflib
import json
from collections.abc import Mapping

from understudy.channel import ask

_HIDDEN = " [[ Diff output has been hidden because 'no_log: true' was specified for this result ]]\n"
_NOT_SHOWN = {
    'dst_binary': 'destination file appears to be binary', 'src_binary': 'source file appears to be binary',
    'dst_larger': 'destination file size is greater than {}', 'src_larger': 'source file size is greater than {}',
}


def _side(content: bytes, end: str, key: str, header: str) -> dict:
    limit = ask('setting', 'MAX_FILE_SIZE_FOR_DIFF')[0]
    if 0 < limit < len(content):
        return {end + '_larger': limit}
    return {end + '_binary': 1} if b'\0' in content else {key: content.decode('utf-8', 'replace'), key + '_header': header}


def file_diff(action, destination: str, source, task_vars, content, is_file: bool) -> dict:
    if action._task.no_log:
        return {'before': '', 'after': _HIDDEN}
    present = action._execute_module('ansible.legacy.slurp', {'src': destination}, task_vars=task_vars)
    before = _side(base64.b64decode(present['content']), 'dst', 'before', destination) if 'content' in present else {'before': ''}
    if not is_file:
        return dict(before, after=source, after_header='dynamically generated')
    with open(source, 'rb') as stream:
        return dict(before, **_side(stream.read(), 'src', 'after', destination if content else source))


def _lines(side) -> list:
    text = json.dumps(side, sort_keys=True, indent=4) + '\n' if isinstance(side, Mapping) else str(side or '')
    lines = text.splitlines(True)
    if lines and not lines[-1].endswith('\n'):
        lines[-1] += '\n\\ No newline at end of file\n'
    return lines


def diff_text(diff: Mapping) -> str:
    from ansible.utils.color import stringc

    parts = ['diff skipped: %s\n' % why.format(diff[key]) for key, why in _NOT_SHOWN.items() if key in diff]
    if 'before' in diff and 'after' in diff:
        headers = [key + (': %s' % diff[key + '_header'] if key + '_header' in diff else '') for key in ('before', 'after')]
        context = ask('setting', 'DIFF_CONTEXT')[0]
        lines = list(difflib.unified_diff(_lines(diff['before']), _lines(diff['after']), *headers, n=context))
        colours = {'+': 'green', '-': 'red', '@': 'cyan'}
        parts += [stringc(line, colours[line[0]]) if line[0] in colours else line for line in lines]
        parts += ['\n'] if lines else []
    return ''.join(parts) + diff.get('prepared', '')
