import {
  defineModule,
  equals,
  type Host,
  isDict,
  type ModuleContext,
  ModuleFailure,
  type ModuleResult,
  toDict,
  toJson,
  toStr,
  type Value,
} from '@understudy/core';
import { option, READ_ONLY, runTool, when } from '../shared/commands.ts';
import { TextFile } from '../shared/files/text-file.ts';
import { formatIni, trySections } from '../shared/ini.ts';
import { tryJson } from '../shared/json.ts';
import { listRecords, MANAGER, manage, requireRoot } from './rhsm/manager.ts';
import { SUBSCRIPTION_PARAMETERS, type SubscriptionParams } from './rhsm/parameters.ts';

type Context = ModuleContext<SubscriptionParams>;
/** The quantity for each pool, where the task gives one. */
type Pools = ReadonlyMap<string, string | undefined>;

const PURPOSES = ['role', 'usage', 'service_level_agreement', 'addons'];

export default defineModule({
  name: 'community.general.redhat_subscription',
  summary: 'Registers a host with Red Hat or a Satellite, and attaches subscriptions.',
  notes: [
    "`subscription-manager` takes a password, token or key only as an argument, so it shows in the host's list of processes while the host registers. Ansible avoids that where it can use D-Bus.",
  ],
  parameters: SUBSCRIPTION_PARAMETERS,
  returns: { subscribed_pool_ids: 'The pools that were attached.' },

  async run(context) {
    const { params, host } = context;
    await requireRoot(host);
    const pools = poolsOf(params.pool_ids);
    const [identity, repurposed] = await Promise.all([
      runTool(host, [MANAGER, 'identity'], READ_ONLY),
      setPurpose(context),
    ]);
    const registered = identity.rc === 0;
    if (params.state === 'absent') {
      if (!registered) return { changed: false, msg: 'System already unregistered.' };
      await explained('Failed to unregister', manage(host, 'unregister'));
      return { changed: true, msg: `System successfully unregistered from ${serverOf(params)}.` };
    }
    if (!registered || params.force_register) return register(context, pools);
    if (repurposed && params.syspurpose?.sync) await synchronise(host);
    if (pools.size > 0)
      return explained(`Failed to update subscriptions for '${serverOf(params)}'`, keepOnly(host, pools));
    return { changed: repurposed, msg: repurposed ? 'Syspurpose attributes changed.' : 'System already registered.' };
  },
});

function serverOf({ server_hostname }: SubscriptionParams): string {
  return server_hostname ?? 'None';
}

function explained<T>(what: string, work: Promise<T>): Promise<T> {
  return work.catch((error: unknown) => {
    throw error instanceof ModuleFailure ? new ModuleFailure(`${what}: ${error.message}`, error.result) : error;
  });
}

function poolsOf(given: readonly Value[]): Pools {
  return new Map(
    given.flatMap((pool): [string, string | undefined][] => {
      if (!isDict(pool)) return [[toStr(pool), undefined]];
      if (pool.size !== 1) throw new ModuleFailure('Unable to parse pool_ids option.');
      return [...pool].map(([id, quantity]) => [toStr(id), toStr(quantity)]);
    }),
  );
}

/** The arguments that configure the tool, if any are needed, and those that register. */
export function registration(params: SubscriptionParams): string[][] {
  const settings = Object.entries(params).flatMap(([name, value]) =>
    /^(server|rhsm)_/.test(name) && typeof value === 'string' ? `--${name.replace('_', '.')}=${value}` : [],
  );
  const register = [
    ...['register', ...when(params.force_register, '--force'), ...when(params.auto_attach, '--auto-attach')],
    ...option('--org', params.org_id),
    ...option('--type', params.consumer_type),
    ...option('--name', params.consumer_name),
    ...option('--consumerid', params.consumer_id),
    ...option('--environment', params.environment),
    ...option('--activationkey', params.activationkey),
    ...option('--token', params.token),
    ...option('--username', params.username),
    ...option('--password', params.password),
    ...option('--release', params.release),
  ];
  return settings.length > 0 ? [['config', ...settings], register] : [register];
}

async function register(context: Context, pools: Pools): Promise<ModuleResult> {
  const { params, host } = context;
  if (!params.username && !params.activationkey && !params.token)
    throw new ModuleFailure('state is present but any of the following are missing: username, activationkey, token');
  if (params.activationkey && !params.org_id) throw new ModuleFailure('org_id is required when using activationkey');
  const work = async (): Promise<void> => {
    await host.remove('/etc/yum.repos.d/redhat.repo');
    await switchPlugin(context, 'rhnplugin', false);
    await switchPlugin(context, 'subscription-manager', true);
    for (const args of registration(params)) await manage(host, ...args);
    if (params.syspurpose?.sync) await synchronise(host);
    await attach(host, pools);
  };
  await explained(`Failed to register with '${serverOf(params)}'`, work());
  const subscribed_pool_ids = pools.size > 0 ? new Map([...pools].map(([id, quantity]) => [id, quantity ?? null])) : [];
  return { changed: true, msg: `System successfully registered to '${serverOf(params)}'.`, subscribed_pool_ids };
}

async function switchPlugin(context: Context, name: string, enabled: boolean): Promise<void> {
  const file = await TextFile.open(context, `/etc/yum/pluginconf.d/${name}.conf`);
  const sections = trySections(file.text ?? '');
  const main = sections?.get('main');
  if (sections === undefined || main === undefined || main.get('enabled') === String(Number(enabled))) return;
  main.set('enabled', String(Number(enabled)));
  await file.save(formatIni(sections));
}

async function attach(host: Host, pools: Pools): Promise<void> {
  for (const [id, quantity] of pools) await manage(host, 'attach', '--pool', id, ...option('--quantity', quantity));
}

async function keepOnly(host: Host, pools: Pools): Promise<ModuleResult> {
  const consumed = await listRecords(host, ['list', '--consumed'], 'Subscription Name');
  const kept = consumed.filter((record) => {
    const [id, used] = [record.get('Pool ID') ?? '', record.get('Quantity Used')];
    return pools.has(id) && (pools.get(id) ?? used) === used;
  });
  const serials = consumed.filter((record) => !kept.includes(record)).map((record) => record.get('Serial') ?? '');
  const missing = new Map([...pools].filter(([id]) => !kept.some((record) => record.get('Pool ID') === id)));
  if (serials.length > 0) await manage(host, 'remove', ...serials.map((serial) => `--serial=${serial}`));
  await attach(host, missing);
  return {
    changed: serials.length + missing.size > 0,
    subscribed_pool_ids: [...missing.keys()],
    unsubscribed_serials: serials,
  };
}

/** Asking for the status also sends the purpose to the server. The exit code tells only of the subscriptions. */
async function synchronise(host: Host): Promise<void> {
  await runTool(host, [MANAGER, 'status']);
}

/** Tells whether the file changed. Keys that are not the module's own stay. */
async function setPurpose(context: Context): Promise<boolean> {
  if (context.params.syspurpose === undefined) return false;
  const { role, usage, service_level_agreement, addons } = context.params.syspurpose;
  const file = await TextFile.open(context, '/etc/rhsm/syspurpose/syspurpose.json');
  const read = tryJson(file.text ?? '');
  const old = read !== undefined && isDict(read) ? read : toDict({});
  const others = [...old].filter(([name]) => !PURPOSES.includes(toStr(name)));
  const purpose = new Map([...others, ...toDict({ role, usage, service_level_agreement, addons })]);
  return !equals(purpose, old) && (await file.save(toJson(purpose, { indent: 2, sortKeys: true }))).changed;
}
