import { describe, expect, test } from 'vitest';
import { summaryOf } from '../../src/packages/apt/apt-get.ts';
import { installArgument, parseSpec } from '../../src/packages/apt/plan.ts';
import { parsePolicies } from '../../src/packages/apt/query.ts';
import { editSources, fileNameFor } from '../../src/packages/apt/sources.ts';
import { plannedChanges } from '../../src/packages/dnf/output.ts';
import { requirementsOf } from '../../src/packages/pip.ts';

const POLICIES = parsePolicies(`demo:
  Installed: 1.2-1
  Candidate: 2.0-1
  Version table:
     2.0-1 500
        500 file:/srv/own ./ Packages
 *** 1.2-1 500
        100 /var/lib/dpkg/status
     1.0-1 500
        500 file:/srv/own ./ Packages
virtual:
  Installed: (none)
  Candidate: (none)
  Version table:
`);
const INSTALLED = [{ name: 'demo', architecture: 'all', version: '1.2-1', status: 'installed', provides: ['virtual'] }];

describe('apt', () => {
  test.each([
    ['demo', false, undefined],
    ['demo', true, 'demo'],
    ['demo=1.*', false, undefined],
    ['demo=1.*', true, undefined],
    ['demo=1.0*', false, 'demo=1.0-1'],
    ['demo>=1.1', false, undefined],
    ['demo>=1.5', false, 'demo=2.0-1'],
    ['virtual', false, 'virtual'],
  ])('%s, with latest %s, installs %s', (text, latest, argument) => {
    const spec = parseSpec(text);
    expect(installArgument(spec, POLICIES.get(spec.name), INSTALLED, { latest, onlyUpgrade: false })).toBe(argument);
  });

  test('a source is enabled in place, and removed only where it is enabled', () => {
    const source = 'deb http://example.test/a stable main';
    expect(editSources(`# note\n#  ${source}  # why\n`, source, true)).toBe(`# note\n${source} # why\n`);
    expect(editSources(`# ${source}\n${source.replace(' ', '  ')}\n`, source, false)).toBe(`# ${source}\n`);
  });

  test("a file's name leaves out options and passwords", () => {
    expect(fileNameFor('deb [arch=amd64] https://me:secret@example.test/a/b stable main')).toBe('example_test_a_b');
  });
});

test("dnf's table is read, with a row that is wrapped", () => {
  const table = `Installing:
 a-very-long-name
           noarch   2:1.0-1.el9   own   6.0 k
Removing dependent packages:
 old       x86_64   0.9-1         @own  0

Transaction Summary
`;
  expect(plannedChanges(table, [])).toEqual([
    ['Installed', 'a-very-long-name-2:1.0-1.el9.noarch'],
    ['Removed', 'old-0.9-1.x86_64'],
  ]);
});

test.each([
  [['a>1', '<2', 'b[c', 'd]'], undefined, ['a>1,<2', 'b[c,d]']],
  [['a'], '1.0', ['a==1.0']],
  [['a'], '>=1.0', ['a>=1.0']],
])('pip reads %j with version %s as %j', (names, version, requirements) => {
  expect(requirementsOf(names, version)).toEqual(requirements);
});

test.each([
  ['Reading package lists...\nBuilding dependency tree...\nReading state information...\n', ''],
  [
    'Reading state information...\nREMOVED:\n  a\n0 upgraded, 1 to remove.\nRemv a\n',
    'REMOVED:\n  a\n0 upgraded, 1 to remove.',
  ],
])("the diff of apt's %j", (stdout, summary) => {
  expect(summaryOf(stdout)).toBe(summary);
});
