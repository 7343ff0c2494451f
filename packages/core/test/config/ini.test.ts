import { expect, test } from 'vitest';
import { type IniOptions, iniSection, parseIni } from '../../src/config/ini.ts';

// The expected values are those of Python's configparser.
test.each<[string, IniOptions, object]>([
  ['[s]\nKey : a=b\n', {}, { key: 'a=b' }],
  ['[s]\nKey=1\n', { caseSensitive: true }, { Key: '1' }],
  ['[s]\na=1\n\n# no\n  2\n\n', {}, { a: '1\n\n2' }],
  ['[s]\na=1 ;x\nb=1;x', { inlineComments: true }, { a: '1', b: '1;x' }],
  ['[s]\nalone\n', { bareKeys: true }, { alone: null }],
  ['[DEFAULT]\na=1\n[s]\nb=2\n[DEFAULT]\nb=3', {}, { a: '1', b: '2' }],
])('reads %j', (text, options, expected) => {
  expect(Object.fromEntries(iniSection(parseIni(text, options), 's'))).toEqual(expected);
});

test.each(['a=1', '[s]\nalone', '[s]\n=1', '[s]\na=1\nA=2', '[s]\n[s]'])('refuses %j', (text) => {
  expect(() => parseIni(text)).toThrow(/line \d/);
});
