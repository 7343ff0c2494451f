import { stripVTControlCharacters } from 'node:util';
import { Chalk, type ChalkInstance } from 'chalk';

export type Colour = 'green' | 'yellow' | 'cyan' | 'red' | 'redBright' | 'magenta' | 'magentaBright' | 'blue' | 'gray';

/** Tabs and line ends pass. Anything else in a host's text could move the cursor, retitle the window or worse. */
const CONTROL_CHARACTERS = /[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]|\r(?!\n|$)/g;

/** Lines that stay below all other output, and are drawn anew whenever it is flushed. */
export interface Overlay {
  lines(): string[];
}

/** The command's two output streams. Lines are gathered, and written together when the program next waits. */
export class Output {
  /** Gets a copy of every line, without colour. */
  log: ((line: string) => void) | undefined;
  overlay: Overlay | undefined;
  private overlayHeight = 0;
  private isOverlayHidden = false;
  private chalk: ChalkInstance = new Chalk({ level: 0 });
  private pending = '';

  constructor(
    private readonly stdout: NodeJS.WriteStream,
    private readonly stderr: NodeJS.WriteStream,
  ) {}

  get isTerminal(): boolean {
    return this.stdout.isTTY === true;
  }

  get screen(): { isColoured: boolean; columns: number } {
    return { isColoured: this.chalk.level > 0, columns: Math.max(79, this.isTerminal ? this.stdout.columns - 1 : 0) };
  }

  useColour(): void {
    this.chalk = new Chalk({ level: 1 });
  }

  line(text: string, colour?: Colour): void {
    this.parts([text, colour]);
  }

  /** One line in several colours. */
  parts(...parts: readonly (readonly [text: string, colour?: Colour | undefined])[]): void {
    if (this.pending === '') setImmediate(() => this.flush());
    this.pending += `${parts.map(([text, colour]) => this.paint(text, colour)).join('')}\n`;
    this.log?.(parts.map(([text]) => text).join(''));
  }

  errorLine(text: string, colour?: Colour): void {
    this.flush(false);
    this.stderr.write(`${this.paint(text, colour)}\n`);
    this.log?.(text);
  }

  /** What a callback plugin prints, with its own line ends, colours and moves of the cursor. */
  verbatim(text: string, stream: 'stdout' | 'stderr'): void {
    if (stream === 'stderr') {
      this.flush(false);
      this.stderr.write(text);
    } else {
      if (this.pending === '') setImmediate(() => this.flush());
      this.pending += text;
    }
    this.log?.(stripVTControlCharacters(text).replace(/\n$/, ''));
  }

  /** A heading, filled up with stars. */
  banner(title: string): void {
    this.line(`\n${title} ${'*'.repeat(Math.max(3, this.screen.columns - [...title].length))}`);
  }

  /** Data for another program, exactly as it is. */
  raw(data: string | Buffer): void {
    this.flush();
    this.stdout.write(data);
  }

  flush(withOverlay = !this.isOverlayHidden): void {
    const erase = this.overlayHeight > 0 ? `\x1b[${this.overlayHeight}A\x1b[J` : '';
    const lines = withOverlay ? (this.overlay?.lines().slice(0, (this.stdout.rows || 24) - 2) ?? []) : [];
    const text = erase + this.pending + this.drawn(lines);
    [this.pending, this.overlayHeight] = ['', lines.length];
    if (text !== '') this.stdout.write(text);
  }

  /** Takes the overlay away while the user is asked something. */
  async withoutOverlay<T>(work: () => Promise<T>): Promise<T> {
    this.isOverlayHidden = true;
    this.flush();
    try {
      return await work();
    } finally {
      this.isOverlayHidden = false;
    }
  }

  /** With wrapping off, a line takes one row however wide its characters are, so it can be erased again. */
  private drawn(lines: readonly string[]): string {
    const rows = lines.map((line) =>
      this.paint(line.replace(/[\t\r\n]/g, ' ').slice(0, (this.stdout.columns || 80) - 1), 'blue'),
    );
    return lines.length === 0 ? '' : `\x1b[?7l${rows.join('\n')}\n\x1b[?7h`;
  }

  private paint(text: string, colour: Colour | undefined): string {
    const safe = text.replace(
      CONTROL_CHARACTERS,
      (character) => `\\x${character.charCodeAt(0).toString(16).padStart(2, '0')}`,
    );
    return colour ? this.chalk[colour](safe) : safe;
  }
}
