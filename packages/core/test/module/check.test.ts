import { expect, test } from 'vitest';
import { checkArguments } from '../../src/module/check.ts';
import { constraintFault } from '../../src/module/constraints.ts';
import { maskSecrets } from '../../src/module/secrets.ts';
import { toDict } from '../../src/values/data.ts';

const schema = {
  properties: {
    name: { type: 'string', aliases: ['pkg'] },
    state: { type: 'string', enum: ['present', 'absent'], default: 'present' },
    upgrade: { type: 'string', enum: ['yes', 'no', 'full'] },
    port: { type: 'integer', maximum: 65535 },
    force: { type: 'boolean' },
    ports: { type: 'array', items: { type: 'integer' } },
    labels: { type: 'object' },
    login: {
      type: 'object',
      properties: { user: { type: 'string' }, password: { type: 'string', secret: true } },
      required: ['user'],
    },
    options: { type: 'string', secretIf: 'force' },
    legacy: { type: 'boolean', default: false, unsupported: 'it needs Python' },
  },
  required: ['name'],
  mutuallyExclusive: [['port', 'ports']],
  requiredIf: [{ name: 'state', value: 'absent', requires: ['force'] }],
};

const check = (args) => checkArguments(schema, toDict({ pkg: 7, ...args }), 'demo');

test('aliases, defaults and coercions apply', () => {
  const { params, faults } = check({
    force: 'yes',
    upgrade: true,
    ports: '80,443',
    labels: 'a=1, b="x y"',
    port: null,
  });
  expect(faults).toEqual([]);
  expect(params).toEqual({
    name: '7',
    state: 'present',
    force: true,
    upgrade: 'yes',
    ports: [80, 443],
    labels: toDict({ a: '1', b: 'x y' }),
    legacy: false,
  });
});

test.each([
  [{ pkg: null }, 'missing required arguments: name'],
  [{ port: 1, ports: [2] }, 'parameters are mutually exclusive: port|ports'],
  [{ state: 'gone' }, 'value of state must be one of: present, absent, got: gone'],
  [{ state: 'absent' }, 'state is absent but all of the following are missing: force'],
  [{ port: 'x' }, "argument 'port' is of type <class 'str'> and we were unable to convert to int"],
  [{ login: {} }, 'missing required arguments: user found in login'],
  [{ colour: 1 }, 'Unsupported parameters for (demo) module: colour.'],
  [{ legacy: true }, "does not support the parameter 'legacy' of demo: it needs Python"],
])('%j is refused', (args, message) => {
  expect(check(args).faults[0]).toContain(message);
});

test("JSON Schema's own constraints hold after coercion", async () => {
  expect(await constraintFault(schema, check({ port: '65535' }).params)).toBeUndefined();
  expect(await constraintFault(schema, check({ port: '65536' }).params)).toBe('value of port must be <= 65535');
});

test('another parameter can make a value a secret', () => {
  expect(check({ options: 'password=hunter2', force: 'yes' }).secrets).toEqual(['password=hunter2']);
  expect(check({ options: 'password=hunter2', force: 'no' }).secrets).toEqual([]);
});

test('a secret is masked wherever it appears', () => {
  const { secrets } = check({ login: { user: 'a', password: 'hunter2' } });
  expect(maskSecrets(['hunter2', toDict({ cmd: 'login -p hunter2' })], secrets)).toEqual([
    'VALUE_SPECIFIED_IN_NO_LOG_PARAMETER',
    toDict({ cmd: 'login -p ********' }),
  ]);
});
