import { type Host, ModuleFailure } from '@understudy/core';
import { PLAIN_LOCALE, READ_ONLY, runChecked } from '../../shared/commands.ts';

export const MANAGER = 'subscription-manager';

export async function requireRoot(host: Host): Promise<void> {
  if ((await host.identity()).uid !== 0)
    throw new ModuleFailure("Interacting with subscription-manager requires root permissions ('become: true')");
}

/** Makes a change, and gives what the tool printed. */
export async function manage(host: Host, ...args: string[]): Promise<string> {
  return (await runChecked(host, [MANAGER, ...args], { environment: PLAIN_LOCALE, isolated: true })).stdout;
}

/** The records of one of its listings, each of which begins with the field `first`. */
export async function listRecords(host: Host, args: readonly string[], first: string): Promise<Map<string, string>[]> {
  return readRecords((await runChecked(host, [MANAGER, ...args], READ_ONLY)).stdout, first);
}

export function readRecords(listing: string, first: string): Map<string, string>[] {
  const records: Map<string, string>[] = [];
  for (const [, name = '', value = ''] of listing.matchAll(/^(\w[\w ]*):[ \t]*(.*)$/gm)) {
    if (name === first) records.push(new Map());
    records.at(-1)?.set(name, value.trim());
  }
  return records;
}
