import { Settings } from '../../src/config/settings.ts';
import { defineModule } from '../../src/module/define.ts';
import { NOTHING_INHERITED } from '../../src/playbook/inherited.ts';
import { loadTask } from '../../src/playbook/task.ts';
import { createContext } from '../../src/task/context.ts';
import { bindingsOf } from '../../src/template/bindings.ts';
import { createTemplar } from '../../src/template/templar.ts';
import { toDict } from '../../src/values/data.ts';
import { CLASSIC } from '../../src/values/dialect.ts';

/** A module that works on the controller, takes any arguments, and does what the test says. */
export const moduleThat = (run) =>
  defineModule({
    name: 'test.module',
    summary: '',
    parameters: { properties: {}, additionalProperties: true },
    kind: 'controller',
    supportsCheckMode: true,
    run,
  });

const echo = moduleThat(({ args }) => args);

/** The inputs of a task on the host `a`, with no run around it. `events` collects what it emits. */
export async function inputsFor({ args = {}, ...keywords }, { module = echo, vars = {}, dialect = CLASSIC } = {}) {
  const settings = new Settings({ cwd: '/nowhere', environment: {} }, {}, () => {});
  const quiet = { warn() {}, deprecate() {}, say() {} };
  const templar = createTemplar({ ...quiet, dialect, environment: {}, cwd: '/nowhere', setting: () => undefined });
  const reference = { name: module.name, load: async () => module };
  const action = { name: module.name, module: reference, args: toDict(args) };
  const task = await loadTask(toDict(keywords), action, NOTHING_INHERITED, false, { services: { ...quiet, settings } });
  const events = [];
  const services = {
    ...quiet,
    settings,
    dialect,
    templar,
    options: {},
    signal: new AbortController().signal,
    emit: (event) => events.push(event),
    wouldChangeInventory: () => true,
  };
  const otherHost = async (name) => ({ name, variables: bindingsOf(toDict({ ansible_host: `${name}.example` })) });
  const info = { id: 1, title: 'a task' };
  return {
    task,
    info,
    host: 'a',
    variables: bindingsOf(toDict(vars)),
    folder: '/nowhere',
    services,
    otherHost,
    events,
  };
}

export async function contextFor(task, options) {
  return createContext(await inputsFor(task, options));
}
