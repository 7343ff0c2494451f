const MASK = '********';

/** Hides secrets in what a command prints, even one that is split between two chunks. */
export class OutputMask {
  private readonly secrets: readonly string[];
  /** The end of the output so far, while it may be the start of a secret. */
  private held = '';

  constructor(secrets: Iterable<string>) {
    // One character for each byte, since a chunk may end inside a character.
    this.secrets = Array.from(secrets, (each) => Buffer.from(each).toString('latin1')).sort(
      (a, b) => b.length - a.length,
    );
  }

  pass(chunk: Buffer): Buffer {
    const text = this.secrets.reduce((rest, each) => rest.replaceAll(each, MASK), this.held + chunk.toString('latin1'));
    let end = Math.max(0, text.length - (this.secrets[0]?.length ?? 0), text.lastIndexOf('\n') + 1);
    const mayStartSecret = (rest: string): boolean => this.secrets.some((each) => each.startsWith(rest));
    while (end < text.length && !mayStartSecret(text.slice(end))) end++;
    this.held = text.slice(end);
    return Buffer.from(text.slice(0, end), 'latin1');
  }
}
