import { decodeText, type Host } from '@understudy/core';
import { LOOK, tryTool } from '../../shared/commands.ts';

export type AccountKind = 'owner' | 'group';

/** The id that a user's or group's name stands for on the host. Digits are an id already. */
export async function lookUpId(host: Host, kind: AccountKind, name: string): Promise<number | undefined> {
  if (/^\d+$/.test(name)) return Number(name);
  if (kind === 'owner') {
    const { rc, stdout } = await host.run(['id', '-u', '--', name], LOOK);
    return rc === 0 ? Number(stdout) : undefined;
  }
  const listed = await tryTool(host, ['getent', 'group', '--', name], LOOK);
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
