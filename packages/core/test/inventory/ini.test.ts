import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseConfig } from '../../src/config/ini.ts';
import { Settings } from '../../src/config/settings.ts';
import { UnderstudyError } from '../../src/errors/error.ts';
import { expandRanges, splitPort } from '../../src/inventory/host-names.ts';
import { Inventory } from '../../src/inventory/inventory.ts';
import { readIni } from '../../src/inventory/sources/ini.ts';
import { Source } from '../../src/inventory/sources/source.ts';
import { fuzzing, textsOf } from '../fuzzing.ts';

test.each([
  ['db:2222', 'db', 2222],
  ['db[1:3]', 'db[1:3]', undefined],
  ['db[1:3]:22', 'db[1:3]', 22],
  ['[1:3]:22', '[1:3]', 22],
  ['2001:db8::1', '2001:db8::1', undefined],
  ['[2001:db8::1]:22', '2001:db8::1', 22],
])('%s is the host %s with the port %s', (entry, name, port) => {
  expect(splitPort(entry)).toEqual({ name, port });
});

test('ranges pad, step and multiply', () => {
  expect(expandRanges('[a:b]-[08:12:2]')).toEqual(['a-08', 'a-10', 'a-12', 'b-08', 'b-10', 'b-12']);
});

test.each(['h[1:9999999999]', 'h[1:999][1:999][1:999]'])('%s is beyond the limit', (name) => {
  expect(() => expandRanges(name)).toThrow('more than 100000 hosts');
});

test('any text is read as an inventory and as ansible.cfg, or refused with its line', { timeout: 0 }, () => {
  const services = { settings: new Settings({ cwd: '/', environment: {} }, {}, () => {}), warn: () => {} };
  const texts = textsOf(
    '\n',
    '\r\n',
    ' ',
    '[',
    ']',
    ':',
    'a',
    'all',
    '1',
    '0',
    ':vars]',
    ':children]',
    '=',
    '"',
    "'",
    '\\',
    '#',
    ';',
    '{',
    '}',
    ',',
    '(',
    '-',
    'é',
  );
  const survives = (read) => {
    try {
      read();
      return true;
    } catch (error) {
      return error instanceof UnderstudyError && error.origin?.line > 0;
    }
  };
  const property = fc.property(texts, (text) => {
    return (
      survives(() => readIni(text, 'hosts', new Source('hosts', new Inventory(), services))) &&
      survives(() => parseConfig(text, 'ansible.cfg'))
    );
  });
  fc.assert(property, fuzzing());
});
