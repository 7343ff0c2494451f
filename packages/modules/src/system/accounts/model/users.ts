import { type CommandResult, type Fields, partition, type ToolCall, type ToolModel } from '@understudy/core';
import { fails, succeeds } from '../../../shared/tool-answers.ts';
import { SECONDS_A_DAY } from '../../user/changes.ts';
import { copyInto, handOverTree } from './homes.ts';
import { LoginDefaults } from './login-defaults.ts';
import { Records } from './records.ts';

// shadow's tools for users, with the options that the user module gives them, and the exit codes of their manuals.

/** A command's options by their letters. `parseArgs` would refuse a value such as `-1`. */
class Options {
  readonly name: string;
  private readonly given: [letter: string, value: string][] = [];

  /** The letters in `valued` take a value. */
  constructor(args: readonly string[], valued: string) {
    const rest = args.slice(0, -1);
    this.name = args.at(-1) ?? '';
    for (let flag = rest.shift(); flag !== undefined; flag = rest.shift())
      this.given.push([flag.slice(1), valued.includes(flag.slice(1)) ? (rest.shift() ?? '') : '']);
  }

  all(letter: string): string[] {
    return this.given.filter(([each]) => each === letter).map(([, value]) => value);
  }

  get(letter: string): string | undefined {
    return this.all(letter).at(-1);
  }

  has(letter: string): boolean {
    return this.get(letter) !== undefined;
  }

  /** The values of those that are given, under the names of the fields that they set. */
  fields(names: Readonly<Record<string, string>>): Fields {
    return Object.fromEntries(this.given.flatMap(([letter, value]) => (names[letter] ? [[names[letter], value]] : [])));
  }
}

const VALUED = 'ucdsgGefkKZp';

/** What `useradd` and `usermod` set alike. */
function givenFields(options: Options): Fields {
  const [date, inactive] = [options.get('e'), options.get('f')];
  return {
    ...options.fields({ u: 'uid', c: 'comment', d: 'home', s: 'shell', p: 'password' }),
    ...(date !== undefined && { expires: date && String(Date.parse(date) / 1000 / SECONDS_A_DAY) }),
    ...(inactive !== undefined && { 'inactive days': inactive === '-1' ? '' : inactive }),
  };
}

async function refuseTakenId(records: Records, program: string, options: Options): Promise<CommandResult | undefined> {
  const uid = options.get('u');
  const isTaken = uid !== undefined && !options.has('o') && (await records.lookUp('passwd', uid)).length > 0;
  return isTaken ? fails(4, `${program}: UID ${uid} is not unique`) : undefined;
}

async function joinGroups(records: Records, options: Options): Promise<void> {
  const groups = options.get('G')?.split(',');
  if (groups) await records.setMemberships(options.name, groups, options.has('a'));
}

export const useradd: ToolModel = async (call) => {
  const [records, options] = [new Records(call), new Options(call.args, VALUED)];
  const refusal = await refuseTakenId(records, 'useradd', options);
  if (refusal) return refusal;
  const [login, own] = await Promise.all([LoginDefaults.read(call.host, options.all('K')), useraddDefaults(call)]);
  const isSystem = options.has('r');
  const uid = options.get('u') ?? String(await records.freeId('user', login.range('UID', isSystem), isSystem));
  const gid = await primaryGroup(records, options, login, uid, own.GROUP);
  const ageing = (name: string): string => (isSystem ? '' : (login.get(name) ?? ''));
  const fields = {
    ...{ uid, gid, comment: '', home: `${own.HOME}/${options.name}`, shell: own.SHELL ?? '', password: '!' },
    ...{
      'min days': ageing('PASS_MIN_DAYS'),
      'max days': ageing('PASS_MAX_DAYS'),
      'warn days': ageing('PASS_WARN_AGE'),
    },
    ...{ 'inactive days': '', expires: '' },
    ...givenFields(options),
    // A system account does not age, whatever is asked.
    ...(isSystem && { 'inactive days': '', expires: '' }),
  };
  await records.set('user', options.name, fields);
  await joinGroups(records, options);
  if (!options.has('m') || (await call.host.stat(fields.home))) return succeeds();
  await call.host.makeDirectory(fields.home, { parents: true, mode: login.homeMode });
  await copyInto(call.host, options.get('k') ?? own.SKEL ?? '/etc/skel', fields.home);
  await handOverTree(call.host, fields.home, () => ({ owner: Number(uid), group: Number(gid) }));
  return succeeds();
};

async function useraddDefaults({ ask }: ToolCall): Promise<Partial<Fields>> {
  const lines = (await ask(['useradd', '-D'])).stdout.split('\n').map((line) => partition(line, '='));
  return Object.fromEntries(lines.map(([name, , value]) => [name, value]));
}

/** The id of a new user's group, which it creates if the user is to have their own. */
async function primaryGroup(
  records: Records,
  options: Options,
  login: LoginDefaults,
  uid: string,
  usual = '100',
): Promise<string> {
  const named = options.get('g') ?? (options.has('N') || !login.hasUserGroups ? usual : undefined);
  if (named !== undefined) return (await records.group(named))?.fields.gid ?? named;
  const isSystem = options.has('r');
  const [min, max] = login.range('GID', isSystem);
  const mayMatch = Number(uid) >= min && Number(uid) <= max && !(await records.group(uid));
  const gid = mayMatch ? uid : String(await records.freeId('group', [min, max], isSystem));
  await records.set('group', options.name, { gid, members: '' });
  return gid;
}

export const usermod: ToolModel = async (call) => {
  const [records, options] = [new Records(call), new Options(call.args, VALUED)];
  const old = await records.user(options.name);
  const refusal = await refuseTakenId(records, 'usermod', options);
  if (!old || refusal) return refusal;
  const fields: Fields = { ...old, ...givenFields(options), ...options.fields({ g: 'gid' }), ...lockOf(options, old) };
  await records.set('user', options.name, fields);
  await joinGroups(records, options);
  const [from = '', to = ''] = [old.home, fields.home];
  if (options.has('m') && (await call.host.stat(from))) {
    if (await call.host.stat(to)) return fails(12, `usermod: directory ${to} exists`);
    await call.host.rename(from, to);
  }
  if (fields.uid === old.uid && fields.gid === old.gid) return succeeds();
  await handOverTree(call.host, to, ({ uid, gid }) => ({
    owner: String(uid) === old.uid ? Number(fields.uid) : uid,
    group: String(gid) === old.gid ? Number(fields.gid) : gid,
  }));
  return succeeds();
};

/** `usermod` will not unlock an account that would then have no password. */
function lockOf(options: Options, { password = '' }: Fields): Fields {
  if (options.has('L') && !password.startsWith('!')) return { password: `!${password}` };
  return options.has('U') && /^!./.test(password) ? { password: password.slice(1) } : {};
}

export const userdel: ToolModel = async (call) => {
  const [records, options] = [new Records(call), new Options(call.args, '')];
  const { name } = options;
  const old = await records.user(name);
  if (!old) return undefined;
  await records.setMemberships(name, [], false);
  await records.set('user', name, undefined);
  const [group, users, login] = await Promise.all([
    records.group(name),
    records.lookUp('passwd'),
    LoginDefaults.read(call.host),
  ]);
  const isOnlyTheirs =
    group?.fields.gid === old.gid && !group?.fields.members && users.every(({ fields }) => fields.gid !== old.gid);
  if (login.hasUserGroups && isOnlyTheirs) await records.set('group', name, undefined);
  const home = options.has('r') ? await call.host.stat(old.home ?? '') : undefined;
  if (!home) return succeeds();
  if (String(home.uid) !== old.uid && !options.has('f'))
    return fails(12, `userdel: ${home.path} not owned by ${name}, not removing`);
  await call.host.remove(home.path, { recursive: true });
  return succeeds();
};

/** `chpasswd -e`, with one line. */
export const chpasswd: ToolModel = (call) => {
  const [name, , password] = partition(call.stdin.replace(/\n$/, ''), ':');
  return amend(call, name, { password });
};

export const chage: ToolModel = (call) => {
  const options = new Options(call.args, 'mMW');
  const limits = Object.entries(options.fields({ m: 'min days', M: 'max days', W: 'warn days' }));
  return amend(
    call,
    options.name,
    Object.fromEntries(limits.map(([field, days]) => [field, days === '-1' ? '' : days])),
  );
};

async function amend(call: ToolCall, name: string, fields: Fields): Promise<CommandResult | undefined> {
  const records = new Records(call);
  const old = await records.user(name);
  if (old) await records.set('user', name, { ...old, ...fields });
  return old && succeeds();
}
