import { StringDecoder } from 'node:string_decoder';
import type { RunEvent } from '@understudy/core';
import type { Output } from '../output.ts';

/** A line that never ends is printed in pieces of about this length. */
const LONGEST_LINE = 16_384;

/** `--stream`: prints the lines of running commands as they come, each after its host's name. */
export function streamReporter(output: Output): (event: RunEvent) => void {
  const unfinished = new Map<string, { readonly decoder: StringDecoder; text: string }>();
  const show = (key: string, line: string): void =>
    output.line(`${key} ${line.replace(/\r$/, '').replace(/.*\r/s, '')}`, 'gray');
  const keyOf = (host: string, stream: string): string => `${host} ${stream === 'stdout' ? '|' : '!'}`;
  return (event) => {
    if (event.type === 'output') {
      const key = keyOf(event.host, event.stream);
      const state = unfinished.get(key) ?? { decoder: new StringDecoder(), text: '' };
      const lines = (state.text + state.decoder.write(event.chunk)).split('\n');
      state.text = (lines.at(-1)?.length ?? 0) < LONGEST_LINE ? (lines.pop() ?? '') : '';
      unfinished.set(key, state);
      for (const line of lines) show(key, line);
    } else if (event.type === 'result' || event.type === 'item-result' || event.type === 'retry') {
      for (const key of ['stdout', 'stderr'].map((stream) => keyOf(event.host, stream))) {
        const rest = unfinished.get(key)?.text;
        if (rest) show(key, rest);
        unfinished.delete(key);
      }
    }
  };
}
