import { createHash, randomBytes } from 'node:crypto';
import * as fs from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir, userInfo } from 'node:os';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { afterAll, afterEach, beforeEach, describe, expect, onTestFailed, test } from 'vitest';
import type { Lease, LeaseOptions } from '../../src/connection/api.ts';
import { createConnections } from '../../src/connection/connections.ts';
import type { Host } from '../../src/connection/host.ts';
import { HostError, unlessRefused } from '../../src/connection/host-error.ts';
import { encodeText } from '../../src/values/text.ts';
import { findProgram, installBusyBox, LocalShell, SETTINGS } from './support.ts';

interface Subject {
  lease(options?: Partial<LeaseOptions>): Lease;
  close(): Promise<void>;
}

const top = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), 'understudy-test-')));
afterAll(() => fs.rmSync(top, { recursive: true }));

function local(directory: string): Subject {
  const environment = { PATH: process.env.PATH, HOME: directory };
  const connections = createConnections({ environment, debug: () => {}, warn: () => {} });
  return {
    lease: (options) => connections.lease(SETTINGS, { environment: {}, localDirectory: directory, ...options }),
    close: () => connections.close(),
  };
}

const [bash, busybox] = [findProgram('bash'), findProgram('busybox')];
const applets = busybox && installBusyBox(busybox, join(top, 'busybox'));
if (!busybox) console.warn('BusyBox is not installed, so the tests of hosts that have it are skipped.');

const gnu = process.platform === 'linux';
/** `allSignals`: whether it tells death by SIGINT or SIGPIPE from an exit code. */
const SUBJECTS = [
  { name: 'the local host', open: local, present: true, allSignals: true },
  { name: 'sh', open: (at: string) => new LocalShell(at), present: true, allSignals: gnu },
  { name: 'bash', open: (at: string) => new LocalShell(at, bash), present: Boolean(bash), allSignals: false },
  {
    name: 'BusyBox',
    open: (at: string) => new LocalShell(at, `${applets}/sh`, applets),
    present: Boolean(busybox),
    allSignals: false,
  },
];

const NAMES = [
  '-rf  it\'s "quoted" ',
  'two\nlines\n',
  '$(touch ran) `touch ran`; a|b',
  '* [a-z]? back\\slash %s é日本',
];
const EVERY_BYTE = Buffer.from(Array.from({ length: 256 }, (_, byte) => byte));
const sha1 = (content: string | Buffer): string => createHash('sha1').update(content).digest('hex');

for (const { name, open, present, allSignals } of SUBJECTS) {
  describe.skipIf(!present)(name, () => {
    let folder: string;
    let subject: Subject;
    let lease: Lease;
    let host: Host;
    const at = (path: string): string => join(folder, path);
    const shell = (script: string) => host.run(['/bin/sh', '-c', script], { isolated: true });

    beforeEach(() => {
      folder = fs.mkdtempSync(join(top, 'host-'));
      subject = open(folder);
      lease = subject.lease({ environment: { GIVEN: 'by the task' } });
      host = lease.host;
    });
    afterEach(async () => {
      await lease.release();
      await subject.close();
    });

    test.each([false, true])(
      'runs a program with its own folder, environment, umask and input (isolated: %s)',
      async (isolated) => {
        fs.mkdirSync(at('-in'));
        const script = 'pwd; umask; echo "$GIVEN, $MORE, ${LC_ALL-unset}"; cat; printf err >&2; exit 3';
        const options = { cwd: '-in', umask: 0o27, environment: { MORE: "it's\n$x" }, stdin: EVERY_BYTE, isolated };
        const { rc, stdout, stderr } = await host.run(['sh', '-c', script], options);
        expect([rc, stderr]).toEqual([3, 'err']);
        expect(encodeText(stdout)).toEqual(
          Buffer.concat([Buffer.from(`${at('-in')}\n0027\nby the task, it's\n$x, unset\n`), EVERY_BYTE]),
        );
        const after = await host.run(['sh', '-c', 'pwd; echo "${MORE-unset}"; cat'], { isolated });
        expect(after.stdout).toBe(`${folder}\nunset\n`);
      },
    );

    test('takes `untamed` for `isolated`', async () => {
      expect((await host.run(['/bin/sh', '-c', 'kill -TERM $$'], { untamed: true })).rc).toBe(-15);
    });

    test.each([false, true])('says why a program cannot start (isolated: %s)', async (isolated) => {
      fs.writeFileSync(at('plain'), '');
      await expect(host.run(['no-such-program'], { isolated })).rejects.toMatchObject({
        code: 'ENOENT',
        path: 'no-such-program',
      });
      await expect(host.run(['./plain'], { isolated })).rejects.toMatchObject({ code: 'EACCES' });
      await expect(host.run(['true'], { cwd: 'gone', isolated })).rejects.toMatchObject({
        code: 'ENOENT',
        path: 'gone',
      });
      await expect(host.run(['true'], { cwd: 'plain', isolated })).rejects.toMatchObject({ code: 'ENOTDIR' });
      expect((await host.run(['sh', '-c', 'exit 127'], { isolated })).rc).toBe(127);
    });

    test('tells a signal from an exit code', async () => {
      const signals = { HUP: -1, KILL: -9, TERM: -15, INT: allSignals ? -2 : 130, PIPE: allSignals ? -13 : 141 };
      for (const [signal, rc] of Object.entries(signals)) {
        expect(await shell(`echo before; kill -${signal} $$; echo after`)).toEqual({
          rc,
          stdout: 'before\n',
          stderr: '',
        });
      }
      for (const rc of [130, 141, 143, 255]) expect((await shell(`exit ${rc}`)).rc).toBe(rc);
    });

    test('never loses the exit code of a command that ends at once', async () => {
      const leases = Array.from({ length: 4 }, () => subject.lease());
      const runs = leases.flatMap((each) =>
        Array.from({ length: 15 }, () => each.host.run(['sh', '-c', 'exit 3'], { isolated: true })),
      );
      expect(new Set((await Promise.all(runs)).map(({ rc }) => rc))).toEqual(new Set([3]));
    });

    test('gives a command real pipes, and no other descriptor', async () => {
      const result = await shell(
        'echo a; echo b >/dev/stdout; echo c >/dev/stderr; for n in 3 4 5 6 7; do (: >&$n) 2>/dev/null && echo $n; done',
      );
      expect([result.stdout, result.stderr]).toEqual(['a\nb\n', 'c\n']);
    });

    test('a child that is left behind neither holds up its command nor writes into the next', async () => {
      const first = shell(
        'trap "" PIPE; (until [ -e go ]; do sleep 0.1; done; echo late; echo late >&2; : >wrote) & echo early',
      );
      const second = shell(': >go; until [ -e wrote ]; do sleep 0.1; done; echo mine');
      expect(await first).toEqual({ rc: 0, stdout: 'early\n', stderr: '' });
      expect(await second).toEqual({ rc: 0, stdout: 'mine\n', stderr: '' });
    });

    test('aborting ends the command, and what waits behind it never starts', async () => {
      const controller = new AbortController();
      const other = subject.lease({ signal: controller.signal });
      const scratch = await other.host.scratch();
      let pid = 0;
      const onOutput = (chunk: Buffer): void => {
        pid = Number(chunk);
        controller.abort(new Error('enough'));
      };
      const calls = [other.host.run(['sh', '-c', 'echo $$; exec sleep 60'], { onOutput }), other.host.touch('later')];
      await Promise.all(calls.map((call) => expect(call).rejects.toThrow('enough')));
      await other.release();
      await expect
        .poll(async () => (await host.run(['sh', '-c', `kill -0 ${pid}`])).rc, { timeout: 10_000 })
        .not.toBe(0);
      expect([fs.existsSync(at('later')), fs.existsSync(scratch)]).toEqual([false, false]);
    });

    test('refuses endless output, and serves the next call', async () => {
      await expect(host.run(['cat', '/dev/zero'], { isolated: true })).rejects.toMatchObject({ code: 'limit' });
      expect((await host.run(['echo', 'next'])).stdout).toBe('next\n');
    });

    test('ends a command of endless output even if the connection is closed next', async () => {
      await expect(shell('echo $$ >pid; exec cat /dev/zero')).rejects.toMatchObject({ code: 'limit' });
      await lease.release();
      await subject.close();
      const pid = Number(fs.readFileSync(at('pid'), 'utf8'));
      onTestFailed(() => process.kill(pid));
      await expect.poll(() => fs.existsSync(`/proc/${pid}/fd/1`)).toBe(false);
    });

    test('knows its user, and finds programs and homes', async () => {
      const { uid, gid, username, homedir } = userInfo();
      const environment = { GIVEN: 'by the task', HOME: folder };
      expect(await host.identity()).toMatchObject({
        uid,
        gid,
        user: username,
        cwd: folder,
        umask: process.umask(),
        environment,
      });
      expect(await host.which('sh')).toMatch(/^\/.*\/sh$/);
      expect(await host.which('no-such-program')).toBeUndefined();
      expect(await host.expandPath('~/$GIVEN/${GIVEN}/$UNSET')).toBe(`${folder}/by the task/by the task/$UNSET`);
      expect(await host.expandPath(`~${username}/x`)).toBe(join(homedir, 'x'));
      expect(await host.expandPath('~no-such-user/x')).toBe('~no-such-user/x');
    });

    test.each(NAMES)('treats the name %j as data', async (file) => {
      await host.writeFile(file, `-${file}`, { mode: 0o640 });
      await host.link('symbolic', file, 'link');
      const [info, content, link] = await Promise.all([
        host.stat(file, { checksum: 'sha1' }),
        host.readFile(file),
        host.stat('link'),
      ]);
      expect(info).toMatchObject({
        path: file,
        type: 'file',
        mode: 0o640,
        checksum: sha1(`-${file}`),
        executable: false,
      });
      expect([String(content), link?.linkTarget]).toEqual([`-${file}`, file]);
      expect(await host.realPath('link')).toBe(at(file));
      expect((await host.list(folder)).map(({ path }) => path).sort()).toEqual([at(file), at('link')].sort());
      await host.remove(file);
      expect(fs.readdirSync(folder)).toEqual(['link']);
    });

    test.each([0, 1, 256, 5000, 70_000, 3_000_000])('carries %i bytes of every value, by every means', async (size) => {
      const bytes = Buffer.concat([EVERY_BYTE, randomBytes(size)]).subarray(0, size);
      const stream = (): Readable => Readable.from([bytes.subarray(0, 100), bytes.subarray(100)]);
      for (const content of [bytes, { open: stream, size }, { open: stream }, { hostPath: 'file' }]) {
        const [, info, read] = await Promise.all([
          host.writeFile('file', content),
          host.stat('file', { checksum: 'sha1' }),
          host.readFile('file'),
        ]);
        expect([info?.size, info?.checksum, read && sha1(read)]).toEqual([size, sha1(bytes), sha1(bytes)]);
      }
      expect(sha1(Buffer.concat(await host.readStream('file').toArray()))).toBe(sha1(bytes));
      expect(fs.readdirSync(folder)).toEqual(['file']);
    });

    test('a write that fails leaves the old file, and nothing else', async () => {
      fs.writeFileSync(at('file'), 'old');
      fs.mkdirSync(at('folder'));
      async function* broken(): AsyncIterable<Buffer> {
        yield Buffer.from('touch ran\n'.repeat(20_000));
        throw new Error('the source broke');
      }
      await expect(host.writeFile('file', { open: () => Readable.from(broken()), size: 1e6 })).rejects.toThrow(
        'the source broke',
      );
      await expect(host.writeFile('file', { hostPath: 'gone' })).rejects.toMatchObject({ code: 'ENOENT' });
      await expect(host.writeFile('file', 'new', { owner: 'no-such-user' })).rejects.toThrow(/user/);
      await expect(host.writeFile('gone/file', 'new')).rejects.toMatchObject({ code: 'ENOENT' });
      await expect(host.writeFile('folder', 'new')).rejects.toMatchObject({ code: 'EISDIR' });
      await expect.poll(() => fs.readdirSync(folder).sort()).toEqual(['file', 'folder']);
      expect(fs.readFileSync(at('file'), 'utf8')).toBe('old');
    });

    test('describes what is there, and what is not', async () => {
      fs.writeFileSync(at('file'), 'text');
      fs.symlinkSync('file', at('link'));
      fs.symlinkSync('gone', at('dangling'));
      const { ino, dev, uid, gid, blocks, mtimeMs } = fs.statSync(at('file'));
      const info = await host.stat('link', { follow: true, checksum: 'md5' });
      expect(info).toMatchObject({
        type: 'file',
        inode: ino,
        device: dev,
        uid,
        gid,
        blocks,
        links: 1,
        owner: userInfo().username,
      });
      expect(info).toMatchObject({
        checksum: '1cb251ec0d568de6a929b520c4aed8d1',
        readable: true,
        linkTarget: undefined,
      });
      expect(Math.floor(info?.mtime ?? 0)).toBe(Math.floor(mtimeMs / 1000));
      expect(await host.stat('link', { checksum: 'md5' })).toMatchObject({ type: 'link', checksum: undefined });
      expect(await host.stat('/dev/null')).toMatchObject({ type: 'character' });
      for (const path of ['gone', 'file/below', 'dangling', '']) {
        expect([await host.stat(path, { follow: true }), await host.readFile(path)]).toEqual([undefined, undefined]);
      }
      await expect(host.readFile(folder)).rejects.toMatchObject({ code: 'EISDIR' });
      await expect(host.readStream('gone').toArray()).rejects.toMatchObject({ code: 'ENOENT' });
    });

    test.skipIf(userInfo().uid === 0)('does not take a closed folder for an empty one', async () => {
      fs.mkdirSync(at('closed'), 0);
      for (const call of [
        () => host.stat('closed/a/b'),
        () => host.readFile('closed/a'),
        () => host.list('closed'),
        () => host.remove('closed/a'),
      ]) {
        await expect(call()).rejects.toMatchObject({ code: 'EACCES' });
      }
      fs.rmdirSync(at('closed'));
    });

    test('lists and matches', async () => {
      fs.mkdirSync(at('a b/deep'), { recursive: true });
      for (const file of ['a b/one.txt', 'a b/.hidden.txt', 'a b/deep/two.txt']) fs.writeFileSync(at(file), file);
      fs.symlinkSync('a b', at('link'));
      fs.symlinkSync('gone', at('a b/dangling'));
      const paths = async (...args: Parameters<Host['list']>) =>
        (await host.list(...args)).map(({ path }) => path).sort();
      expect(await paths('link')).toEqual(['link/.hidden.txt', 'link/dangling', 'link/deep', 'link/one.txt']);
      expect(await paths('a b/', { depth: Infinity, follow: true })).toEqual(
        ['.hidden.txt', 'dangling', 'deep', 'deep/two.txt', 'one.txt'].map((each) => `a b/${each}`),
      );
      expect(await host.list('a b/deep', { checksum: 'sha1' })).toMatchObject([{ checksum: sha1('a b/deep/two.txt') }]);
      await expect(host.list('gone')).rejects.toMatchObject({ code: 'ENOENT' });
      expect(await host.glob('a b/*.txt')).toEqual(['a b/one.txt']);
      expect(await host.glob('a b/.*')).toEqual(['a b/.hidden.txt']);
      expect(await host.glob(at('[a]?b/*/t*'))).toEqual([at('a b/deep/two.txt')]);
      expect([await host.glob('none*'), await host.glob('none')]).toEqual([[], []]);
      expect(await host.realPath('link/deep/../gone/x')).toBe(at('a b/gone/x'));
    });

    test('lists names whose line ends could pass for other paths, and many names', async () => {
      const names = ['odd/a', 'odd/a\n/etc', 'odd/z\n', ...Array.from({ length: 250 }, (_, index) => `many/${index}`)];
      for (const name of names) fs.mkdirSync(at(name), { recursive: true });
      const lists = ['odd', 'odd/a\n', 'many'].map((folder) => host.list(folder, { depth: Infinity }));
      // A change waits for the listings before it.
      const [odd, inside, many] = await Promise.all([...lists, host.remove('many', { recursive: true })]);
      expect(odd.map(({ path }) => path).sort()).toEqual(['odd/a', 'odd/a\n', 'odd/a\n/etc', 'odd/z\n']);
      expect(inside).toMatchObject([{ path: 'odd/a\n/etc', type: 'directory' }]);
      expect(many.filter(({ type }) => type === 'directory')).toHaveLength(250);
    });

    test.each([[NAMES.slice(2)], [NAMES]])('describes many paths as it does each: %j', async (odd) => {
      const names = [...odd, ...Array.from({ length: 210 }, (_, index) => `file${index}`)];
      for (const file of names) fs.writeFileSync(at(file), file);
      for (const file of odd) fs.symlinkSync(file, at(`to ${file}`));
      fs.symlinkSync('gone', at('dangling'));
      const paths = [...names, ...odd.map((file) => `to ${file}`), 'dangling', 'gone', '.', 'file0/below'];
      for (const options of [{}, { follow: true, checksum: 'sha1' }]) {
        const timeless = (infos) => infos.map((info) => info && { ...info, atime: 0 });
        const each = await Promise.all(paths.map((path) => host.stat(path, options)));
        expect(timeless(await host.statAll(paths, options))).toEqual(timeless(each));
      }
    });

    test('gives many paths their attributes, and never what a link leads to', async () => {
      for (const file of [...NAMES, 'other']) fs.writeFileSync(at(file), '', { mode: 0o600 });
      fs.symlinkSync('other', at('link'));
      await host.setAttributesOfAll(NAMES, { group: userInfo().gid, mode: 0o640 });
      await unlessRefused(host.setAttributesOfAll(['link'], { mode: 0o666 }));
      const modes = [...NAMES, 'other'].map((file) => fs.statSync(at(file)).mode & 0o777);
      expect(modes).toEqual([...NAMES.map(() => 0o640), 0o600]);
    });

    test.skipIf(open === local)('reads many files, and refuses those whose size is not their length', async () => {
      const contents = [EVERY_BYTE, Buffer.alloc(0), Buffer.from('12\n'), EVERY_BYTE];
      for (const [index, file] of NAMES.entries()) fs.writeFileSync(at(file), contents[index]);
      expect(await host.readFiles(NAMES)).toEqual(contents);
      await expect(host.readFiles([...NAMES, '/proc/version'])).rejects.toBeInstanceOf(HostError);
    });

    test('copies a tree whole or not at all', async () => {
      fs.mkdirSync(at('from/closed'), { recursive: true });
      fs.writeFileSync(at('from/closed/file'), 'text');
      fs.utimesSync(at('from/closed/file'), 1e9, 1e9);
      fs.symlinkSync('gone', at('from/dangling'));
      fs.chmodSync(at('from/closed'), 0o550);
      await expect(host.copyTree('from', 'to', { follow: true })).rejects.toBeInstanceOf(HostError);
      await expect(host.copyTree('from/closed', 'from')).rejects.toMatchObject({ code: 'EEXIST' });
      await shell('mkfifo from/pipe');
      await expect(host.copyTree('from', 'to')).rejects.toBeInstanceOf(HostError);
      fs.rmSync(at('from/pipe'));
      expect(fs.readdirSync(folder)).toEqual(['from']);
      const isCopied = await unlessRefused(host.copyTree('from', 'to').then(() => true));
      expect(isCopied ?? false).toBe(gnu && name !== 'BusyBox');
      if (isCopied) {
        expect(await host.statAll(['to/closed', 'to/closed/file', 'to/dangling'])).toMatchObject([
          { mode: 0o550 },
          { size: 4, mtime: 1e9 },
          { linkTarget: 'gone' },
        ]);
      }
      await shell('chmod -R u+w .');
    });

    test('makes, changes and removes', async () => {
      await host.makeDirectory('a/b', { parents: true, mode: 0o2770 });
      await host.setAttributes('a/b', { mode: 0o750, owner: userInfo().username, group: userInfo().gid });
      await host.touch('a/b/file');
      await host.setAttributes('a/b/file', { mode: 0o4711, atime: 1e9, mtime: 1.5e9 });
      await host.copyFile('a/b/file', 'copy');
      await host.rename('copy', 'moved');
      await host.link('hard', 'moved', 'hard');
      expect(await host.stat('a/b')).toMatchObject({ type: 'directory', mode: 0o750 });
      expect(await host.stat('hard')).toMatchObject({ mode: 0o4711, mtime: 1.5e9, links: 2 });
      await expect(host.makeDirectory('a')).rejects.toMatchObject({ code: 'EEXIST' });
      await expect(host.link('symbolic', 'x', 'a')).rejects.toMatchObject({ code: 'EEXIST' });
      await expect(host.remove('a')).rejects.toMatchObject({ code: 'ENOTEMPTY' });
      await Promise.all([host.remove('a', { recursive: true }), host.remove('a'), host.remove('hard')]);
      expect(fs.readdirSync(folder)).toEqual(['moved']);
    });

    test('gives a new folder its owners, and keeps it if they are refused', async () => {
      await host.makeDirectory('own', { owners: { group: userInfo().gid } });
      await expect(host.makeDirectory('stray', { owners: { owner: 'no-such-user' } })).rejects.toThrow('stray');
      expect(fs.readdirSync(folder)).toEqual(['own', 'stray']);
    });

    test('writes a file with its time of modification', async () => {
      await host.writeFile('dated', 'text', { modified: 1.5e9 });
      expect(fs.statSync(at('dated')).mtimeMs).toBe(1.5e12);
    });

    test('keeps temporary files private, and removes the scratch folder', async () => {
      const file = await host.makeTemporary('file', { directory: '.', prefix: 'a ', suffix: '.b' });
      const scratch = await host.scratch();
      expect(file).toMatch(/^\/.*\/a \w+\.b$/);
      expect([fs.statSync(file).mode & 0o777, fs.statSync(scratch).mode & 0o777]).toEqual([0o600, 0o700]);
      await host.writeFile(`${scratch}/x`, 'x');
      await lease.release();
      expect(fs.existsSync(scratch)).toBe(false);
    });

    test("a task's own HOME is not made for the scratch folder", async () => {
      const other = subject.lease({ environment: { HOME: join(folder, 'elsewhere') } });
      await other.host.scratch();
      await other.release();
      expect(fs.existsSync(join(folder, 'elsewhere'))).toBe(false);
    });

    test('edits that take turns lose nothing', async () => {
      const edit = async (line: string): Promise<void> => {
        const own = subject.lease();
        await own.host.takeTurn();
        await own.host.writeFile('shared', `${(await own.host.readFile('shared')) ?? ''}${line}`);
        await own.release();
      };
      await Promise.all([...'abcde'].map(edit));
      expect(fs.readFileSync(at('shared'), 'utf8')).toBe('abcde');
    });

    test('opens a TCP stream', async () => {
      const server = createServer((socket) => socket.end('hello')).listen(0, '127.0.0.1');
      await new Promise((resolve) => server.once('listening', resolve));
      const { port } = server.address() as { port: number };
      expect(String(await (await host.connect('127.0.0.1', port)).toArray())).toBe('hello');
      await new Promise((resolve) => server.close(resolve));
      await expect(host.connect('127.0.0.1', port)).rejects.toMatchObject({ code: 'ECONNREFUSED' });
    });
  });
}
