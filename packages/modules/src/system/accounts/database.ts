import { type Host, unlessRefused } from '@understudy/core';
import { linesOf, READ_ONLY, readText, tryTool } from '../../shared/commands.ts';

export interface User {
  readonly name: string;
  /** `x` where the shadow file has the password. */
  readonly password: string;
  readonly uid: number;
  readonly gid: number;
  readonly comment: string;
  readonly home: string;
  readonly shell: string;
}

export interface Group {
  readonly name: string;
  readonly gid: number;
  readonly members: readonly string[];
}

/** Times are in days, and -1 stands for none. */
export interface Shadow {
  readonly password: string;
  readonly min: number;
  readonly max: number;
  readonly warn: number;
  readonly inactive: number;
  readonly expires: number;
}

type Database = 'passwd' | 'group' | 'shadow';

async function rowsInFile(host: Host, database: Database): Promise<string[][]> {
  return linesOf((await unlessRefused(readText(host, `/etc/${database}`))) ?? '').map((line) => line.split(':'));
}

/** Through the name service, where the host has `getent`. As there, digits stand for an id. */
async function rows(host: Host, database: Database, key?: string): Promise<string[][]> {
  // The getent of musl systems knows neither `--` nor, in older releases, the shadow file.
  const asks = !key?.startsWith('-');
  const result = asks
    ? await tryTool(host, ['getent', database, ...(key === undefined ? [] : [key])], READ_ONLY)
    : undefined;
  if (result !== undefined && result.rc !== 1) return linesOf(result.stdout).map((line) => line.split(':'));
  const all = await rowsInFile(host, database);
  return all.filter(([name, , id]) => key === undefined || name === key || (database !== 'shadow' && id === key));
}

/** By name only. With `local`, the name service is passed over. */
async function named(host: Host, database: Database, name: string, local: boolean): Promise<string[] | undefined> {
  if (!local && !/^\d*$/.test(name)) return (await rows(host, database, name))[0];
  return (await rowsInFile(host, database)).find(([first]) => first === name);
}

function toGroup([name = '', , gid, members = '']: readonly string[]): Group {
  return { name, gid: Number(gid), members: members.split(',').filter(Boolean) };
}

export async function findUser(host: Host, name: string, local = false): Promise<User | undefined> {
  const row = await named(host, 'passwd', name, local);
  if (row === undefined) return undefined;
  const [own = '', password = '', uid, gid, comment = '', home = '', shell = ''] = row;
  return { name: own, password, uid: Number(uid), gid: Number(gid), comment, home, shell };
}

/** Most homes are where one would guess, and a stat there beside the look-up saves a round trip. */
export function likelyHome(name: string): string {
  return name === 'root' ? '/root' : `/home/${name}`;
}

/** Undefined also for a user who may not read the shadow file. */
export async function findShadow(host: Host, name: string): Promise<Shadow | undefined> {
  const row = await named(host, 'shadow', name, false);
  if (row === undefined) return undefined;
  const days = (at: number): number => Number(row[at] || -1);
  return { password: row[1] ?? '', min: days(3), max: days(4), warn: days(5), inactive: days(6), expires: days(7) };
}

export async function findGroup(host: Host, name: string, local = false): Promise<Group | undefined> {
  const row = await named(host, 'group', name, local);
  return row && toGroup(row);
}

/** By name or by id. */
export async function resolveGroup(host: Host, key: string): Promise<Group | undefined> {
  const [row] = await rows(host, 'group', key);
  return row && toGroup(row);
}

export async function allGroups(host: Host): Promise<Group[]> {
  return (await rows(host, 'group')).map(toGroup);
}
