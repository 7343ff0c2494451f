import { PassThrough } from 'node:stream';
import { expect, test } from 'vitest';
import { drained } from '../../src/connection/drained.ts';
import { Shell } from '../../src/connection/shell/shell.ts';

test('what a process said before its first request explains why it is no shell', async () => {
  const [stdin, stdout, stderr] = [new PassThrough(), new PassThrough(), new PassThrough()];
  // On a busy controller, sudo's refusal arrives in the same read as the news that it has started.
  stdout.end();
  stderr.end('sudo: a password is required\n');
  const ended = Promise.resolve().then(() => drained([stdout, stderr]).then(() => 1));
  const shell = new Shell(
    { stdin, stdout, stderr, ended, close() {} },
    { onRoundTrip() {}, async signal() {}, lost: ({ said }) => new Error(`It said '${said}'`) },
  );
  await expect(shell.send({ script: 'true' })).rejects.toThrow("It said 'sudo: a password is required'");
});
