import { describe, expect, test } from 'vitest';
import { renderCall } from '../../src/task/arguments.ts';
import { skipUnlessWhen } from '../../src/task/conditions.ts';
import { resolveDelegate } from '../../src/task/delegate.ts';
import { renderEnvironment } from '../../src/task/environment.ts';
import { resolveLoop } from '../../src/task/loop-items.ts';
import { retryUntilDone } from '../../src/task/retries.ts';
import { judge, outcomeOf } from '../../src/task/verdict.ts';
import { untrusted } from '../../src/template/bindings.ts';
import { toDict, toPlain } from '../../src/values/data.ts';
import { NATIVE } from '../../src/values/dialect.ts';
import { contextFor } from './support.ts';

describe('the loop', () => {
  const resolve = async (task, options) => {
    const context = await contextFor(task, options);
    return resolveLoop(context, context.inputs.task.loop);
  };

  test('has its items and its control rendered', async () => {
    const loop = await resolve(
      { loop: '{{ names }}', loop_control: { loop_var: 'name' } },
      { vars: { names: ['x', 'y'] } },
    );
    expect([loop.itemName, loop.items.map(({ value }) => value)]).toEqual(['name', ['x', 'y']]);
  });

  test('may be undefined only in a task that is skipped', async () => {
    expect(await resolve({ loop: '{{ names }}', when: 'names is defined' })).toBeUndefined();
    await expect(resolve({ loop: '{{ names }}' })).rejects.toMatchObject({ code: 'undefined' });
  });
});

describe('the delegate', () => {
  test('lends its address to the task', async () => {
    const { delegate, scope } = await resolveDelegate(await contextFor({ delegate_to: 'b' }));
    expect([delegate.name, scope.lookup('ansible_host').value]).toEqual(['b', 'b.example']);
  });

  test.each(["{{ '' }}", '{{ none }}', "{{ ['b'] }}"])('must be one host, which %s is not', async (delegate_to) => {
    await expect(resolveDelegate(await contextFor({ delegate_to }))).rejects.toMatchObject({ subcode: 'bad-task' });
  });

  test('may be undefined in a skipped task, up to 2.18', async () => {
    const task = { delegate_to: '{{ primary }}', when: 'primary is defined' };
    expect((await resolveDelegate(await contextFor(task))).delegate).toBeUndefined();
    await expect(resolveDelegate(await contextFor(task, { dialect: NATIVE }))).rejects.toMatchObject({
      code: 'undefined',
    });
  });
});

test('the condition names the first of its list that is false, and goes no further', async () => {
  const skipped = await skipUnlessWhen(await contextFor({ when: ['1 < 2', 'x is defined', 'x.y'] }));
  expect(toPlain(skipped.result)).toMatchObject({ skipped: true, false_condition: 'x is defined' });
});

test('the arguments know which of them a host had a hand in', async () => {
  const context = await contextFor({ args: { mine: '{{ 1 + 1 }}', theirs: '{{ said }}' } });
  context.own.set('said', untrusted('{{ 1 }}'));
  const { args, rendered } = await renderCall(context);
  expect(toPlain(args)).toEqual({ mine: '2', theirs: '{{ 1 }}' });
  expect([...rendered.values()].map(({ trusted }) => trusted)).toEqual([true, false]);
});

test('the environment may need facts only where they are being gathered', async () => {
  const context = await contextFor({ environment: { A: 1, PATH: '{{ ansible_env.PATH }}' } });
  expect(await renderEnvironment(context, { gathersFacts: true })).toEqual({ A: '1' });
  await expect(renderEnvironment(context, {})).rejects.toMatchObject({ code: 'undefined' });
});

test('the retries end with the first attempt that succeeds', async () => {
  const context = await contextFor({ retries: 5, delay: 0 });
  const { result } = await retryUntilDone(context, async (number) => ({
    result: toDict({ number, failed: number < 3 }),
  }));
  expect(result.get('number')).toBe(3);
  expect(context.inputs.events.map(({ retriesLeft }) => retriesLeft)).toEqual([5, 4]);
});

describe('the verdict', () => {
  const effects = [{ kind: 'addFacts', facts: toDict({ found: 1 }) }];
  const outcomeFor = async (task, result) => {
    const context = await contextFor({ notify: 'restart', register: 'r', ...task });
    return outcomeOf(context, await judge(context, { result: toDict(result), effects }));
  };

  test.each([
    [{}, { rc: 1 }, 'failed'],
    [{ failed_when: 'r.rc > 1' }, { rc: 1 }, 'ok'],
    [{ changed_when: 'found == 1' }, {}, 'changed'],
    [{ changed_when: true, failed_when: 'r.changed' }, {}, 'failed'],
    [{ changed_when: 'r.missing' }, {}, 'failed'],
  ])('of %j on %j is %s', async (task, result, status) => {
    expect(await outcomeFor(task, result)).toMatchObject({
      status,
      effects: status === 'failed' ? [] : effects,
      notify: status === 'changed' ? ['restart'] : [],
    });
  });

  test('hides the result if no_log cannot be read', async () => {
    expect((await outcomeFor({ no_log: '{{ missing }}' }, {})).presentation.noLog).toBe(true);
  });
});
