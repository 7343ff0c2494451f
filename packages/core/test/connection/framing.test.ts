import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { afterAll, describe, expect, test } from 'vitest';
import { Framing } from '../../src/connection/shell/framing.ts';
import { decodeText, encodeText } from '../../src/values/text.ts';
import { findProgram, installBusyBox, LocalShell } from './support.ts';

/** FUZZ_SECONDS makes each property run for that long; FUZZ_SEED picks other inputs. */
const seconds = Number(process.env.FUZZ_SECONDS ?? 0);
const seed = Number(process.env.FUZZ_SEED ?? 1);
const timeout = (seconds + 120) * 1000;

function runs(numRuns: number): fc.Parameters<unknown> {
  return seconds > 0 ? { seed, numRuns: 2 ** 40, interruptAfterTimeLimit: seconds * 1000 } : { seed, numRuns };
}

const MARKER = '=0123456789abcdef';

test('messages and data come apart, wherever the stream is cut', { timeout }, () => {
  const nearMiss = fc.nat(MARKER.length - 1).map((length) => MARKER.slice(0, length));
  const data = fc
    .array(fc.oneof(nearMiss, fc.constantFrom('\n', '\0', '\xff', '=', 'end 0\n', 'x')))
    .map((parts) => parts.join(''));
  const frames = fc.array(fc.tuple(data, fc.stringMatching(/^[ -~]*$/)));
  const property = fc.property(frames, fc.array(fc.integer({ min: 1, max: 40 }), { minLength: 1 }), (sent, sizes) => {
    const heard: [string, string][] = [];
    let pending = '';
    const framing = new Framing(MARKER, {
      data: (chunk) => {
        pending += chunk.toString('latin1');
      },
      message: (text) => {
        heard.push([pending, text]);
        pending = '';
      },
    });
    const stream = Buffer.from(sent.map(([text, message]) => `${text}${MARKER}${message}\n`).join(''), 'latin1');
    for (let at = 0, turn = 0; at < stream.length; turn++) {
      const size = sizes[turn % sizes.length] ?? 1;
      framing.push(stream.subarray(at, at + size));
      at += size;
    }
    expect([heard, pending]).toEqual([sent, '']);
  });
  fc.assert(property, runs(2000));
});

test('a marker without a line end is not held for ever', () => {
  let passed = 0;
  const framing = new Framing(MARKER, {
    data: (chunk) => (passed += chunk.length),
    message: () => expect.unreachable(),
  });
  framing.push(Buffer.from(MARKER + 'x'.repeat(10_000)));
  expect(passed).toBe(MARKER.length + 10_000);
});

const top = mkdtempSync(join(tmpdir(), 'understudy-test-'));
afterAll(() => rmSync(top, { recursive: true }));
const busybox = findProgram('busybox');
const applets = busybox && installBusyBox(busybox, join(top, 'busybox'));
const SHELLS = [
  { name: 'sh', shell: '/bin/sh', path: process.env.PATH },
  { name: 'bash', shell: findProgram('bash'), path: process.env.PATH },
  { name: 'BusyBox', shell: applets && `${applets}/sh`, path: applets },
];

const SYNTAX = [
  "'",
  '"',
  '\\',
  '\n',
  '\r',
  '$(touch ran)',
  '`touch ran`',
  '; touch ran',
  '${x}',
  '}',
  '%s',
  '\\000',
  '-',
  ' ',
  '*',
  '#',
  '\n_u_end 0; }\n',
  'é',
];
const piece = fc.oneof(
  fc.constantFrom(...SYNTAX).map((text) => Buffer.from(text)),
  fc.uint8Array({ maxLength: 6 }).map((bytes) => Buffer.from(bytes)),
);
const bytes = fc.array(piece, { maxLength: 12 }).map((pieces) => Buffer.concat(pieces));
const text = bytes.map((each) => decodeText(each).replaceAll('\0', ''));

describe.each(SHELLS.filter(({ shell }) => shell))('through $name', ({ shell, path }) => {
  test('any bytes reach a command or a file, and come back, as they are', { timeout }, async () => {
    const folder = mkdtempSync(join(top, 'fuzz-'));
    const subject = new LocalShell(folder, shell, path);
    const { host } = subject.lease();
    const property = fc.asyncProperty(text, bytes, fc.boolean(), fc.nat(255), async (word, content, isolated, code) => {
      // macOS takes only UTF-8 for a name.
      const name = `f${process.platform === 'linux' ? word.replaceAll('/', '') : ''}`
        .slice(0, 60)
        .replace(/[\ud800-\udbff]$/, '');
      const script = 'printf %s "$1$GIVEN"; cat >&2; exit "$2"';
      const [ran, , info, read] = await Promise.all([
        host.run(['sh', '-c', script, 'sh', word, String(code)], {
          stdin: content,
          environment: { GIVEN: word },
          isolated,
        }),
        host.writeFile(name, content),
        host.stat(name),
        host.readFile(name),
        host.rename(name, 'kept'),
      ]);
      expect([ran.rc, encodeText(ran.stdout), encodeText(ran.stderr)]).toEqual([
        code,
        encodeText(word + word),
        content,
      ]);
      expect([info?.size, read, readFileSync(join(folder, 'kept'))]).toEqual([content.length, content, content]);
      expect(readdirSync(folder)).toEqual(['kept']);
    });
    await fc.assert(property, runs(60)).finally(() => subject.close());
  });
});

test('calls that are made together share a round trip', async () => {
  const subject = new LocalShell(top);
  const { host } = subject.lease();
  await host.identity();
  const before = subject.roundTrips;
  await Promise.all([
    host.identity(),
    host.writeFile('a', 'a'),
    host.stat('a'),
    host.readFile('a'),
    host.run(['true']),
    host.remove('a'),
  ]);
  expect(subject.roundTrips - before).toBe(1);
  await subject.close();
});
