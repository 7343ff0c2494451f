import { expect, test } from 'vitest';
import { readRequest, solvablesIn, zypperCommand } from '../../src/packages/zypper/protocol.ts';
import zypper from '../../src/packages/zypper.ts';
import { paramsFor } from '../params.ts';

test.each([
  ['vim', { name: 'vim', version: '', install: true }],
  ['-vim', { name: 'vim', version: '', install: false }],
  ['gcc-c++>=4.8-1', { name: 'gcc-c++', version: '>=4.8-1', install: true }],
])('%s is a request', (text, request) => {
  expect(readRequest(text, true)).toEqual(request);
});

test.each([
  ['install', '--no-gpg-checks install --type package --dry-run --auto-agree-with-licenses --no-recommends'],
  ['remove', 'remove --type package --dry-run --clean-deps'],
  ['search', 'search --type package --match-exact --details --installed-only'],
] as const)('%s gets only the options that it knows', (verb, options) => {
  const params = paramsFor(zypper, { name: 'vim', disable_gpg_check: true, clean_deps: true });
  expect(zypperCommand(params, verb, true).join(' ')).toBe(`zypper --quiet --non-interactive --xmlout ${options}`);
});

test('a summary gives each package with its list', () => {
  const xml = '<install-summary><to-remove>\n<solvable type="package" name="a&amp;b"/>\n</to-remove></install-summary>';
  expect(solvablesIn(xml)).toEqual([{ list: 'to-remove', attributes: { type: 'package', name: 'a&b' } }]);
});
