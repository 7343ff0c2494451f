import { closeSync, openSync, readSync, writeSync } from 'node:fs';
import { ReadStream } from 'node:tty';
import type { AskOptions, Terminal } from '@understudy/core';
import type { Output } from './output.ts';

const CTRL_C = '\x03';

/** Asks the user questions, one at a time. */
export class Prompter implements Terminal {
  private turn: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly output: Output,
    private readonly interruption: AbortController,
  ) {}

  ask(question: string, options: AskOptions): Promise<string | undefined> {
    const answer = this.turn.then(() => this.output.withoutOverlay(() => this.read(process.stdin, question, options)));
    this.turn = answer.catch(() => {});
    return answer;
  }

  /**
   * A password is asked for on the terminal even when the input and output are piped, since that is where programs
   * such as sshpass wait for the question. Without any terminal it is read from the input.
   */
  readonly askSecret = async (question: string): Promise<string> => {
    const screen = openControllingTerminal('w');
    const keyboard = screen === undefined || process.stdin.isTTY ? undefined : openControllingTerminal('r');
    if (keyboard === undefined && !process.stdin.isTTY) {
      showAsError(`${question}\n`);
      return readLineOfInput();
    }
    const input = keyboard === undefined ? process.stdin : new ReadStream(keyboard);
    const show = screen === undefined ? showAsError : (text: string): void => void writeSync(screen, text);
    try {
      return (await this.read(input, question, { echo: false }, show)) ?? '';
    } finally {
      if (input !== process.stdin) input.destroy();
      if (screen !== undefined) closeSync(screen);
    }
  };

  private read(
    input: ReadStream,
    question: string,
    options: AskOptions,
    show = showAsError,
  ): Promise<string | undefined> {
    this.output.flush();
    // Echo goes off before the question shows, or an answer that a program types at once would be echoed.
    input.setRawMode(true);
    show(question);
    return new Promise((resolve, reject) => {
      const { signal } = this.interruption;
      const editor = new LineEditor(options, show);
      const finish = (settle: () => void): void => {
        clearTimeout(timer);
        signal.removeEventListener('abort', onAbort);
        input.off('data', onKeys).setRawMode(false).pause();
        if (options.seconds === undefined || editor.isChoosing) show('\n');
        settle();
      };
      const onAbort = (): void => finish(() => reject(signal.reason));
      const onKeys = (keys: string): void => {
        const end = [...keys].map((key) => editor.press(key)).find(Boolean);
        if (end === 'abort') this.interruption.abort();
        else if (end) finish(() => resolve(editor.text));
      };
      const timer =
        options.seconds === undefined
          ? undefined
          : setTimeout(() => finish(() => resolve(undefined)), options.seconds * 1000);
      input.setEncoding('utf8').on('data', onKeys).resume();
      if (signal.aborted) onAbort();
      else signal.addEventListener('abort', onAbort);
    });
  }
}

class LineEditor {
  text = '';
  isChoosing = false;
  private isOver = false;

  constructor(
    private readonly options: AskOptions,
    private readonly show: (text: string) => void,
  ) {}

  press(key: string): 'done' | 'abort' | undefined {
    if (this.isOver) return undefined;
    const end = this.isChoosing ? CHOICES[key.toLowerCase()] : this.type(key);
    this.isOver = end !== undefined;
    return end;
  }

  private type(key: string): 'done' | 'abort' | undefined {
    const { echo, seconds, offersToContinue } = this.options;
    if (key === CTRL_C) {
      if (!offersToContinue) return 'abort';
      this.isChoosing = true;
      this.show("Press 'C' to continue the play or 'A' to abort ");
    } else if (seconds !== undefined) return undefined;
    else if (key === '\r' || key === '\n' || key === '\x04') return 'done';
    else if (key === '\x7f' || key === '\b') {
      if (echo && this.text !== '') this.show('\b \b');
      this.text = [...this.text].slice(0, -1).join('');
    } else {
      if (echo) this.show(key);
      this.text += key;
    }
    return undefined;
  }
}

const CHOICES: Readonly<Record<string, 'done' | 'abort'>> = { c: 'done', a: 'abort', [CTRL_C]: 'abort' };

function showAsError(text: string): void {
  process.stderr.write(text);
}

function openControllingTerminal(flags: 'r' | 'w'): number | undefined {
  try {
    return openSync('/dev/tty', flags);
  } catch {
    return undefined;
  }
}

/** Byte by byte, so that what follows the line stays for the next reader. */
function readLineOfInput(): string {
  const bytes: number[] = [];
  const byte = Buffer.alloc(1);
  while (readSync(0, byte) === 1 && byte[0] !== 0x0a) bytes.push(byte.readUInt8());
  return Buffer.from(bytes).toString();
}
