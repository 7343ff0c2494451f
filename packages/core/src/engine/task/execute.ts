import type { Lease } from '../../connection/api.ts';
import type { Host } from '../../connection/host.ts';
import { hasCode, UnderstudyError } from '../../errors/error.ts';
import { invokeModule } from '../../module/invoke.ts';
import { entriesOf } from '../../playbook/inherited.ts';
import type { Located } from '../../playbook/located.ts';
import { asList } from '../../playbook/located.ts';
import { OMIT } from '../../template/index.ts';
import { toStr } from '../../values/repr.ts';
import { type Dict, isDict } from '../../values/value.ts';
import type { Call } from './arguments.ts';
import { resolveConnection } from './connection.ts';
import type { ItemContext } from './context.ts';
import { TaskController } from './controller.ts';

/** Gives a module its host and the controller, and runs it. */
export async function execute(
  item: ItemContext,
  call: Call,
  signal: AbortSignal,
  asyncSeconds?: number,
): Promise<Dict> {
  const { batch, keywords } = item;
  const taskChecks = await isInCheckMode(item);
  const diffMode = (await keywords.boolean('diff')) ?? batch.project.settings.get('DIFF_ALWAYS');
  if (call.module.kind === undefined && !taskChecks)
    batch.run.journal?.stepBegins(item.host.name, item.task, item.info);
  const lease = call.module.kind === 'controller' ? NO_LEASE : await leaseFor(item, call, signal);
  const invoke = async (each: Call, checkMode = taskChecks): Promise<Dict> => {
    const controller = new TaskController(item, each, lease, invoke);
    const seconds = each.module.detaches ? asyncSeconds : undefined;
    const result = await invokeModule(each.module, each.calledAs, {
      args: each.args,
      host: lease.host,
      controller,
      checkMode,
      diffMode,
      asyncSeconds: seconds,
      signal,
    });
    if (controller.warnings.length > 0)
      result.set('warnings', [...controller.warnings, ...asList(result.get('warnings'))]);
    return result;
  };
  try {
    const result = await invoke(call);
    if (!item.noLog) for (const warning of asList(result.get('warnings'))) batch.project.warn(toStr(warning));
    if (diffMode) result.set('_understudy_shows_diff', true);
    return result;
  } finally {
    await lease.release();
  }
}

export async function isInCheckMode({ keywords, batch }: ItemContext): Promise<boolean> {
  return (await keywords.boolean('check_mode')) ?? batch.run.options.check ?? false;
}

async function leaseFor(item: ItemContext, call: Call, signal: AbortSignal): Promise<Lease> {
  const { batch, task, scope, target } = item;
  const settings = await resolveConnection(batch.run, task, scope, target);
  return batch.run.connections.lease(settings, {
    environment: await environmentOf(item, call),
    localDirectory: batch.prepared.play.folder,
    foresight: item.foresight,
    signal,
  });
}

/** The `environment` of every level, the innermost last. */
async function environmentOf(
  { task, keywords, batch }: ItemContext,
  { module }: Call,
): Promise<Record<string, string>> {
  const environment: Record<string, string> = {};
  const passOverIfEarly = (error: unknown): undefined => {
    // A play's environment may be built from the very facts that are being gathered.
    const needsFacts = hasCode(error, 'undefined') && /ansible_(env|facts)|'env'/.test(error.message);
    if (module.name === 'ansible.builtin.setup' && needsFacts) return undefined;
    throw error;
  };
  for (const written of entriesOf(task.inherited.keywords, 'environment').flatMap(oneVariableEach)) {
    for (const part of asList((await keywords.render('environment', written).catch(passOverIfEarly))?.value)) {
      if (!isDict(part)) batch.project.warn(`could not parse environment value, skipping: ${toStr(written.value)}`);
      else for (const [name, value] of part) if (value !== OMIT) environment[toStr(name)] = toStr(value);
    }
  }
  return environment;
}

function oneVariableEach({ value, origin }: Located): Located[] {
  return isDict(value) ? [...value].map((entry) => ({ value: new Map([entry]), origin })) : [{ value, origin }];
}

function refuseHost(): never {
  throw new UnderstudyError('failed', "A module with kind: 'controller' has no host to use");
}

const NO_LEASE: Lease = {
  host: new Proxy({} as Host, { get: refuseHost }),
  raw: refuseHost,
  release: async () => {},
};
