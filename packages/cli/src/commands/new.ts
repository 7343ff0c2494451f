import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { UnderstudyError } from '@understudy/core';
import { defineCommand } from '../command.ts';
import { BASE_FLAGS } from '../common-flags.ts';
import { UsageError } from '../flags.ts';

const moduleSource = (name: string): string => `import { defineModule } from 'understudy';

export default defineModule({
  name: '${name}',
  summary: 'Keeps a message in a file.',
  parameters: {
    properties: {
      path: { type: 'string', format: 'path', description: 'The file on the host.' },
      message: { type: 'string', default: 'Hello', description: 'What it is to hold.' },
    },
    required: ['path'],
  },
  supportsCheckMode: true,

  async run({ params, host, checkMode }) {
    const [info, content] = await Promise.all([host.stat(params.path), host.readFile(params.path)]);
    const before = content?.toString() ?? '';
    const after = \`\${params.message}\\n\`;
    if (before === after) return { changed: false };
    // The file is replaced in one step, so it is given the old one's mode and owner.
    if (!checkMode) await host.writeFile(params.path, after, { mode: info?.mode, owner: info?.uid, group: info?.gid });
    return { changed: true, diff: { before, after } };
  },
});
`;

const testSource = (name: string): string => `import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ScriptedHost, testModule } from 'understudy/testing';
import module from './${name}.ts';

test('${name} replaces the message', async () => {
  const host = new ScriptedHost({ files: { '/etc/motd': 'Old\\n' } });
  const { first } = await testModule(module, { host, args: { path: '/etc/motd', message: 'New' } });
  assert.equal(first.changed, true);
  assert.equal(host.read('/etc/motd'), 'New\\n');
});
`;

export default defineCommand({
  usage: 'new module NAME',
  description: 'Writes a working module and its test into the folder library.',
  flags: BASE_FLAGS,

  async run(args, _settings, { output }) {
    const [kind, name = '', extra] = args.positional;
    if (kind !== 'module' || !/^[a-z]\w*$/i.test(name) || extra !== undefined)
      throw new UsageError("give the word 'module' and a name of letters, digits and underscores");
    const files = new Map([
      [`library/${name}.ts`, moduleSource(name)],
      [`library/${name}.test.ts`, testSource(name)],
    ]);
    const taken = [...files.keys()].find((file) => existsSync(file));
    if (taken) throw new UnderstudyError('failed', `${taken} already exists`);
    mkdirSync('library', { recursive: true });
    for (const [file, text] of files) writeFileSync(file, text);
    output.line(`Wrote ${[...files.keys()].join(' and ')}. To run the test:`);
    output.line(`  node --import understudy/register --test library/${name}.test.ts`);
    return 0;
  },
});
