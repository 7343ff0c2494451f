import { createHash } from 'node:crypto';
import { chmodSync, mkdirSync, mkdtempSync, readdirSync, rmSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, test } from 'vitest';
import type { Host } from '../../src/connection/host.ts';
import { findProgram, LocalShell } from './support.ts';

let folder: string;
let shell: LocalShell;
let host: Host;

beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), 'understudy-test-'));
  // A tool that succeeds and still complains, as every one does when LD_PRELOAD names a missing library.
  mkdirSync(join(folder, 'bin'));
  const noisy = `#!/bin/sh\necho noise >&2\nexec ${findProgram('mkdir')} "$@"\n`;
  writeFileSync(join(folder, 'bin/mkdir'), noisy, { mode: 0o755 });
  shell = new LocalShell(folder, '/bin/sh', `${folder}/bin:${process.env.PATH}`);
  ({ host } = shell.lease());
});
afterEach(async () => {
  await shell.close();
  rmSync(folder, { recursive: true });
});

test("what a file request leaves on stderr is no program's output", async () => {
  const complain = (text) => host.run(['sh', '-c', `echo ${text} >&2`]);
  const [, behind] = await Promise.all([host.makeDirectory('a'), complain('behind')]);
  await host.makeDirectory('b');
  expect([behind.stderr, (await complain('later')).stderr]).toEqual(['behind\n', 'later\n']);
});

test('each refusal in one round trip has its own reason', async () => {
  const paths = ['a', 'a', 'b', 'missing/c', 'bin/mkdir/d', 'e'];
  const outcomes = await Promise.allSettled(paths.map((path) => host.makeDirectory(path)));
  expect(outcomes.map(({ reason }) => reason?.code)).toEqual([
    undefined,
    'EEXIST',
    undefined,
    'ENOENT',
    'ENOTDIR',
    undefined,
  ]);
});

test('replies that leave together keep text that printf would read as its own', async () => {
  const names = ['-first', 'plain', '100%s', 'back\\0slash', '7 digits'];
  mkdirSync(join(folder, 'odd'));
  for (const name of names) {
    writeFileSync(join(folder, name), name);
    symlinkSync(name, join(folder, 'odd', name));
  }
  // Two checksums take turns, so that each file's content is sent and no tool digests them together.
  const algorithms = ['sha1', 'md5', 'sha256', 'sha1', 'md5'];
  const [matches, links, ...files] = await Promise.all([
    host.glob('-*'),
    host.list('odd'),
    ...names.map((name, at) => host.stat(name, { checksum: algorithms[at] })),
  ]);
  expect(matches).toEqual(['-first']);
  expect(links.map(({ linkTarget }) => linkTarget).sort()).toEqual(names.toSorted());
  expect(files.map(({ checksum }) => checksum)).toEqual(
    names.map((name, at) => createHash(algorithms[at]).update(name).digest('hex')),
  );
});

test('missing parents get the same mode, but not inside a setgid folder', async () => {
  const options = { mode: 0o710, mayMakeParents: true };
  await host.makeDirectory('a/b/c', options);
  expect(['a', 'a/b', 'a/b/c'].map((path) => statSync(join(folder, path)).mode & 0o7777)).toEqual([
    0o710, 0o710, 0o710,
  ]);
  chmodSync(join(folder, 'a'), 0o2755);
  await expect(host.makeDirectory('a/x/y/z', options)).rejects.toMatchObject({ code: 'ENOENT' });
  expect(readdirSync(join(folder, 'a'))).toEqual(['b']);
});
