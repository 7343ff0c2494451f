import { describe, expect, test } from 'vitest';
import { putBlock } from '../../src/files/edit/block.ts';
import { editIni } from '../../src/files/edit/ini.ts';
import { putLine, removeLines } from '../../src/files/edit/lines.ts';
import { substitute } from '../../src/files/edit/substitute.ts';
import { resolveMode } from '../../src/shared/files/mode.ts';
// Generated inputs, each with what ansible-core 2.17 made of it.
import recorded from './recorded.json' with { type: 'json' };

const valuesOf = ({ value, values = [] }) => (value === undefined ? values : [value]);

const { signal } = new AbortController();

const EDITORS = {
  lineinfile: (text, args) => (args.state === 'absent' ? removeLines : putLine)(text, args, signal),
  blockinfile: (text, args) =>
    putBlock(text, { state: 'present', block: '', marker_begin: 'BEGIN', marker_end: 'END', ...args }, signal),
  replace: (text, args) => substitute(text, { replace: '', ...args }, signal),
  ini_file: (text, args) =>
    editIni(text, {
      state: 'present',
      exclusive: true,
      modify_inactive_option: true,
      ...args,
      values: valuesOf(args),
      conditions: (args.section_has_values ?? []).map((each) => ({ option: each.option, values: valuesOf(each) })),
    }),
};

describe.each(Object.entries(EDITORS))('%s', (name, edit) => {
  test.each(recorded[name])('$args on $before', async ({ before, args, ...expected }) => {
    const { text, message } = await edit(before, args);
    expect({ after: text ?? before, changed: text !== undefined, msg: message }).toEqual(expected);
  });
});

test.each([
  ['lineinfile', (text, regexp, stop) => putLine(text, { regexp, line: 'x' }, stop)],
  ['blockinfile', (text, insertafter, stop) => putBlock(text, { marker: '{mark}', block: 'x', insertafter }, stop)],
  ['replace', (text, regexp, stop) => substitute(text, { regexp, replace: '' }, stop)],
])('%s gives up a pattern that backtracks when its task is stopped', async (_, edit) => {
  const stopped = AbortSignal.abort(new Error('stopped'));
  await expect(edit(`${'a'.repeat(40)}!`, '^(a+)+\\1$', stopped)).rejects.toThrow('stopped');
});

describe('modes', () => {
  test.each(recorded.modes)('%s on a %s with %s gives %s', (mode, type, before, after) => {
    const subject = { path: 'f', type, mode: Number.parseInt(before, 8) };
    expect(resolveMode(mode, subject, 0o022)).toBe(Number.parseInt(after, 8));
  });

  test.each(['u+q', 'rw', '0648', 'z=r'])('%s is refused', (mode) => {
    expect(() => resolveMode(mode, { path: 'f', type: 'file', mode: 0 }, 0)).toThrow('octal or symbolic form');
  });
});
