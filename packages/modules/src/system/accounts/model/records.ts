import type { CommandResult, Fields, ToolCall, ToolModel } from '@understudy/core';
import { linesOf } from '../../../shared/commands.ts';
import { asLines, fails, succeeds } from '../../../shared/tool-answers.ts';

/** The columns after the name, in each database. A user's fields are those of two. */
const COLUMNS = {
  passwd: ['', 'uid', 'gid', 'comment', 'home', 'shell'],
  shadow: ['password', '', 'min days', 'max days', 'warn days', 'inactive days', 'expires', ''],
  group: ['', 'gid', 'members'],
} as const;

type Database = keyof typeof COLUMNS;
export type Kind = 'user' | 'group';

const ID = { user: 'uid', group: 'gid' } as const;
const FILES = ['passwd', 'shadow', 'group', 'gshadow', 'subuid', 'subgid'].map((name) => `/etc/${name}`);
const NOT_FOUND = 2;

export interface Account {
  readonly name: string;
  readonly fields: Fields;
}

/** A machine's users and groups, as the plan would leave them so far. */
export class Records {
  constructor(private readonly call: ToolCall) {}

  /** By name or by id; or without a key, all. */
  async lookUp(database: Database, key?: string): Promise<Account[]> {
    const kind = database === 'group' ? 'group' : 'user';
    const { declared } = this.call;
    if (key !== undefined) declared.find(kind, key);
    const planned = declared.all(kind);
    const own = (await this.real(database, key)).filter(({ name }) => !planned.some((each) => each.name === name));
    const added = planned.flatMap(({ name, after }) => (after ? { name, fields: after } : []));
    return [
      ...own,
      ...added.filter(({ name, fields }) => key === undefined || key === name || key === fields[ID[kind]]),
    ];
  }

  async group(key: string): Promise<Account | undefined> {
    return (await this.lookUp('group', key))[0];
  }

  async user(name: string): Promise<Fields | undefined> {
    const [[plain], [shadow]] = await Promise.all([this.lookUp('passwd', name), this.lookUp('shadow', name)]);
    return plain && { ...plain.fields, ...shadow?.fields };
  }

  async set(kind: Kind, name: string, after: Fields | undefined): Promise<void> {
    const before = kind === 'user' ? await this.user(name) : (await this.group(name))?.fields;
    this.call.declared.declare({ kind, name, before, after, secretFields: ['password'] });
    await this.call.rewrites(...FILES);
  }

  /** Makes a user a member of these groups, and unless `appends` of no others. */
  async setMemberships(user: string, groups: readonly string[], appends: boolean): Promise<void> {
    for (const { name, fields } of await this.lookUp('group')) {
      const members = (fields.members ?? '').split(',').filter(Boolean);
      const isWanted = groups.includes(name) || (appends && members.includes(user));
      if (isWanted === members.includes(user)) continue;
      const changed = isWanted ? [...members, user] : members.filter((each) => each !== user);
      await this.set('group', name, { ...fields, members: changed.join(',') });
    }
  }

  /** As shadow's tools choose: above the highest that is in use, or for the system below the lowest. */
  async freeId(kind: Kind, [min, max]: readonly [number, number], isSystem: boolean): Promise<number> {
    const all = await this.lookUp(kind === 'user' ? 'passwd' : 'group');
    const used = all.map(({ fields }) => Number(fields[ID[kind]])).filter((id) => id >= min && id <= max);
    const next = isSystem ? Math.min(max + 1, ...used) - 1 : Math.max(min - 1, ...used) + 1;
    let id = next >= min && next <= max ? next : isSystem ? max : min;
    while (used.includes(id)) id += isSystem ? -1 : 1;
    return id;
  }

  private async real(database: Database, key: string | undefined): Promise<Account[]> {
    const { stdout } = await this.call.ask(['getent', database, ...(key === undefined ? [] : [key])]);
    return linesOf(stdout).map((line) => {
      const [name = '', ...values] = line.split(':');
      const pairs = COLUMNS[database].map((column, index) => [column, values[index] ?? '']);
      return { name, fields: Object.fromEntries(pairs.filter(([column]) => column)) };
    });
  }
}

function isDatabase(name: string | undefined): name is Database {
  return name !== undefined && Object.hasOwn(COLUMNS, name);
}

export const getent: ToolModel = async (call): Promise<CommandResult | undefined> => {
  const [database, key, ...others] = call.args.filter((word) => word !== '--');
  if (!isDatabase(database) || others.length > 0) return undefined;
  const kind = database === 'group' ? 'group' : 'user';
  const isPlanned = call.declared.all(kind).length > 0 || call.declared.find(kind, key ?? '');
  if (!isPlanned) return call.ask(['getent', ...call.args]);
  const filler = database === 'shadow' ? '' : 'x';
  const lines = (await new Records(call).lookUp(database, key)).map(({ name, fields }) =>
    [name, ...COLUMNS[database].map((column) => fields[column] ?? filler)].join(':'),
  );
  return lines.length > 0 ? succeeds(asLines(key === undefined ? lines : lines.slice(0, 1))) : fails(NOT_FOUND);
};

/** `id -u -- NAME` */
export const id: ToolModel = async ({ args, declared }) => {
  const planned = args[0] === '-u' ? declared.find('user', args.at(-1) ?? '') : undefined;
  return planned && (planned.after ? succeeds(`${planned.after.uid}\n`) : fails(1));
};
