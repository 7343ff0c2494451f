import { expect, test } from 'vitest';
import { Output } from '../src/output.ts';
import { LiveView } from '../src/reporters/live.ts';
import { streamReporter } from '../src/reporters/stream.ts';

function terminal(columns = 80) {
  const written = [];
  const stream = { isTTY: true, columns, rows: 24, write: (text) => written.push(text) };
  return { output: new Output(stream, stream), written };
}

const task = { id: 1, title: 'web : build' };
const says = (host, text, stream = 'stdout') => ({ type: 'output', task, host, stream, chunk: Buffer.from(text) });

function busyView(output) {
  let now = 0;
  const view = new LiveView(output, () => now);
  view.onEvent({ type: 'task-start', task, hosts: ['a', 'bb', 'c', 'd'] });
  for (const host of ['a', 'bb', 'c']) {
    view.onEvent({ type: 'host-start', task, host });
    now += 1000;
  }
  for (const event of [
    { type: 'host-end', task, host: 'a' },
    { type: 'retry', task, host: 'c' },
    says('bb', 'one\n10%\r20%\x1b[2J\n'),
  ])
    view.onEvent(event);
  return view;
}

test('the live view shows the counts, the slowest host, retries and the last line of output', () => {
  const view = busyView(terminal().output);
  expect(view.lines()).toEqual([
    '',
    '[=====               ] 1 done, 2 running, 1 waiting: web : build',
    '  bb   2.0s (slowest)  20%\x1b[2J',
    '  c    1.0s (retry 1)',
  ]);
  view.stop();
});

test("it is erased before other text and before a prompt, and carries none of a host's control sequences", async () => {
  const { output, written } = terminal();
  const view = busyView(output);
  output.flush();
  expect(written.pop()).toContain('20%\\x1b[2J');
  output.line('ok: [a]');
  output.flush();
  expect(written.pop().startsWith('\x1b[4A\x1b[Jok: [a]\n')).toBe(true);
  await output.withoutOverlay(async () => output.flush());
  expect(written).toEqual(['\x1b[4A\x1b[J']);
  view.stop();
});

test('--stream prints whole lines, however they arrive', () => {
  const { output, written } = terminal();
  const report = streamReporter(output);
  const euro = Buffer.from('€');
  for (const event of [
    says('a', 'one\ntw'),
    says('b', 'oops\n', 'stderr'),
    says('a', euro.subarray(0, 1)),
    says('a', euro.subarray(1)),
    { type: 'result', host: 'a' },
  ])
    report(event);
  output.flush();
  expect(written.join('')).toBe('a | one\nb ! oops\na | tw€\n');
});
