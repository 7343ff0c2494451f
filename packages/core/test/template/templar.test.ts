import { mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { type Binding, ScopeDirectory } from '../../src/template/api.ts';
import { pluginsUsed } from '../../src/template/uses.ts';
import { CLASSIC, NATIVE } from '../../src/values/dialect.ts';
import { repr } from '../../src/values/repr.ts';
import { fromWire, toWire } from '../../src/values/wire.ts';
import { Vault } from '../../src/vault/vault.ts';
import { bindingsOf, scopeOf, templarWith } from './helpers.ts';

const folder = mkdtempSync(join(tmpdir(), 'templar-'));
afterAll(() => rmSync(folder, { recursive: true }));

const only = (name: string, binding: Binding): Map<string, Binding> => new Map([[name, binding]]);
const rendered = async (source: string, variables = '', templar = templarWith({ cwd: folder })): Promise<unknown> =>
  (await templar.render(source, scopeOf(variables))).value;

describe('trust', () => {
  const scope = scopeOf(
    only('out', { value: '{{ 1 + 1 }}', trusted: false }),
    'via: "x{{ out }}"\ntag: !unsafe "{{ a }}"\nok: "{{ 1 }}"',
  );

  test.each([
    ['{{ via }}', 'x{{ 1 + 1 }}', false],
    ['{{ tag }}', '{{ a }}', false],
    ["{{ lookup('list', out) }}", '{{ 1 + 1 }}', false],
    ['{{ ok }}', '1', true],
  ])('%s', async (source, value, trusted) => {
    const templar = templarWith();
    // The second render is served from what the first remembered.
    for (const _ of [1, 2]) expect(await templar.render(source, scope)).toMatchObject({ value, trusted });
  });

  test('untrusted text is not evaluated as a condition', () => {
    expect(() => templarWith().condition('{{ out }}', scope)).toThrow('marked as unsafe');
  });
});

describe('reuse', () => {
  test('scopes that agree on what a variable reads share its value, and others do not', async () => {
    const [templar, common] = [templarWith(), bindingsOf('list: "{{ [name | default(0)] }}"\nother: 1')];
    const read = async (...layers: string[]) => (await templar.variable('list', scopeOf(...layers, common)))?.value;
    const first = await read('unrelated: 1');
    expect(await read('name: a')).toEqual(['a']);
    expect(await read('unrelated: 2')).toBe(first);
  });

  test('the lookup `vars` counts as a read of its variable', async () => {
    const [templar, common] = [templarWith(), bindingsOf(`list: "{{ [lookup('vars', 'name', default=0)] }}"`)];
    const read = async (layer: string) => (await templar.variable('list', scopeOf(layer, common)))?.value;
    const first = await read('unrelated: 1');
    expect(await read('name: a')).toEqual(['a']);
    expect(await read('unrelated: 2')).toBe(first);
  });

  test('a change lasts for one render', async () => {
    const [templar, scope] = [templarWith(), scopeOf('list: [1]\nalias: "{{ list }}"')];
    for (const _ of [1, 2])
      expect((await templar.render('{{ alias.append(2) }}{{ [alias, list] }}', scope)).value).toEqual([[1, 2], [1]]);
  });

  test('a random variable is drawn anew', async () => {
    const [templar, scope] = [templarWith(), scopeOf('n: "{{ (2 ** 64) | random }}"')];
    expect((await templar.variable('n', scope))?.value).not.toBe((await templar.variable('n', scope))?.value);
  });

  test('text from to_json stays text in the binding that is made of it', async () => {
    const templar = templarWith();
    const stored = only('fact', await templar.render('{{ [1] | to_json }}', scopeOf()));
    expect((await templar.render('{{ fact }}', scopeOf(stored))).value).toBe('[1]');
  });

  test.each([
    [CLASSIC, 'p{{ absent }}'],
    [NATIVE, 'unset'],
  ])('hostvars follows the host, and an undefined variable in it depends on the dialect', async (dialect, needy) => {
    const host = bindingsOf('a: old\nneedy: "p{{ absent }}"');
    const hostvars = only('hostvars', {
      value: new ScopeDirectory(
        () => ['h'],
        () => scopeOf(host),
      ),
      trusted: true,
    });
    const [templar, scope] = [templarWith({ dialect }), scopeOf(hostvars, 'seen: "{{ hostvars.h.a }}"')];
    expect((await templar.variable('seen', scope))?.value).toBe('old');
    host.set('a', { value: 'new', trusted: false });
    expect(await templar.variable('seen', scope)).toMatchObject({ value: 'new', trusted: false });
    expect((await templar.render("{{ hostvars.h.needy | default('unset') }}", scope)).value).toBe(needy);
  });
});

describe('waiting', () => {
  test('only a render that waits gives a promise', () => {
    expect(templarWith().render('{{ 1 }}', scopeOf())).not.toBeInstanceOf(Promise);
  });

  test('each command runs once, and a replay sees the same random numbers', async () => {
    const source =
      "{% set n = 1000000000 | random %}{% for i in 'ab' %}{{ lookup('pipe', 'echo ' ~ n ~ ' >> log') }}{% endfor %}{{ n }}";
    const number = await rendered(source);
    expect(readFileSync(join(folder, 'log'), 'utf8')).toBe(`${number}\n${number}\n`);
  });

  test("a user's filter may be asynchronous", async () => {
    const plugins = {
      find: async (_: string, name: string) =>
        name === 'shown' ? async (args: never[]) => `<${repr(args)}>` : undefined,
    };
    expect(await rendered("{{ 'a' | upper | shown(1) }}", '', templarWith({ plugins }))).toBe("<['A', 1]>");
  });

  test('the url lookup follows a redirect and reports an error', async () => {
    const server = createServer(({ url }, response) =>
      response.writeHead({ '/old': 302, '/new': 200 }[url] ?? 404, { location: '/new' }).end('a\n\nb\n'),
    );
    await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
    const base = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
    expect(await rendered(`{{ q('url', '${base}/old') }}`)).toEqual(['a', '', 'b']);
    await expect(rendered(`{{ q('url', '${base}/absent') }}`)).rejects.toThrow('HTTP Error 404');
    server.close();
  });

  test('a password is kept in a private file', async () => {
    expect(await rendered("{{ lookup('password', 'pw') }}")).toBe(
      await rendered("{{ lookup('password', 'pw length=3') }}"),
    );
    expect(statSync(join(folder, 'pw')).mode & 0o777).toBe(0o600);
  });

  test('bcrypt gives what libxcrypt does', async () => {
    const hash = await rendered(
      "{{ 'U*U' | password_hash('bcrypt', 'CCCCCCCCCCCCCCCCCCCCC.', rounds=5, ident='2a') }}",
    );
    expect(hash).toBe('$2a$05$CCCCCCCCCCCCCCCCCCCCC.E5YPO9kmyuRGyh0XouQYb4YMJKvyOeW');
  });
});

describe('errors', () => {
  test('name the place, the chain of variables and a near name', async () => {
    await expect(rendered('{{ a }}', 'port: 1\na: "{{ b }}"\nb:\n  - "{{ prot }}"')).rejects.toMatchObject({
      code: 'undefined',
      message: "'prot' is undefined",
      hint: "Did you mean 'port'?",
      origin: { file: 'vars.yml', line: 4, column: 5 },
      trail: [{ what: "the variable 'b'" }, { what: "the variable 'a'" }],
    });
  });

  test.each([
    ['#jinja2: trim_blocks: False\nx\n  {{ d.y }}', "'dict object' has no attribute 'y'", 3, 6],
    ['x\n{% if d + %}', 'expected an expression', 2, 11],
  ])('inside a template file: %j', (source, message, line, column) => {
    const file = join(folder, 'broken.j2');
    writeFileSync(file, source);
    const expected = { message: expect.stringContaining(message), origin: { file, line, column } };
    expect(() => templarWith().renderFile(file, scopeOf('d: {}'))).toThrow(expect.objectContaining(expected));
  });
});

test.each([
  ["{{ {'failed': true} | failed }}", true],
  ["{{ '10.0.0.1/8' | ipaddr('network') }}", '10.0.0.0'],
  ["{{ 'a' | indent(1, indentfirst=true) }}", ' a'],
])('the removed form %s works, with one warning', async (source, value) => {
  const warnings: string[] = [];
  expect(await rendered(source, '', templarWith({ deprecate: (message) => warnings.push(message) }))).toBe(value);
  expect(warnings).toHaveLength(1);
});

test.each([
  ['range', '{{ range(10 ** 9) }}'],
  ['repeated text', "{{ 'a' * 10 ** 10 }}"],
  ['a repeated list', '{{ [1] * 10 ** 9 }}'],
  ['a power', '{{ 9 ** (9 ** 9) }}'],
  ['padding', "{{ '%9999999999s' % 1 }}"],
  ['a product', '{{ range(999) | product(repeat=4) }}'],
  ['doubling', "{% set ns = namespace(t='a') %}{% for i in range(99) %}{% set ns.t = ns.t ~ ns.t %}{% endfor %}"],
  ['a macro that calls itself', '{% macro m() %}{{ m() }}{% endmacro %}{{ m() }}'],
  ['a list that holds itself', '{% set l = [] %}{{ l.append(l) }}{{ l }}'],
  ['nested brackets', `{{ ${'['.repeat(5000)}${']'.repeat(5000)} }}`],
])('the limits stop %s', async (_, source) => {
  await expect(rendered(source)).rejects.toMatchObject({ code: 'limit' });
});

test('a dict as the terms of with_items gives its keys up to 2.18, and itself after', async () => {
  const items = async (dialect: typeof CLASSIC) =>
    repr((await templarWith({ dialect }).loop('items', '{{ d }}', scopeOf('d: {a: 1}'))).value);
  expect([await items(CLASSIC), await items(NATIVE)]).toEqual(["['a']", "[{'a': 1}]"]);
});

test('pluginsUsed lists what a source names, and where', () => {
  const uses = pluginsUsed("{{ q('env') | map('trim') }}\n{{ a is odd }}", 'file', { file: 'f' });
  expect(uses.map(({ kind, name, origin }) => `${kind} ${name} ${origin.line}:${origin.column}`)).toEqual([
    'lookup env 1:6',
    'filter map 1:15',
    'filter trim 1:19',
    'test odd 2:9',
  ]);
});

describe('marks', () => {
  test('of two equal texts, only the one from to_json stays text in the bindings that are made of them', async () => {
    const templar = templarWith();
    const stored = only('pair', await templar.render(['{{ [1] | to_json }}', '[1]'], scopeOf()));
    expect((await templar.render(['{{ pair[0] }}', '{{ pair[1] }}'], scopeOf(stored))).value).toEqual(['[1]', [1]]);
  });

  test('they come through a `with_` loop, and through the form that a journal stores', async () => {
    const templar = templarWith();
    const { value, marked = null } = await templar.loop('items', ['{{ [1] | to_json }}'], scopeOf());
    const stored = only('items', { value, marked: fromWire(toWire(marked)), trusted: false });
    expect((await templar.render('{{ items[0] }}', scopeOf(stored))).value).toBe('[1]');
  });

  test('a vaulted member needs no password until its text is used', async () => {
    const ciphertext = new Vault([{ id: 'default', password: Buffer.from('pw') }]).encrypt(Buffer.from('secret'));
    const variables = `login: {name: u, password: !vault ${JSON.stringify(ciphertext)}}`;
    expect(await rendered('{{ login.name }}', variables)).toBe('u');
    expect(await rendered('{{ login | to_yaml }}', variables)).toContain('password: !vault |\n  $ANSIBLE_VAULT');
    await expect(rendered('{{ login.password }}', variables)).rejects.toThrow('no vault secrets found');
  });
});

test("under no_log, a lookup's warning does not quote its term", async () => {
  const warnings: string[] = [];
  const templar = templarWith({ cwd: folder, warn: (message) => warnings.push(message) });
  for (const each of [templar, templar.withNoLog()])
    await each.render("{{ lookup('file', 'hunter2', errors='warn') }}", scopeOf());
  expect(warnings.map((warning) => warning.includes('hunter2'))).toEqual([true, false]);
});
