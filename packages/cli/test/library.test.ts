import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import {
  checkPlaybook,
  defineModule,
  evenInCheckMode,
  type ModuleContext,
  type ModuleResult,
  modeBits,
  runChecked,
  runPlaybook,
  UnderstudyError,
} from '../src/index.ts';
import { runModule, ScriptedHost, testModule } from '../src/testing/index.ts';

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

test.each([
  [{ checkMode: true }, "There is no option 'checkMode'"],
  [{ tags: 'a' }, "The option 'tags' must be array"],
  [{ check: 'no' }, "The option 'check' must be boolean"],
])('the options %j are refused, and nothing runs', async (options, message) => {
  const touching = playbook('touch.yml', 'file: {path: touched, state: touch}');
  await expect(runPlaybook(touching, { ...local, ...options })).rejects.toThrow(message);
  expect(existsSync(join(cwd, 'touched'))).toBe(false);
});

test('an async reporter gets the events in order, and is waited for', async () => {
  const seen = [];
  const reporter = async ({ type }) => {
    await new Promise((resolve) => setTimeout(resolve, type === 'playbook-start' ? 50 : 1));
    seen.push(type);
  };
  await runPlaybook(playbook('ping.yml', 'ping: {}'), { ...local, plugins: { reporters: [reporter] } });
  expect([seen[0], seen.at(-1)]).toEqual(['playbook-start', 'recap']);
});

describe("an author's module", () => {
  const made = join(cwd, 'made');
  const run = (body, options = {}) =>
    runModule(
      moduleThat(async (context) => (await body(context)) ?? {}),
      { cwd, host: 'localhost', ...options },
    );

  test.each([
    [({ host }) => host.writeFile(made, ''), 'host.writeFile'],
    [({ host }) => host.run(['touch', made]), 'host.run(["touch", ...]) without readOnly'],
  ])('is refused a change in check mode', async (change, call) => {
    expect(await run(change, { check: true })).toMatchObject({ failed: true, msg: expect.stringContaining(call) });
    expect(existsSync(made)).toBe(false);
  });

  test('may use its scratch folder in check mode, and what it marks', async () => {
    const body = async ({ host }) => {
      await host.writeFile(`${await host.scratch()}/draft`, '');
      return evenInCheckMode(host).run(['echo', 'ran']);
    };
    expect(await run(body, { check: true })).toMatchObject({ failed: false, stdout: 'ran\n' });
  });

  test.each([
    [
      ({ host }) => void host.writeFile('/no/folder/file', ''),
      { failed: true, msg: expect.stringMatching(/^host.writeFile\(\) .* lacks its await, and failed/) },
    ],
    [({ host }) => void runChecked(host, ['false']), { failed: true, msg: expect.stringContaining('runChecked()') }],
    [({ host }) => void host.stat('/'), { failed: false, warnings: [expect.stringContaining('lacks its await')] }],
  ])('is told of a forgotten await', async (forget, result) => {
    expect(await run(forget)).toMatchObject(result);
  });

  test.each([
    [0o600, 0o600],
    ['0640', 0o640],
    ['u+x', 0o744],
  ])('reads the mode %s', async (mode, bits) => {
    const module = defineModule({
      ...moduleThat(async ({ host, params }) => ({
        bits: await modeBits(host, params.mode, { path: 'a', type: 'file', mode: 0o644 }),
      })),
      parameters: { properties: { mode: { type: 'string', format: 'mode' } } },
    });
    expect(await runModule(module, { host: new ScriptedHost(), args: { mode } })).toMatchObject({ bits });
  });

  test('can call a scripted module', async () => {
    const host = new ScriptedHost({ modules: { service: ({ name }) => ({ changed: true, name }) } });
    expect(await run(({ controller }) => controller.callModule('service', { name: 'web' }), { host })).toMatchObject({
      name: 'web',
    });
  });
});

describe('the test kit', () => {
  const isNew = async ({ host }: ModuleContext) => !(await host.stat('/tmp/a'));
  const faults: [string, (context: ModuleContext) => Promise<ModuleResult>][] = [
    ['In check mode the module called host.touch(/tmp/a)', ({ host }) => host.touch('/tmp/a').then(() => ({}))],
    ['host.run(["id"]) without readOnly', ({ host }) => host.run(['id']).then(() => ({}))],
    ["The host's script has no command 'ls'", ({ host }) => host.run(['ls']).then(() => ({}))],
    ["script has no module 'ping'", ({ controller }) => controller.callModule('ping', {}).then(() => ({}))],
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
