import { mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterEach, beforeEach, describe, expect, test } from 'vitest';
import { ScopeDirectory } from '../../src/template/api.ts';
import { constant } from '../../src/template/bindings.ts';
import { scopeOf, templarWith } from './helpers.ts';

let folder: string;
beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), 'replay-'));
  writeFileSync(join(folder, 'file'), 'old');
  symlinkSync('file', join(folder, 'link'));
});
afterEach(() => rmSync(folder, { recursive: true }));

/** Reads, waits for a command, and reads again. */
const around = (read: string, command = ':'): string => `${read} {{ lookup('pipe', '${command}') }}/ ${read}`;

describe('a replay reads what the render first read, and a later read sees what a command did', () => {
  test.each([
    ["{{ lookup('file', 'file') }}", 'printf new >file', 'old / new'],
    ["{{ lookup('file', 'made', errors='ignore') }}", 'printf new >made', ' / new'],
    ["{{ lookup('template', 'file') }}", 'printf new >file', 'old / new'],
    ["{% include 'file' %}", 'printf new >file', 'old / new'],
    ["{% include 'made' ignore missing %}", 'printf new >made', ' / new'],
    ["{{ lookup('first_found', ['made', 'file']) | basename }}", 'touch made', 'file / made'],
    ["{{ q('fileglob', '*') | length }}", 'touch made', '2 / 3'],
    ["{{ '*' | fileglob | length }}", 'touch made', '2 / 3'],
    ["{{ 'made' is exists }}", 'touch made', 'False / True'],
    ["{{ 'link' is link }}", 'rm link', 'True / False'],
    ["{{ 'link' | realpath | basename }}", 'ln -sf other link', 'file / other'],
  ])('%s', async (read, command, expected) => {
    expect((await templarWith({ cwd: folder }).render(around(read, command), scopeOf())).value).toBe(expected);
  });

  test('the environment and the inventory', async () => {
    const [environment, hosts] = [{ NAME: 'old' }, ['a']];
    const templar = templarWith({ environment, matchHosts: () => [...hosts] });
    const result = templar.render(around("{{ lookup('env', 'NAME') }} {{ lookup('inventory_hostnames') }}"), scopeOf());
    environment.NAME = 'new';
    hosts.push('b');
    expect((await result).value).toBe('old a / new a,b');
  });
});

test("variables stay as a render read them, though another host's task changes them while it waits", async () => {
  const [own, other] = [new Map([['mine', constant('old')]]), new Map([['theirs', constant('old')]])];
  const hosts = ['other'];
  own.set(
    'hostvars',
    constant(
      new ScopeDirectory(
        () => hosts,
        () => scopeOf(new Map(other)),
      ),
    ),
  );
  const read = "{{ mine }} {{ hostvars.other.theirs }} {{ hostvars | length }} {{ later | default('unset') }}";
  const result = templarWith().render(around(read), scopeOf(own));
  own.set('mine', constant('new')).set('later', constant('set'));
  other.set('theirs', constant('new'));
  hosts.push('added');
  expect((await result).value).toBe('old old 1 unset / old old 1 unset');
});

test('only `Outside`, and what runs inside its `once`, can reach the system', () => {
  const root = fileURLToPath(new URL('../../src/template', import.meta.url));
  const reaching = readdirSync(root, { recursive: true, encoding: 'utf8' })
    .filter((file) => file.endsWith('.ts'))
    .map((file) => ({ file, text: readFileSync(join(root, file), 'utf8').replace(/^import type .*/gm, '') }))
    .filter(({ text }) => /'node:(fs|os|child_process|https?)\b|\bprocess\.|Date\.now|Math\.random/.test(text));
  expect(reaching.filter(({ text }) => !text.includes('outside.once(')).map(({ file }) => file)).toEqual([
    'outside.ts',
  ]);
});

describe('a regular expression that backtracks', () => {
  const matching = (length: number): string => `{{ ('a' * ${length} ~ '!') is match('^(a+)+$') }}`;

  test('lets other work run, and gives its answer', async () => {
    let turns = 0;
    const timer = setInterval(() => turns++);
    const { value } = await templarWith().render(`${matching(20)} ${matching(19)}`, scopeOf());
    clearInterval(timer);
    expect(value).toBe('False False');
    expect(turns).toBeGreaterThan(0);
  });

  test("ends with the run's signal", async () => {
    const controller = new AbortController();
    const result = templarWith({ signal: controller.signal }).render(matching(40), scopeOf());
    setImmediate(() => controller.abort(new Error('interrupted')));
    await expect(result).rejects.toThrow('interrupted');
  });

  test('ends at a timeout, which the template cannot ignore', async () => {
    const templar = templarWith().withRegexTimeout(0.01, () => new Error('too slow'));
    const result = templar.render("{{ lookup('vars', 'slow', errors='ignore') }}", scopeOf(`slow: "${matching(40)}"`));
    await expect(result).rejects.toThrow('too slow');
  });

  test('a timeout leaves slow lookups alone', async () => {
    const templar = templarWith().withRegexTimeout(0.001, () => new Error('too slow'));
    expect((await templar.render("{{ lookup('pipe', 'sleep 0.05; echo done') }}", scopeOf())).value).toBe('done');
  });
});
