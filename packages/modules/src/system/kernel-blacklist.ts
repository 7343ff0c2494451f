import { defineModule, encodeText } from '@understudy/core';
import { readText, when } from '../shared/commands.ts';
import { linesWithEnds } from '../shared/files/text-file.ts';
import { writeThrough } from '../shared/files/write-through.ts';

export default defineModule({
  name: 'community.general.kernel_blacklist',
  summary: 'Keeps a kernel module from being loaded for its hardware, or lets it be again.',
  notes: ['Check mode does not create a missing file, where Ansible does.'],
  parameters: {
    properties: {
      name: { type: 'string', description: 'The kernel module.' },
      state: {
        type: 'string',
        enum: ['absent', 'present'],
        default: 'present',
        description: 'Whether it is on the list.',
      },
      blacklist_file: {
        type: 'string',
        default: '/etc/modprobe.d/blacklist-ansible.conf',
        description: 'The file of the list.',
      },
    },
    required: ['name'],
  },
  returns: {
    name: 'As given, like `state`.',
    filename: 'The file.',
    lines: 'Its lines.',
    is_blacklisted: 'Whether the module is on the list now.',
  },
  supportsCheckMode: true,
  plan: 'overlay',

  async run(context) {
    const { params, host, checkMode, diffMode } = context;
    const { name, state, blacklist_file: filename } = params;
    await host.takeTurn();
    const text = await readText(host, filename);
    const before = linesWithEnds(text ?? '').map((line) => line.trimEnd());
    const namesIt = (line: string): boolean => /^\s*blacklist\s+(.*)$/.exec(line)?.[1] === name;
    const lines =
      state === 'present'
        ? [...before, ...when(!before.some(namesIt), `blacklist ${name}`)]
        : before.filter((line) => !namesIt(line));
    const changed = text === undefined || lines.length !== before.length;
    if (changed && !checkMode)
      await writeThrough(context, filename, encodeText(lines.map((line) => `${line}\n`).join('')));
    const diff = lines.length === before.length ? {} : { before: { lines: before }, after: { lines } };
    return {
      changed,
      name,
      state,
      filename,
      lines,
      is_blacklisted: state === 'present',
      diff: diffMode ? diff : undefined,
    };
  },
});
