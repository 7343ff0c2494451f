import { AssertionError } from 'node:assert';
import {
  adaptModule,
  type Controller,
  type DataObject,
  type Dict,
  isDict,
  type Module,
  type PlainData,
  runAdhoc,
  toDict,
  toJson,
  toPlain,
  watchChanges,
} from '@understudy/core';
import { engineOptions, type LibraryOptions } from '../library.ts';
import type { ScriptedHost } from './scripted-host.ts';

export interface TestOptions extends Omit<LibraryOptions, 'onEvent' | 'plugins' | 'limit'> {
  /** The task's arguments. */
  readonly args?: DataObject;
  /** A scripted host, or the name of a real one in `inventory`. `localhost` is this machine. */
  readonly host: ScriptedHost | string;
}

/** A task's result, as `register` would hold it, in plain JavaScript. */
export type ModuleRun = Readonly<Record<string, PlainData>>;

export interface ModuleTest {
  /** The run in check mode, if the module supports it. */
  readonly check: ModuleRun | undefined;
  readonly first: ModuleRun;
  readonly second: ModuleRun;
}

/** Runs a module once, as a task does. A failure is returned, with `failed` and `msg`. */
export async function runModule(module: Module, options: TestOptions): Promise<ModuleRun> {
  return (await observe(module, options)).result;
}

/**
 * Runs a module in check mode, for real, and once more. Throws unless all three succeed, check mode writes
 * nothing and foretells whether the real run changes anything, and the second run changes nothing.
 */
export async function testModule(module: Module, options: Omit<TestOptions, 'check'>): Promise<ModuleTest> {
  const succeed = async (stage: string, check: boolean): Promise<Observed> => {
    const observed = await observe(module, { diff: true, ...options, check });
    ensure(!observed.result.failed, `${stage} failed: ${observed.result.msg}`);
    return observed;
  };
  const check = module.supportsCheckMode ? await succeed('The run in check mode', true) : undefined;
  ensure(!check?.changes.length, `In check mode the module called ${check?.changes.join(', ')}`);
  const first = await succeed('The first run', false);
  const [foretold, changed] = [(check ?? first).result.changed, first.result.changed];
  ensure(foretold === changed, `Check mode said changed: ${foretold}, and the real run said changed: ${changed}`);
  const second = await succeed('The second run', false);
  ensure(!second.result.changed, 'The second run said that it changed something');
  ensure(second.changes.length === 0, `The second run called ${second.changes.join(', ')}`);
  return { check: check?.result, first: first.result, second: second.result };
}

interface Observed {
  readonly result: ModuleRun;
  readonly changes: readonly string[];
}

/** The real engine runs the task, so arguments, variables and the controller behave as in a playbook. */
async function observe(module: Module, { host, args = {}, ...options }: TestOptions): Promise<Observed> {
  const changes: string[] = [];
  const results: Dict[] = [];
  // Adapted here too, so that a forgotten `await` on the host of the test is noticed.
  const adapted = adaptModule(module, { file: module.name, locate: () => undefined });
  const watched: Module = {
    ...module,
    run: (context) => {
      const seen =
        typeof host === 'string'
          ? context
          : {
              ...context,
              host: host.asHost(),
              controller: confined(context.controller, host, (call) => changes.push(call)),
            };
      return adapted.run({ ...seen, host: watchChanges(seen.host, (call) => changes.push(call)) });
    },
  };
  const pattern = typeof host === 'string' ? host : 'localhost';
  const engine = engineOptions({
    ...options,
    plugins: { modules: [watched] },
    onEvent: (event) => {
      if (event.type !== 'result') return;
      results.push(new Map([...event.result, ['failed', ['failed', 'unreachable'].includes(event.status)]]));
    },
  });
  await runAdhoc({ pattern, module: module.name, args: toJson(toDict(args)) }, engine);
  const [result] = results;
  ensure(result !== undefined && results.length === 1, `'${pattern}' must name one host, and names ${results.length}`);
  return { result: toPlain(result) as ModuleRun, changes };
}

/** With a scripted host the task's own host is this machine, which the controller must not be a way to. */
function confined(controller: Controller, host: ScriptedHost, onChange: (call: string) => void): Controller {
  const callModule: Controller['callModule'] = async (name, args) => {
    const { result, change } = host.callModule(name, toPlain(isDict(args) ? args : toDict(args)) as ModuleRun);
    if (change) onChange(change);
    return toDict(result);
  };
  const raw = (): never => {
    throw new Error('A scripted host cannot serve controller.raw(). Test this module on a real one.');
  };
  return Object.assign(Object.create(controller), { callModule, raw });
}

function ensure(holds: boolean, message: string): asserts holds {
  if (!holds) throw new AssertionError({ message });
}
