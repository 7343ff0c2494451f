import { defineModule, type ModuleContext, ModuleFailure, type ParamsOf, unlessRefused } from '@understudy/core';
import { when } from '../shared/commands.ts';
import { BACKUP_PARAMETER } from '../shared/files/parameters.ts';
import { TextFile } from '../shared/files/text-file.ts';
import { type Entry, withEntry, withoutEntry } from './mount/fstab.ts';
import { MountPoint } from './mount/mount-point.ts';

const parameters = {
  properties: {
    path: { type: 'string', format: 'path', aliases: ['name'], description: 'The mount point.' },
    src: { type: 'string', format: 'path', description: 'The device, share or folder to mount.' },
    fstype: { type: 'string', description: 'The type of the file system.' },
    opts: { type: 'string', secretIf: 'opts_no_log', description: 'The mount options, with commas between them.' },
    opts_no_log: { type: 'boolean', default: false, description: 'Keep the options out of the result.' },
    dump: { type: 'string', default: '0', description: 'The fifth field of fstab.' },
    passno: { type: 'string', default: '0', description: 'The sixth field of fstab.' },
    boot: { type: 'boolean', default: true, description: 'Set to false, `noauto` is added to the options.' },
    fstab: { type: 'string', description: 'A table other than /etc/fstab.' },
    state: {
      type: 'string',
      enum: ['absent', 'absent_from_fstab', 'mounted', 'present', 'unmounted', 'remounted', 'ephemeral'],
      description:
        '`mounted` and `absent` see to both the table and the mount; `present` and `absent_from_fstab` only to the table; the others only to the mount.',
    },
    ...BACKUP_PARAMETER,
  },
  required: ['path', 'state'],
  requiredIf: [
    { name: 'state', value: 'mounted', requires: ['src', 'fstype'] },
    { name: 'state', value: 'present', requires: ['src', 'fstype'] },
    { name: 'state', value: 'ephemeral', requires: ['src', 'fstype'] },
  ],
} as const;

type Params = ParamsOf<typeof parameters>;

interface Task extends ModuleContext<Params> {
  readonly entry: Entry;
  readonly point: MountPoint;
  readonly table: TextFile;
  /** Whether the table has just been changed. */
  readonly edited: boolean;
}

const FSTAB = '/etc/fstab';

export default defineModule({
  name: 'ansible.posix.mount',
  summary: 'Mounts and unmounts a file system, and keeps its line in fstab.',
  parameters,
  returns: {
    name: 'The mount point.',
    opts: 'The options.',
    fstab: 'The table.',
    backup_file: 'The copy of the old table.',
  },
  supportsCheckMode: true,
  plan: 'overlay',

  async run(context) {
    const { params, host } = context;
    const { path: name, src, fstype, dump, passno, state, fstab = FSTAB } = params;
    const entry = { name, src, fstype, opts: optionsOf(context), dump, passno };
    const mayAct = state === 'mounted' || EDITS[state] === undefined;
    const [table, seen] = await Promise.all([
      openTable(context, fstab),
      mayAct ? MountPoint.inspect(host, name) : undefined,
    ]);
    const text = EDITS[state]?.(table.text ?? '', entry);
    const { backupFile = '', changed: edited } = await table.save(text, { backup: params.backup });
    // As in Ansible, `absent` leaves alone a mount that the table did not have.
    const point = state === 'absent' && edited ? await MountPoint.inspect(host, name) : seen;
    const mountChanged = point && (await ACTIONS[state]?.({ ...context, entry, point, table, edited }));
    return {
      changed: edited || mountChanged === true,
      ...entry,
      fstab,
      boot: params.boot ? 'yes' : 'no',
      // Ansible names the backup only where it has set an entry.
      backup_file: state.startsWith('absent') ? '' : backupFile,
    };
  },
});

const EDITS: Partial<Record<Params['state'], typeof withEntry>> = {
  present: withEntry,
  mounted: withEntry,
  absent: withoutEntry,
  absent_from_fstab: withoutEntry,
};

/** Each tells whether it changed the mount. */
const ACTIONS: Partial<Record<Params['state'], (task: Task) => Promise<boolean>>> = {
  async absent({ point, checkMode }) {
    if (checkMode) return true;
    if (point.isMounted) await point.unmount();
    await point.remove();
    return true;
  },
  async unmounted({ point, checkMode }) {
    if (point.isMounted && !checkMode) await point.unmount();
    return point.isMounted;
  },
  async remounted(task) {
    const complaint = task.checkMode ? undefined : await remount(task);
    if (complaint !== undefined) throw new ModuleFailure(`Error remounting ${task.point.path}: ${complaint}`);
    return true;
  },
  async mounted(task) {
    const { point, entry, edited } = task;
    // As in Ansible, another folder of the same file system that is bound there does not count, and is covered.
    const binds = /(^|,)r?bind(,|$)/.test(entry.opts);
    const isThere =
      point.isMounted && (!binds || (await point.shows(entry.src ?? '')) || (await point.isOwnFileSystem()));
    if (isThere && !edited) return false;
    if (!task.checkMode) await mountOrUndo(task, isThere ? remount : mount);
    return true;
  },
  async ephemeral(task) {
    const { point, entry } = task;
    if (point.isMounted && !(await point.isListedWith(entry.src ?? ''))) {
      throw new ModuleFailure(
        'Ephemeral mount point is already mounted with a different source than the specified one. Failing in order to prevent an unwanted unmount or override operation. Try replacing this command with a "state: unmounted" followed by a "state: ephemeral", or use a different destination path.',
      );
    }
    if (!task.checkMode) await mountOrUndo(task, point.isMounted ? remount : mount);
    return true;
  },
};

/** As in Ansible, a missing table is made first, so it stays even if nothing goes into it, and has a backup. */
async function openTable(context: ModuleContext<Params>, path: string): Promise<TextFile> {
  const table = await TextFile.open(context, path);
  if (table.text !== undefined || context.checkMode || context.params.state === 'ephemeral') return table;
  await table.save('');
  return TextFile.open(context, path);
}

function optionsOf({ params: { opts = 'defaults', boot }, controller }: ModuleContext<Params>): string {
  const manual = opts.split(',').includes('noauto');
  if (boot && manual) controller.warn("Ignore the 'boot' due to 'opts' contains 'noauto'.");
  return boot ? opts : `${opts},noauto`;
}

/** Tells `mount` where to find the source and the options. */
function sourceWords({ params, entry: { fstype = '', opts, src = '' }, table }: Task): string[] {
  if (params.state !== 'ephemeral') return when(table.path !== FSTAB, '-T', table.path);
  return ['-t', fstype, ...when(opts !== 'defaults', '-o', opts), src];
}

function mount(task: Task): Promise<string | undefined> {
  return task.point.attempt('mount', ...sourceWords(task));
}

async function remount(task: Task): Promise<string | undefined> {
  const { point, entry, params } = task;
  const ownOptions = params.state === 'remounted' && entry.opts !== 'defaults';
  const complaint = await point.attempt(
    'mount',
    '-o',
    ownOptions ? `remount,${entry.opts}` : 'remount',
    ...sourceWords(task),
  );
  if (complaint === undefined) return undefined;
  if (!ownOptions) return (await point.attempt('umount')) ?? mount(task);
  throw new ModuleFailure(
    'Options were specified with remounted, but the remount command failed. Failing in order to prevent an unexpected mount result. Try replacing this command with a "state: unmounted" followed by a "state: mounted" using the full desired mount options instead.',
  );
}

/** A line that cannot be mounted could stop the next boot, so the table goes back to what it was. */
async function mountOrUndo(task: Task, operation: typeof mount): Promise<void> {
  const { point, table, host } = task;
  const created = await point.create();
  const complaint = await operation(task);
  if (complaint === undefined) return;
  // As in Ansible, a last line that had no end keeps the one that it was given.
  if (task.edited) await table.save((table.text ?? '').replace(/[^\n]$/, '$&\n'));
  for (const folder of created) await unlessRefused(host.remove(folder));
  throw new ModuleFailure(`Error mounting ${point.path}: ${complaint}`);
}
