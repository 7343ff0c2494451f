import { expect, test } from 'vitest';
import { runTask } from '../../src/task/run-task.ts';
import { toDict } from '../../src/values/data.ts';
import { CLASSIC, NATIVE } from '../../src/values/dialect.ts';
import { inputsFor, moduleThat } from './support.ts';

const run = async (task, options) => runTask(await inputsFor(task, options));

test.each([
  { when: 'missing' },
  { args: { x: '{{ missing }}' } },
  { loop: 'text' },
  { loop: [1], loop_control: { break_when: 'missing' } },
  { loop: [1], loop_control: { label: '{{ missing }}' } },
  { until: 'missing' },
  { retries: 'many' },
  { timeout: 'long' },
  { notify: '{{ missing }}' },
  { delegate_to: '{{ missing }}' },
])('an error in %j is the failure of that task', async (task) => {
  for (const dialect of [CLASSIC, NATIVE])
    expect(await run({ ...task, ignore_errors: true }, { dialect })).toMatchObject({ status: 'failed', ignored: true });
});

test('so is a bug', async () => {
  const inputs = await inputsFor({ delegate_to: 'b' });
  const { status, result } = await runTask({ ...inputs, otherHost: undefined });
  expect([status, result.get('exception')]).toEqual(['failed', expect.stringContaining('TypeError')]);
});

test.each([
  [CLASSIC, ['ok']],
  [NATIVE, ['ok', 'failed', 'ok']],
])('an error in an item ends its loop only up to 2.18', async (dialect, statuses) => {
  const inputs = await inputsFor({ args: { x: '{{ 1 / item }}' }, loop: [1, 'text', 1] }, { dialect });
  expect((await runTask(inputs)).status).toBe('failed');
  expect(inputs.events.map(({ status }) => status)).toEqual(statuses);
});

test('a regular expression that backtracks yields to timeout', async () => {
  const { result } = await run({ when: "('a' * 40 ~ '!') is match('^(a+)+$')", timeout: 1 });
  expect(result.get('msg')).toContain('expected time frame (1)');
});

test('only the last attempt has effects', async () => {
  const module = moduleThat(({ controller }) => {
    controller.setStats(toDict({ count: 1 }), { perHost: false, aggregate: true });
    return {};
  });
  const { effects } = await run({ register: 'r', until: 'r.attempts == 3', delay: 0 }, { module });
  expect(effects).toMatchObject([{ kind: 'setStats', owner: '_run' }]);
});

test('a loop with a failed item has none', async () => {
  const module = moduleThat(({ args }) => ({ ansible_facts: args, changed: true }));
  const task = { args: { x: '{{ item }}' }, loop: [1, 2], notify: 'restart' };
  expect(await run(task, { module })).toMatchObject({ effects: [{}, {}], notify: ['restart'] });
  expect(await run({ ...task, failed_when: 'item == 2' }, { module })).toMatchObject({ effects: [], notify: [] });
});

test("any module can set variables, whose text is trusted only if it is the task's own", async () => {
  const module = moduleThat(({ args, controller }) => {
    controller.setVariables({ kept: args.get('kept'), replaced: '{{ from_a_host }}' });
    return {};
  });
  const { effects } = await run({ args: { kept: 'x', replaced: 'y' } }, { module });
  expect(effects).toMatchObject([{ kind: 'setVariables', layer: 'setFacts' }]);
  expect([...effects[0].bindings].map(([name, { trusted }]) => [name, trusted])).toEqual([
    ['kept', true],
    ['replaced', false],
  ]);
});
