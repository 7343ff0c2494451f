import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import {
  checkPlaybook,
  defineModule,
  type ModuleContext,
  type ModuleResult,
  runPlaybook,
  UnderstudyError,
} from '../src/index.ts';
import { ScriptedHost, testModule } from '../src/testing/index.ts';

const cwd = mkdtempSync(join(tmpdir(), 'understudy-test-'));
const local = { cwd, inventory: 'localhost,', connection: 'local' };
afterAll(() => rmSync(cwd, { recursive: true }));

function playbook(name: string, task: string): string {
  writeFileSync(join(cwd, name), `- {hosts: all, gather_facts: false, tasks: [{${task}}]}`);
  return name;
}

function moduleThat(run: (context: ModuleContext) => Promise<ModuleResult>) {
  return defineModule({ name: 'mine', summary: '', parameters: { properties: {} }, supportsCheckMode: true, run });
}

describe('the library', () => {
  test('stopping one run leaves another, with plugins of its own, to finish', async () => {
    const stop = new AbortController();
    const stopped = runPlaybook(playbook('slow.yml', 'command: sleep 100'), {
      ...local,
      signal: stop.signal,
      onEvent: ({ type }) => type === 'host-start' && setImmediate(() => stop.abort()),
    });
    const plugins = { modules: [moduleThat(() => stopped.then(() => ({ changed: true })))] };
    const other = await runPlaybook(playbook('other.yml', 'mine: {}'), { ...local, plugins });
    expect((await stopped).status).toBe('interrupted');
    expect(other.status).toBe('ok');
    expect(other.stats.get('localhost')).toMatchObject({ ok: 1, changed: 1 });
  });

  test('a failed task is a status, and a broken playbook is an error', async () => {
    expect((await runPlaybook(playbook('fails.yml', 'fail: {}'), local)).status).toBe('failed');
    await expect(runPlaybook(playbook('broken.yml', 'nonsense: {}'), local)).rejects.toThrow(UnderstudyError);
    expect((await checkPlaybook('broken.yml', local)).findings).toMatchObject([{ kind: 'error' }]);
  });
});

describe('the test kit', () => {
  const isNew = async ({ host }: ModuleContext) => !(await host.stat('/tmp/a'));
  const faults: [string, (context: ModuleContext) => Promise<ModuleResult>][] = [
    ['In check mode the module called host.touch(/tmp/a)', ({ host }) => host.touch('/tmp/a').then(() => ({}))],
    ['host.run(["id"]) without readOnly', ({ host }) => host.run(['id']).then(() => ({}))],
    ["The host's script has no command 'ls'", ({ host }) => host.run(['ls']).then(() => ({}))],
    ['cannot serve controller.callModule()', ({ controller }) => controller.callModule('ping', {}).then(() => ({}))],
    ['Check mode said changed: false', async ({ checkMode }) => ({ changed: !checkMode })],
    ['The second run said that it changed something', async (context) => ({ changed: await isNew(context) })],
    [
      'The second run called host.touch',
      async ({ host, checkMode }) => (checkMode ? {} : host.touch('/tmp/a').then(() => ({}))),
    ],
  ];

  test.for(faults)('finds: %s', async ([message, run]) => {
    const host = new ScriptedHost({ commands: { id: {} } });
    await expect(testModule(moduleThat(run), { cwd, host })).rejects.toThrow(message);
  });

  test('runs on a real host, where scratch files do not count', async () => {
    const path = join(cwd, 'made');
    const module = moduleThat(async ({ host, checkMode }) => {
      await host.touch(`${await host.scratch()}/draft`);
      const changed = !(await host.stat(path));
      if (changed && !checkMode) await host.writeFile(path, 'text');
      return { changed };
    });
    const { check, first } = await testModule(module, { cwd, host: 'localhost' });
    expect([check?.changed, first.changed, readFileSync(path, 'utf8')]).toEqual([true, true, 'text']);
  });
});
