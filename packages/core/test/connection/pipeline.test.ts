import { execFileSync } from 'node:child_process';
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { Pipeline } from '../../src/connection/pipeline/pipeline.ts';
import { LocalShell } from './support.ts';

const ITEMS = ['one', 'two', 'three', 'four', 'five'];
let folder: string;
let shell: LocalShell;

beforeEach(async () => {
  folder = mkdtempSync(join(tmpdir(), 'understudy-test-'));
  shell = new LocalShell(folder);
  await inTurn([(host) => host.identity()]);
});
afterEach(async () => {
  await shell.close();
  rmSync(folder, { recursive: true });
});

const write = (name, text) => writeFileSync(join(folder, name), text);
const read = async (host, name) => (await host.readFile(name))?.toString();
const command = (text) => async (host) => (await host.run(['sh', '-c', text], { isolated: true, isLast: true })).stdout;
const reasonOf = (error) => error.code ?? error.message;

async function inTurn(steps) {
  const results = [];
  for (const step of steps) {
    const lease = shell.lease();
    results.push(await step(lease.host).catch(reasonOf));
    await lease.release();
  }
  return results;
}

/** As a loop does it: the items that are dropped start again, in a new pipeline. */
async function overlapped(steps, { pace = 'at once', signal = undefined } = {}) {
  const results = [];
  while (results.length < steps.length && !signal?.aborted) {
    const start = (step) => {
      const slot = pipeline.add();
      const result = step(slot.lease({ environment: {} }).host).catch(reasonOf);
      return { slot, result: result.finally(() => slot.end()) };
    };
    const startAgain = (count) => started.splice(-count, count, ...steps.slice(-count).map(start));
    const pipeline = shell.lease({ signal }).pipeline(pace, startAgain);
    const started = steps.slice(results.length).map(start);
    for (const { slot, result } of started) {
      if (!(await slot.stands)) break;
      results.push(await result);
    }
    await pipeline.close();
  }
  return results;
}

const createUnlessThere = (path) => async (host) => {
  if (await host.stat(path)) return 'ok';
  await host.writeFile(path, 'new', { isLast: true });
  return 'changed';
};

async function describePath(host, path) {
  const info = await host.stat(path, { checksum: 'sha1' });
  return info && [info.type, info.mode, info.checksum].join();
}

/** Writes a file as `copy` does, and gives its description. */
const copy = (path, text) => async (host) => {
  await host.stat(path);
  const writing = host.writeFile(path, Buffer.from(text), { isLast: true });
  return (await Promise.all([writing, describePath(host, path)]))[1];
};

/** Edits a file as `lineinfile` does, and gives what it saw. */
const edit =
  (path, change, mode = undefined) =>
  async (host) => {
    const [, info, bytes] = await Promise.all([
      host.stat('missing'),
      host.stat(path, { rough: true }),
      host.readFile(path),
    ]);
    const text = change(String(bytes ?? ''));
    if (text !== String(bytes)) {
      const options = { mode: mode ?? (info?.type === 'file' ? info.mode : undefined), isLast: true };
      await Promise.all([host.writeFile(path, Buffer.from(text), options), host.stat(path)]);
    }
    return info && [info.type, info.mode, info.size, info.owner, info.writable, String(bytes)].join();
  };

describe('items share their round trips', () => {
  test('when they only read', async () => {
    for (const item of ITEMS) write(item, item);
    shell.roundTrips = 0;
    expect(await overlapped(ITEMS.map((item) => (host) => read(host, item)))).toEqual(ITEMS);
    expect(shell.roundTrips).toBeLessThan(ITEMS.length - 1);
  });

  test('when each makes one change', async () => {
    const items = Array.from({ length: 30 }, (_, index) => `file${index}`);
    shell.roundTrips = 0;
    expect(await overlapped(items.map(createUnlessThere))).toEqual(items.map(() => 'changed'));
    expect(shell.roundTrips).toBeLessThan(items.length);
  });
});

describe('items that edit one file', () => {
  const pace = 'behind a change';
  const appending = ITEMS.map((item) => edit('file', (text) => `${text}${item}\n`));

  test('are answered from the write before them', async () => {
    write('file', '');
    const inodes = [];
    const noting = (step) => (host) =>
      Promise.all([step(host), host.stat('file', { rough: true }).then(({ inode }) => inodes.push(inode))]);
    await overlapped(appending.map(noting), { pace });
    expect(readFileSync(join(folder, 'file'), 'utf8')).toBe(ITEMS.map((item) => `${item}\n`).join(''));
    // A foreseen description has no inode.
    expect(inodes.filter(Number.isNaN)).toHaveLength(ITEMS.length - 1);
  });

  test('start again behind the first write, if they have all read the file before it', async () => {
    write('file', '');
    const pipelines = vi.spyOn(Pipeline.prototype, 'close');
    await overlapped(appending);
    expect(readFileSync(join(folder, 'file'), 'utf8')).toBe(ITEMS.map((item) => `${item}\n`).join(''));
    expect(pipelines).toHaveBeenCalledOnce();
    pipelines.mockRestore();
  });

  test('see a mode that the one before has given it', async () => {
    write('file', '');
    const results = await overlapped([edit('file', () => 'a', 0o600), ...appending], { pace });
    expect(results.slice(1).map((seen) => Number(seen.split(',')[1]))).toEqual(ITEMS.map(() => 0o600));
  });

  test('do not see a write that has failed, even of the same size', async () => {
    write('file', 'old');
    const failing = async (host) => {
      await Promise.all([host.stat('missing'), host.stat('file', { rough: true }), host.readFile('file')]);
      await host.writeFile('file', Buffer.from('new'), { owner: 'no such user', isLast: true }).catch(() => {});
    };
    const [, seen] = await overlapped([failing, edit('file', (text) => text)], { pace });
    expect(seen).toMatch(/,old$/);
  });
});

test('an item sees what an earlier one did to its path under another name', async () => {
  mkdirSync(join(folder, 'real'));
  symlinkSync('real', join(folder, 'alias'));
  expect(await overlapped(['real/a', 'alias/a', 'alias/b'].map(createUnlessThere))).toEqual([
    'changed',
    'ok',
    'changed',
  ]);
});

test.each(['at once', 'behind a change', 'in turn'])(
  'any items get what they would in turn (%s)',
  async (pace) => {
    const KINDS = {
      look: (path) => (host) => describePath(host, path),
      create: createUnlessThere,
      replace: (path, text) => async (host) => {
        const before = await describePath(host, path);
        await host.writeFile(path, text, { isLast: true });
        return before;
      },
      copy,
      blind: (path, text) => (host) => host.writeFile(path, Buffer.from(text), { isLast: true }),
      append: (path, text) => async (host) => host.writeFile(path, `${await read(host, path)} ${text}`),
      edit: (path, text) => edit(path, (old) => `${old} ${text}`),
      overwrite: (path, text) => edit(path, () => text),
      hide: (path, text) => edit(path, () => text, 0o600),
      keep: (path) => edit(path, (old) => old),
      folder: (path) => async (host) => {
        if (await host.stat(path)) return 'ok';
        await host.makeDirectory(path, { isLast: true }).catch(() => host.makeDirectory(path, { parents: true }));
        return 'changed';
      },
      described: (path) => async (host) => {
        if (await host.stat(path)) return 'ok';
        const making = host.makeDirectory(path, { mayMakeParents: true, isLast: true }).catch(reasonOf);
        const [made, info] = await Promise.all([making, host.stat(path)]);
        return [made, info?.links, info?.size];
      },
      remove: (path) => async (host) => (await host.stat(path)) && host.remove(path, { recursive: true, isLast: true }),
      twice: (path) => (host) => host.touch(path).then(() => host.setAttributes(path, { mode: 0o700 })),
      command: (path, text) => command(`cat ${path} 2>&1; echo ${text} >>${path}`),
      nothing: () => async () => 'skipped',
    };
    const item = fc.oneof(
      fc.tuple(fc.constantFrom(...Object.keys(KINDS)), fc.constantFrom('a', 'b', 'a/c', 'link', 'link/c')),
      fc.tuple(fc.constantFrom('edit', 'overwrite', 'keep', 'copy', 'blind'), fc.constant('a')),
      fc.tuple(fc.constant('described'), fc.constantFrom('a', 'b', 'd', 'a/c', 'a/d', 'a/c/e', 'link/c', 'a/')),
    );
    const runWith = async (run, items) => {
      rmSync(join(folder, 'work'), { recursive: true, force: true });
      mkdirSync(join(folder, 'work'));
      symlinkSync('a', join(folder, 'work/link'));
      const results = await run(items.map(([kind, path], index) => KINDS[kind](`work/${path}`, `text${index}`)));
      const state = execFileSync('sh', ['-c', 'find work -printf "%p %y %m\\n" | sort; grep -r "" work | sort'], {
        cwd: folder,
      });
      return { results, state: String(state) };
    };
    await fc.assert(
      fc.asyncProperty(fc.array(item, { minLength: 2, maxLength: 10 }), async (items) => {
        expect(await runWith((steps) => overlapped(steps, { pace }), items)).toEqual(await runWith(inTurn, items));
      }),
      { numRuns: Number(process.env.FUZZ_SECONDS ?? 4) * 10, seed: Number(process.env.FUZZ_SEED ?? 1) },
    );
  },
  600_000,
);

test('a new folder is described before a later item makes one inside it', async () => {
  const make = (path) => async (host) => {
    await host.stat(path);
    const [, info] = await Promise.all([host.makeDirectory(path, { isLast: true }), host.stat(path)]);
    return [info.links, info.size];
  };
  const [beside, outer] = await overlapped(['beside', 'outer', 'outer/inner', 'outer/other'].map(make));
  expect(outer).toEqual(beside);
});

test('a pipe is opened only in its own turn', async () => {
  execFileSync('mkfifo', [join(folder, 'pipe')]);
  // Had the shell opened it early, it would wait there for a writer, and never start this one.
  const writer = async (host) => (await host.stat('pipe')) && command('echo piped >pipe 2>&1 &')(host);
  expect((await overlapped([writer, (host) => read(host, 'pipe')]))[1]).toBe('piped\n');
});

test('commands run once each and in order, however long they take', async () => {
  await overlapped(
    ['0', '0.4', '0', '0', '0.4', '0'].map((seconds, at) => command(`sleep ${seconds}; echo ${at} >>log`)),
  );
  expect(readFileSync(join(folder, 'log'), 'utf8')).toBe('0\n1\n2\n3\n4\n5\n');
});

test('a child that a queued command leaves behind holds up nothing, and reaches no later item', async () => {
  const steps = ['echo a', '(sleep 3; echo late) & echo b', 'echo c'].map(command);
  expect(await overlapped(steps)).toEqual(['a\n', 'b\n', 'c\n']);
});

test('an item after a change to the login gets a new shell', async () => {
  const [first, second] = await overlapped([
    (host) => host.run(['sh', '-c', 'echo >.profile; echo $PPID'], { isLast: true }),
    (host) => host.run(['sh', '-c', 'echo $PPID'], { isLast: true }),
  ]);
  expect(second.stdout).toMatch(/^\d+\n$/);
  expect(second.stdout).not.toBe(first.stdout);
});

test('nothing that is queued starts after Ctrl-C', async () => {
  const interrupt = new AbortController();
  const running = overlapped(['touch begun; sleep 5', 'touch second', 'touch third'].map(command), interrupt);
  await vi.waitUntil(() => existsSync(join(folder, 'begun')), { interval: 2, timeout: 5000 });
  interrupt.abort(new Error('Ctrl-C'));
  await running;
  await sleep(200);
  expect(readdirSync(folder)).toEqual(['begun']);
});

test('a queued command is never sent again after its shell has been lost', async () => {
  const dying = (host) => host.run(['sh', '-c', 'kill -KILL $PPID'], { isLast: true });
  const results = await overlapped([dying, async () => 'skipped', command('touch later')]);
  expect(results).toEqual(['unreachable', 'skipped', 'unreachable']);
  expect(readdirSync(folder)).toEqual([]);
});

test('items whose shell is lost before their files are described are unreachable', async () => {
  mkdirSync(join(folder, 'bin'));
  writeFileSync(join(folder, 'bin/mv'), '#!/bin/sh\nkill -KILL $PPID\n', { mode: 0o755 });
  await shell.close();
  shell = new LocalShell(folder, '/bin/sh', `${folder}/bin:${process.env.PATH}`);
  await inTurn([(host) => host.identity()]);
  const slowToEnd = (host) => copy('first', 'new')(host).finally(() => sleep(20));
  expect(await overlapped([slowToEnd, copy('second', 'new')])).toEqual(['unreachable', 'unreachable']);
});

test.each([false, true])(
  'paths that one stat describes get the answers that each would alone (follow: %s)',
  async (follow) => {
    write('one', 'a');
    write('two', 'two bytes more');
    write('three', 'x'.repeat(5000));
    symlinkSync('nowhere', join(folder, 'four'));
    symlinkSync('two', join(folder, 'five'));
    const steps = [...ITEMS, 'missing'].map((item) => async (host) => {
      const info = await host.stat(item, { follow, checksum: 'sha1' });
      return info && { ...info, atime: 0 };
    });
    expect(await overlapped(steps)).toEqual(await inTurn(steps));
  },
);
