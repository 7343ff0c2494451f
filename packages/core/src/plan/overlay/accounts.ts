import type { Host } from '../../connection/host.ts';
import { HostError } from '../../connection/host-error.ts';
import { decodeText } from '../../values/text.ts';

export type Database = 'passwd' | 'group';

export interface Account {
  readonly name: string;
  readonly id: number;
  /** Of a user. */
  readonly home: string | undefined;
}

/** A user or a group by its name or id. `host` is the overlay's, whose `getent` knows the planned ones too. */
export async function findAccount(host: Host, database: Database, key: string | number): Promise<Account | undefined> {
  const rows = (await tableOf(host, database, String(key))).split('\n').map((line) => line.split(':'));
  const [name, , id, , , home] = rows.find((row) => row[typeof key === 'number' ? 2 : 0] === String(key)) ?? [];
  return name === undefined ? undefined : { name, id: Number(id), home };
}

async function tableOf(host: Host, database: Database, key: string): Promise<string> {
  try {
    return (await host.run(['getent', database, key], { readOnly: true })).stdout;
  } catch (error) {
    if (!(error instanceof HostError)) throw error;
    return decodeText((await host.readFile(`/etc/${database}`)) ?? Buffer.alloc(0));
  }
}
