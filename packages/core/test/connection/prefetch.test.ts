import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import type { Host } from '../../src/connection/host.ts';
import { Prefetch } from '../../src/connection/shell/prefetch.ts';
import { Shell } from '../../src/connection/shell/shell.ts';
import { LocalShell } from './support.ts';

const ITEMS = ['one', 'two', 'three', 'four', 'five'];
let folder: string;
let shell: LocalShell;
let now: number;

beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), 'understudy-test-'));
  shell = new LocalShell(folder);
  now = 0;
  vi.spyOn(performance, 'now').mockImplementation(() => now);
});
afterEach(async () => {
  vi.restoreAllMocks();
  await shell.close();
  rmSync(folder, { recursive: true });
});

const write = (name: string, text: string): void => writeFileSync(join(folder, name), text);
const read = async (host: Host, name: string): Promise<string | undefined> => (await host.readFile(name))?.toString();

async function loop<T>(step: (host: Host, item: string) => Promise<T>): Promise<T[]> {
  const prefetch = new Prefetch(ITEMS.map((item) => new Map([[null, item]])));
  const results: T[] = [];
  for (const [index, item] of ITEMS.entries()) {
    prefetch.beginItem(index);
    const lease = shell.lease({ prefetch });
    results.push(await step(lease.host, item));
    await lease.release();
  }
  return results;
}

test('items that read the same path get a read each, in one round trip', async () => {
  write('same', 'text');
  const send = vi.spyOn(Shell.prototype, 'send');
  const trips = await loop(async (host) => {
    expect(await read(host, 'same')).toBe('text');
    return shell.roundTrips;
  });
  expect(send.mock.calls.filter(([{ script }]) => script.includes('_u_read'))).toHaveLength(ITEMS.length);
  expect(new Set(trips.slice(1)).size).toBe(1);
});

test.each([false, true])(
  'paths that one stat describes together get the answers that each would alone (follow: %s)',
  async (follow) => {
    write('one', 'a');
    write('two', 'two bytes more');
    symlinkSync('nowhere', join(folder, 'four'));
    symlinkSync('two', join(folder, 'five'));
    const describe = async (host: Host, item: string) => {
      const info = await host.stat(item, { follow, checksum: 'sha1' });
      return info && { ...info, atime: 0 };
    };
    const lease = shell.lease({});
    const alone = await Promise.all(ITEMS.map((item) => describe(lease.host, item)));
    await lease.release();
    expect(await loop(describe)).toEqual(alone);
  },
);

test('an item that asks again gets a new answer, and so do the items after it', async () => {
  const seen = await loop(async (host, item) => {
    if (item !== 'two') return read(host, item);
    await read(host, item);
    for (const each of ITEMS) write(each, 'new');
    return read(host, item);
  });
  expect(seen).toEqual([undefined, 'new', 'new', 'new', 'new']);
});

test('an answer does not outlive a delay', async () => {
  const seen = await loop(async (host, item) => {
    if (item === 'three') {
      write(item, 'new');
      now += 1000;
    }
    return read(host, item);
  });
  expect(seen[2]).toBe('new');
});

test('a pipe is opened only in its own turn', async () => {
  execFileSync('mkfifo', [join(folder, 'four')]);
  const seen = await loop(async (host, item) => {
    // Had the shell opened it early, it would wait there for a writer, and never start this one.
    if (item === 'four') await host.run(['sh', '-c', 'echo piped >four 2>&1 &'], { isolated: true, readOnly: true });
    return read(host, item);
  });
  expect(seen[3]).toBe('piped\n');
});
