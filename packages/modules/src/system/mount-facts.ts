import {
  basename,
  type DataObject,
  defineModule,
  fnmatch,
  type ModuleContext,
  ModuleFailure,
  type ParamsOf,
  unlessRefused,
} from '@understudy/core';
import { linesOf, READ_ONLY, readText, runChecked, runTool, when, wordsOf } from '../shared/commands.ts';
import { takeSnapshot } from '../shared/facts/snapshot.ts';
import { namesOfDevices, readUsage, USAGE_FORMAT } from '../shared/facts/storage.ts';
import { unescapeField } from '../shared/mount-table.ts';

const parameters = {
  properties: {
    devices: { type: 'array', items: { type: 'string' }, description: 'Patterns of the devices to include.' },
    fstypes: { type: 'array', items: { type: 'string' }, description: 'Patterns of the types to include.' },
    sources: {
      type: 'array',
      items: { type: 'string' },
      description: 'Where to look, in order: files, `mount`, `static`, `dynamic`, or `all`, which is the default.',
    },
    mount_binary: { description: 'The program behind the source `mount`.' },
    timeout: { type: 'number', description: 'The seconds to wait for each mount.' },
    on_timeout: {
      type: 'string',
      enum: ['error', 'warn', 'ignore'],
      default: 'error',
      description: 'What to do when that time is up.',
    },
    include_aggregate_mounts: {
      type: 'boolean',
      description: 'Also list every mount, with those that share a mount point.',
    },
  },
} as const;

type Context = ModuleContext<ParamsOf<typeof parameters>>;
type Mount = DataObject & { readonly mount: string; readonly device: string; readonly fstype: string };

const DYNAMIC = ['/etc/mtab', '/proc/mounts'];
const ALIASES: Readonly<Record<string, readonly string[]>> = {
  static: ['/etc/fstab'],
  dynamic: DYNAMIC,
  all: [...DYNAMIC, '/etc/fstab'],
};
const UUIDS = '/dev/disk/by-uuid';
/** With which GNU's and BusyBox's `timeout` say that the time was up. */
const TIMED_OUT = [124, 137, 143];

export default defineModule({
  name: 'ansible.builtin.mount_facts',
  summary: 'Gathers the mounts of a host, from the kernel and from fstab.',
  notes: ["Only Linux's tables are read, and a UUID is found only under /dev/disk/by-uuid or in fstab."],
  parameters,
  returns: { ansible_facts: '`mount_points`, the first mount for each path, and `aggregate_mounts`.' },
  supportsCheckMode: true,
  kind: 'facts',

  async run(context) {
    const { params, host, controller } = context;
    if (params.timeout !== undefined && params.timeout <= 0)
      throw new ModuleFailure(`argument 'timeout' must be a positive number or null, not ${params.timeout}`);
    const [tables, links] = await Promise.all([readSources(context), takeSnapshot(host, [{ links: [`${UUIDS}/*`] }])]);
    const allows = (patterns: readonly string[] | undefined, value: string): boolean =>
      !patterns?.length || patterns.some((pattern) => fnmatch(value, pattern));
    const chosen = tables.map((table) =>
      table.filter(({ device, fstype }) => allows(params.devices, device) && allows(params.fstypes, fstype)),
    );
    const points = [...new Set(chosen.flat().map(({ mount }) => mount))];
    const usage = new Map(
      await Promise.all(points.map(async (point) => [point, await usageOf(context, point)] as const)),
    );
    const uuids = namesOfDevices(links, UUIDS);
    const all = chosen.flat().map((each) => {
      const uuid = /^UUID=(.*)/.exec(each.device)?.[1] ?? uuids.get(basename(each.device))?.[0] ?? null;
      return { ...each, ...usage.get(each.mount), uuid };
    });
    const repeats = chosen.some((table) => new Set(table.map(({ mount }) => mount)).size < table.length);
    if (repeats && params.include_aggregate_mounts === undefined)
      controller.warn(
        "mount_facts: ignoring repeat mounts. You can disable this warning by configuring the 'include_aggregate_mounts' option as True or False.",
      );
    const mount_points = Object.fromEntries(points.map((point) => [point, all.find(({ mount }) => mount === point)]));
    return { ansible_facts: { mount_points, aggregate_mounts: params.include_aggregate_mounts ? all : [] } };
  },
});

/** A file that is named twice, or through a link, is read once. */
async function readSources({ params, host }: Context): Promise<Mount[][]> {
  const given = params.sources?.length ? params.sources : ['all'];
  if (given.includes('')) throw new ModuleFailure('sources contains an empty string');
  const read = async (source: string) => {
    if (source === 'mount')
      return {
        source,
        real: source,
        text: (await runChecked(host, [String(params.mount_binary ?? 'mount')], READ_ONLY)).stdout,
      };
    const [real, text = ''] = await Promise.all([host.realPath(source), unlessRefused(readText(host, source))]);
    // Each process that resolves /proc/self gets its own number.
    return { source, real: real.replace(/^\/proc\/\d+\//, '/proc/self/'), text };
  };
  const sources = await Promise.all(given.flatMap((source) => ALIASES[source] ?? source).map(read));
  return sources
    .filter(({ real }, at) => sources.findIndex((each) => each.real === real) === at)
    .map(({ source, text }) => parseMounts(source, text));
}

export function parseMounts(source: string, text: string): Mount[] {
  return linesOf(text).flatMap((line): Mount[] => {
    const fields =
      source === 'mount'
        ? /^(\S+) on (.+) type (\S+) \((.+)\)$/.exec(line)?.slice(1)
        : wordsOf(line.replace(/(^|\s)#.*/, ''));
    const [device, mount, fstype, options, dump, passno] = fields?.map(unescapeField) ?? [];
    if (device === undefined || mount === undefined || fstype === undefined || options === undefined) return [];
    const numbers = source === 'mount' ? {} : { dump: Number(dump ?? 0), passno: Number(passno ?? 0) };
    return [{ device, mount, fstype, options, ...numbers, ansible_context: { source, source_data: line } }];
  });
}

async function usageOf({ params, host, controller }: Context, point: string): Promise<DataObject> {
  const limit = when(params.timeout !== undefined, 'timeout', '-s', 'KILL', String(params.timeout));
  const { rc, stdout } = await runTool(host, [...limit, 'stat', '-f', '-c', USAGE_FORMAT, '--', point], READ_ONLY);
  if (TIMED_OUT.includes(rc)) {
    const message = `Timed out getting mount size for mount ${point} after ${params.timeout} seconds`;
    if (params.on_timeout === 'error') throw new ModuleFailure(message);
    if (params.on_timeout === 'warn') controller.warn(message);
  }
  return rc === 0 ? readUsage(stdout)[1] : {};
}
