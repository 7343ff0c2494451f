import { ModuleFailure } from '@understudy/core';
import type { Group, Shadow, User } from '../accounts/database.ts';
import type { UserParams } from './parameters.ts';

/** What the host has, of all that the task names. */
export interface Observed {
  readonly user: User | undefined;
  readonly shadow: Shadow | undefined;
  /** The task's `group`, or else the group that has the user's name. */
  readonly primary: Group | undefined;
  /** The task's `groups`, by their names. */
  readonly groups: readonly string[] | undefined;
  /** The groups that list the user as a member. */
  readonly memberOf: readonly string[];
}

/** What must be set. Whatever is right already is undefined, or empty. */
export interface Changes {
  readonly uid: number | undefined;
  readonly group: Group | undefined;
  readonly join: readonly string[];
  readonly leave: readonly string[];
  readonly comment: string | undefined;
  readonly home: string | undefined;
  readonly shell: string | undefined;
  /** In days since 1970, or -1 for never. */
  readonly expires: number | undefined;
  readonly inactive: number | undefined;
  /** With its lock, if it is to have one. */
  readonly password: string | undefined;
  readonly lock: boolean | undefined;
}

export const SECONDS_A_DAY = 86_400;

/** The wanted value, unless the host has it already. */
export function unlessSame<T>(wanted: T | undefined, current: T | undefined): T | undefined {
  return wanted === current ? undefined : wanted;
}

export function changesFor(params: UserParams, { user, shadow, primary, groups, memberOf }: Observed): Changes {
  const expires = params.expires === undefined ? undefined : Math.max(-1, Math.floor(params.expires / SECONDS_A_DAY));
  return {
    uid: unlessSame(params.uid, user?.uid),
    group: params.group !== undefined && primary?.gid !== user?.gid ? primary : undefined,
    join: groups?.filter((name) => !memberOf.includes(name)) ?? [],
    leave: groups === undefined || params.append ? [] : memberOf.filter((name) => !groups.includes(name)),
    comment: unlessSame(params.comment, user?.comment),
    home: unlessSame(params.home, user?.home),
    shell: unlessSame(params.shell, user?.shell),
    expires: unlessSame(expires, shadow?.expires),
    inactive: unlessSame(params.password_expire_account_disable, shadow?.inactive),
    ...passwordChanges(params, user && (user.password.length > 1 ? user.password : (shadow?.password ?? ''))),
  };
}

function passwordChanges(params: UserParams, current: string | undefined): Pick<Changes, 'password' | 'lock'> {
  const { password, password_lock: lock } = params;
  const unlocked = (hash: string): string => hash.replace(/^!+/, '');
  const differs = (hash: string): boolean =>
    current === undefined || (params.update_password === 'always' && unlocked(hash) !== unlocked(current));
  if (password === undefined || !differs(password))
    return { password: undefined, lock: current === undefined ? undefined : unlessSame(lock, current.startsWith('!')) };
  // To chpasswd, what follows a line break would be the password of another account.
  if (/[:\n]/.test(password))
    throw new ModuleFailure('The password holds a colon or a line break, which no hash does', { name: params.name });
  return { password: lock ? `!${password}` : password, lock: undefined };
}

const HASH_LENGTHS: Readonly<Record<string, number>> = { 1: 22, 5: 43, 6: 86 };

/** Whether the text could be a hash, or is one of the usual marks of an account without a password. */
export function looksHashed(password: string): boolean {
  if (['', '*', '!', '*'.repeat(13)].includes(password)) return true;
  const fields = password.split('$');
  const [scheme = '', hash = ''] = [fields[1], fields.at(-1)];
  if (fields.length < 3 || /[:*!]/.test(password) || /[^a-zA-Z0-9./=]/.test(hash)) return false;
  return hash.length === (HASH_LENGTHS[scheme] ?? hash.length);
}
