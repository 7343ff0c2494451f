import { decodeText, type Host } from '@understudy/core';
import { READ_ONLY, tryTool } from '../commands.ts';

export const ACCOUNT_KINDS = ['owner', 'group'] as const;
export type AccountKind = (typeof ACCOUNT_KINDS)[number];

/** The id that a user's or group's name stands for on the host. Digits are an id already. */
export type IdLookup = (kind: AccountKind, name: string) => Promise<number | undefined>;

/** Asks for each name once, however many files a task has. */
export function idLookup(host: Host): IdLookup {
  const answers = new Map<string, Promise<number | undefined>>();
  return (kind, name) => {
    const answer = answers.get(`${kind} ${name}`) ?? lookUpId(host, kind, name);
    answers.set(`${kind} ${name}`, answer);
    return answer;
  };
}

async function lookUpId(host: Host, kind: AccountKind, name: string): Promise<number | undefined> {
  if (/^\d+$/.test(name)) return Number(name);
  if (kind === 'owner') {
    const { user, uid } = await host.identity();
    if (name === user) return uid;
    const { rc, stdout } = await host.run(['id', '-u', '--', name], READ_ONLY);
    return rc === 0 ? Number(stdout) : undefined;
  }
  const listed = await tryTool(host, ['getent', 'group', '--', name], READ_ONLY);
  const table = listed?.stdout ?? decodeText((await host.readFile('/etc/group')) ?? Buffer.alloc(0));
  const entries = table.split('\n').map((line) => line.split(':'));
  const id = (listed ? entries[0] : entries.find(([entry]) => entry === name))?.[2];
  return id === undefined ? undefined : Number(id);
}

export function unknownAccount(kind: AccountKind, name: string): string {
  return kind === 'owner'
    ? `chown failed: failed to look up user ${name}`
    : `chgrp failed: failed to look up group ${name}`;
}

/** For check mode, where an account may be missing only because an earlier task did not really create it. */
function notYetCreated(kind: AccountKind, name: string): string {
  const [noun, id] = kind === 'owner' ? ['user', 'uid'] : ['group', 'gid'];
  const which = /^\d+$/.test(name) ? `with ${id} ${name}` : name;
  return `failed to look up ${noun} ${which}. Create ${noun} up to this point in real play`;
}

/** A warning for each of a task's owner and group that the host does not know, by name or by id. */
export async function missingAccounts(host: Host, wanted: Partial<Record<AccountKind, string>>): Promise<string[]> {
  const warnings = ACCOUNT_KINDS.map(async (kind) => {
    const name = wanted[kind];
    if (name === undefined) return [];
    const result = await tryTool(host, ['getent', kind === 'owner' ? 'passwd' : 'group', '--', name], READ_ONLY);
    return result === undefined || result.rc === 0 ? [] : [notYetCreated(kind, name)];
  });
  return (await Promise.all(warnings)).flat();
}
