import { expect, test } from 'vitest';
import { isRunning } from '../../src/services/init-scripts.ts';
import { parseStatus, verbFor } from '../../src/services/systemctl.ts';

test.each([
  ['started', 'activating', undefined],
  ['started', 'failed', 'start'],
  ['stopped', 'deactivating', 'stop'],
  ['stopped', 'failed', undefined],
  ['restarted', 'active', 'restart'],
  ['reloaded', 'inactive', 'start'],
])('%s from %s takes %s', (wanted, active, verb) => {
  expect(verbFor(wanted, active)).toBe(verb);
});

test('only a command line runs over several lines of a status', () => {
  const output = 'Description={ odd\nExecStart={ argv[]=sh -c a\nb=1 ; pid=0 }\nActiveState=active\n';
  expect(parseStatus(output)).toEqual({
    Description: '{ odd',
    ExecStart: '{ argv[]=sh -c a\nb=1 ; pid=0 }',
    ActiveState: 'active',
  });
});

test.each([
  [0, '', true],
  [3, 'stopper is running', false],
  [0, 'stopper is running', true],
  [0, 'stopper is stopped', false],
])('a script that exits with %i and says "%s" is running: %s', (rc, stdout, running) => {
  expect(isRunning({ rc, stdout }, 'stopper')).toBe(running);
});
