import { textLength } from '../values/strings.ts';

/** The text being dumped, and what decides where its next space or line break goes. */
export class Writer {
  text = '';
  column = 0;
  /** The indentation of the current collection or scalar; negative at the top. */
  indent = -1;
  private afterSpace = true;
  /** True while the line holds only indentation, and indicators such as `-` that count as it. */
  private inMargin = true;

  constructor(
    readonly step: number,
    readonly width: number,
  ) {}

  get isPastWidth(): boolean {
    return this.column > this.width;
  }

  write(text: string): void {
    this.text += text;
    this.column += textLength(text);
    this.afterSpace = this.inMargin = false;
  }

  /** Writes after a space, unless one is already there. */
  word(text: string): void {
    this.write(this.afterSpace ? text : ` ${text}`);
  }

  /** An opening bracket, which needs no space after it. */
  open(bracket: string): void {
    this.word(bracket);
    this.afterSpace = true;
  }

  /** An indicator that the first line of a block collection may share. */
  bullet(indicator: string): void {
    const { inMargin } = this;
    this.word(indicator);
    this.inMargin = inMargin;
  }

  lineBreak(character = '\n'): void {
    this.text += character;
    this.column = 0;
    this.afterSpace = this.inMargin = true;
  }

  /** Moves to the current indentation, on a new line unless this one has not passed it. */
  align(): void {
    const indent = Math.max(this.indent, 0);
    if (!this.inMargin || this.column > indent || (this.column === indent && !this.afterSpace)) this.lineBreak();
    this.write(' '.repeat(indent - this.column));
    this.afterSpace = this.inMargin = true;
  }

  /** Runs `write` one level deeper. A block collection at the top is not indented. */
  nested(isBlock: boolean, write: () => void): void {
    const outer = this.indent;
    this.indent = outer < 0 && isBlock ? 0 : Math.max(outer, 0) + this.step;
    write();
    this.indent = outer;
  }
}
