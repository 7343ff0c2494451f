import {
  defineModule,
  type Host,
  type ModuleContext,
  ModuleFailure,
  type ParamsOf,
  shlexSplit,
} from '@understudy/core';
import { linesOf, runTool, when, wordsOf } from '../shared/commands.ts';
import { type Snapshot, takeSnapshot } from '../shared/facts/snapshot.ts';
import { TextFile } from '../shared/files/text-file.ts';

const parameters = {
  properties: {
    name: { type: 'string', description: 'The kernel module.' },
    state: {
      type: 'string',
      enum: ['absent', 'present'],
      default: 'present',
      description: 'Whether it should be loaded.',
    },
    params: { type: 'string', default: '', description: 'Its parameters, with spaces between them.' },
    persistent: {
      type: 'string',
      enum: ['disabled', 'absent', 'present'],
      default: 'disabled',
      description: 'Whether it should be loaded at boot, with these parameters. `disabled` leaves that as it is.',
    },
  },
  required: ['name'],
} as const;

type Params = ParamsOf<typeof parameters>;

const [LOAD_FOLDER, OPTIONS_FOLDER] = ['/etc/modules-load.d', '/etc/modprobe.d'];
const [LOADED, RELEASE] = ['/proc/modules', '/proc/sys/kernel/osrelease'];
const KERNEL = { files: [LOADED, RELEASE, '/lib/modules/"$(uname -r)"/modules.builtin'] };
const BOOT = { files: [`${LOAD_FOLDER}/*`, `${OPTIONS_FOLDER}/*`] };

export default defineModule({
  name: 'community.general.modprobe',
  summary: 'Loads or unloads a kernel module, now and at boot.',
  parameters,
  returns: { name: 'As given.', params: 'As given.', state: 'As given.' },
  supportsCheckMode: true,
  plan: 'overlay',
  overlaps: true,

  async run(context) {
    const { params, host } = context;
    const snapshot = await takeSnapshot(host, params.persistent === 'disabled' ? [KERNEL] : [KERNEL, BOOT]);
    const differs = isLoaded(snapshot, params) !== (params.state === 'present');
    const switched = differs && (await (params.state === 'present' ? load : unload)(context));
    const edits = bootEdits(snapshot, params);
    for (const { path, edit } of context.checkMode ? [] : edits) {
      const file = await TextFile.open(context, path);
      await file.save(edit(file.text ?? ''));
    }
    return { changed: switched || edits.length > 0, ...echo(params) };
  },
});

function echo({ name, params, state }: Params): Omit<Params, 'persistent'> {
  return { name, params, state };
}

/** A module that is built into the kernel counts as loaded. */
export function isLoaded(snapshot: Snapshot, params: Params): boolean {
  const lines = (path: string): string[] => {
    if (!snapshot.exists(path)) throw new ModuleFailure(`[Errno 2] No such file or directory: '${path}'`, echo(params));
    return linesOf(snapshot.file(path) ?? '');
  };
  return (
    lines(LOADED).some((line) => line.startsWith(`${params.name.replaceAll('-', '_')} `)) ||
    lines(`/lib/modules/${snapshot.file(RELEASE)}/modules.builtin`).some((line) => line.endsWith(`/${params.name}.ko`))
  );
}

async function modprobe(host: Host, params: Params, args: readonly string[]): Promise<void> {
  const result = await runTool(host, ['modprobe', ...args], { readOnly: args.includes('-n') });
  if (result.rc !== 0) throw new ModuleFailure(result.stderr, { ...result, changed: false, ...echo(params) });
}

async function load({ host, params, checkMode, controller }: ModuleContext<Params>): Promise<boolean> {
  await modprobe(host, params, [...when(checkMode, '-n'), params.name, ...shlexSplit(params.params)]);
  if (checkMode || isLoaded(await takeSnapshot(host, [KERNEL]), params)) return true;
  // The name may be an alias of a module that was loaded all along.
  const { rc, stderr } = await runTool(host, ['modprobe', '-n', '--first-time', params.name], { readOnly: true });
  if (rc !== 0) controller.warn(stderr);
  return false;
}

async function unload({ host, params, checkMode }: ModuleContext<Params>): Promise<boolean> {
  await modprobe(host, params, ['-r', params.name, ...when(checkMode, '-n')]);
  return true;
}

interface Edit {
  readonly path: string;
  edit(text: string): string;
}

/** The edits, in order, that make the next boot do as the task wants. */
export function bootEdits(snapshot: Snapshot, { name, params, persistent }: Params): Edit[] {
  if (persistent === 'disabled') return [];
  const literal = name.replace(/[^\w-]/g, '\\$&');
  const find = (folder: string, line: string): { values: string[]; disable: Edit[] } => {
    const pattern = new RegExp(`^${line} *(?:[#;].*)?$`, 'gm');
    const valuesIn = (path: string): string[] =>
      [...(snapshot.file(path) ?? '').matchAll(pattern)].map(([, value = '']) => value);
    const paths = snapshot
      .namesIn(folder)
      .map((file) => `${folder}/${file}`)
      .filter((path) => valuesIn(path).length > 0);
    const edit = (text: string): string => text.replace(pattern, '#$&');
    return { values: paths.flatMap(valuesIn), disable: paths.map((path) => ({ path, edit })) };
  };
  const loads = find(LOAD_FOLDER, ` *${literal}`);
  const options = find(OPTIONS_FOLDER, `options ${literal} (\\w+=\\S+)`);
  if (persistent === 'absent') return [...loads.disable, ...options.disable];

  const write = (folder: string, lines: string[]): Edit => ({
    path: `${folder}/${name}.conf`,
    edit: () => `${lines.join('\n')}\n`,
  });
  const wanted = wordsOf(params);
  const isSet =
    wanted.every((each) => options.values.includes(each)) && options.values.every((each) => wanted.includes(each));
  return [
    ...(loads.values.length > 0 ? [] : [write(LOAD_FOLDER, [name])]),
    ...(isSet
      ? []
      : [
          ...options.disable,
          write(
            OPTIONS_FOLDER,
            wanted.map((each) => `options ${name} ${each}`),
          ),
        ]),
  ];
}
