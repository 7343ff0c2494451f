import { option, when } from '../../shared/commands.ts';
import type { Shadow } from '../accounts/database.ts';
import { loginDefault, type Step, type Toolset } from '../accounts/tools.ts';
import { type Changes, changesFor, type Observed, SECONDS_A_DAY, unlessSame } from './changes.ts';
import type { UserParams } from './parameters.ts';

export interface Plan {
  readonly steps: readonly Step[];
  /** Parameters that differ, and that the host's tools cannot set. */
  readonly unmet: readonly string[];
}

type Planner = (params: UserParams, changes: Changes, observed: Observed) => string[][];

const PLANNERS: Readonly<Record<Toolset, Planner>> = { shadow: withShadow, libuser: withLibuser, busybox: withBusyBox };

/** The commands that create or alter the account. None, if it is as the task wants it. */
export function planAccount(params: UserParams, observed: Observed, tools: Toolset): Plan {
  const changes = changesFor(params, observed);
  const steps: Step[] = PLANNERS[tools](params, changes, observed).map((argv) => ({ argv }));
  if (changes.password !== undefined) steps.push(planPassword(params.name, changes.password, tools));
  return { steps, unmet: tools === 'busybox' ? beyondBusyBox(changes, observed) : [] };
}

/** Newer releases of shadow's `chpasswd` refuse hashes that they do not recognise, and that `usermod` takes. */
function planPassword(name: string, hash: string, tools: Toolset): Step {
  const step = { argv: ['chpasswd', '-e'], stdin: `${name}:${hash}\n` };
  return tools === 'busybox'
    ? step
    : { ...step, otherwise: [tools === 'libuser' ? 'lusermod' : 'usermod', '-p', hash, name] };
}

export function planRemoval({ name, force, remove }: UserParams, tools: Toolset): Step[] {
  if (tools === 'busybox') return [{ argv: ['deluser', ...when(remove, '--remove-home'), name] }];
  const program = tools === 'libuser' ? ['luserdel'] : ['userdel', ...when(force, '-f')];
  return [{ argv: [...program, ...when(remove, '-r'), name] }];
}

export function planAgeing(params: UserParams, shadow: Shadow | undefined): Step[] {
  const limits = [
    ...option('-m', unlessSame(params.password_expire_min, shadow?.min)),
    ...option('-M', unlessSame(params.password_expire_max, shadow?.max)),
    ...option('-W', unlessSame(params.password_expire_warn, shadow?.warn)),
  ];
  return command('chage', limits, params.name).map((argv) => ({ argv }));
}

/** No command, if it would have no options. */
function command(program: string, options: readonly string[], name: string): string[][] {
  return options.length === 0 ? [] : [[program, ...options, name]];
}

/** The options that shadow's and libuser's tools have in common. */
function fields(params: UserParams, changes: Changes): string[] {
  return [
    ...option('-u', changes.uid),
    ...when(changes.uid !== undefined && params.non_unique, '-o'),
    ...option('-c', changes.comment),
    ...option('-d', changes.home),
    ...option('-s', changes.shell),
  ];
}

function modifications(params: UserParams, changes: Changes): string[] {
  return [
    ...fields(params, changes),
    ...option('-g', changes.group?.gid),
    ...when(changes.home !== undefined && params.move_home, '-m'),
    ...when(changes.lock !== undefined, changes.lock ? '-L' : '-U'),
  ];
}

function creation(params: UserParams, changes: Changes, { primary }: Observed): string[] {
  // The tools fail where they would create a group of the user's name and one exists.
  const noOwnGroup = when(primary !== undefined, params.local ? '-n' : '-N');
  const home = [...when(!params.local, '-m'), ...option('-k', params.skeleton), ...loginDefault('UMASK', params.umask)];
  return [
    ...fields(params, changes),
    ...(params.group === undefined ? noOwnGroup : ['-g', params.group]),
    ...option('-Z', params.seuser),
    ...(params.create_home ? home : ['-M']),
    ...when(params.system, '-r'),
    ...idRange(params),
  ];
}

function idRange({ uid_min, uid_max }: UserParams): string[] {
  return [...loginDefault('UID_MIN', uid_min), ...loginDefault('UID_MAX', uid_max)];
}

function withShadow(params: UserParams, changes: Changes, observed: Observed): string[][] {
  const { expires, join, leave } = changes;
  const date = (days: number): string =>
    days < 0 ? '' : new Date(days * SECONDS_A_DAY * 1000).toISOString().slice(0, 10);
  const shared = [
    ...when(join.length + leave.length > 0, '-G', observed.groups?.join(',') ?? ''),
    ...option('-e', expires === undefined ? undefined : date(expires)),
    ...option('-f', changes.inactive),
  ];
  if (observed.user === undefined) return [['useradd', ...creation(params, changes, observed), ...shared, params.name]];
  const append = when(params.append && join.length > 0, '-a');
  return command('usermod', [...modifications(params, changes), ...append, ...shared], params.name);
}

function withLibuser(params: UserParams, changes: Changes, observed: Observed): string[][] {
  const { name } = params;
  return [
    ...(observed.user === undefined
      ? [['luseradd', ...creation(params, changes, observed), name]]
      : command('lusermod', modifications(params, changes), name)),
    ...command('lchage', [...option('-E', changes.expires), ...option('-I', changes.inactive)], name),
    ...changes.join.map((group) => ['lgroupmod', '-M', name, group]),
    ...changes.leave.map((group) => ['lgroupmod', '-m', name, group]),
  ];
}

function withBusyBox(params: UserParams, changes: Changes, { user }: Observed): string[][] {
  const { name } = params;
  const settings = [
    ...option('-u', changes.uid),
    ...option('-G', changes.group?.name),
    ...option('-g', changes.comment),
    ...option('-h', changes.home),
    ...option('-s', changes.shell),
    ...when(!params.create_home, '-H'),
    ...option('-k', params.skeleton),
    ...loginDefault('UMASK', params.umask),
    ...when(params.system, '-S'),
    ...idRange(params),
  ];
  return [
    ...(user === undefined ? [['adduser', '-D', ...settings, name]] : []),
    ...changes.join.map((group) => ['adduser', name, group]),
    ...changes.leave.map((group) => ['delgroup', name, group]),
    ...command('passwd', when(changes.lock !== undefined, changes.lock ? '-l' : '-u'), name),
  ];
}

function beyondBusyBox(changes: Changes, { user }: Observed): string[] {
  const { uid, group, comment, home, shell, expires, inactive } = changes;
  const unmet = {
    ...(user && { uid, group, comment, home, shell }),
    expires: user === undefined && expires === -1 ? undefined : expires,
    password_expire_account_disable: inactive,
  };
  return Object.entries(unmet).flatMap(([name, value]) => (value === undefined ? [] : name));
}
