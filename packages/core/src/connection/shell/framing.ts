const NEWLINE = 0x0a;
const NOTHING = Buffer.alloc(0);
/** No message of ours is this long, so a marker that has no line end by then is only data. */
const LONGEST_MESSAGE = 4096;

export interface FrameListener {
  data(chunk: Buffer): void;
  message(text: string): void;
}

/**
 * Splits a stream into data and control messages. A message is a marker, some text and a line end; it may stand
 * anywhere in the data, and either may be cut anywhere by the network.
 */
export class Framing {
  readonly #marker: Buffer;
  /** The end of the last chunk, if it may be the start of a message. */
  #held: Buffer = NOTHING;

  constructor(
    marker: string,
    private readonly listener: FrameListener,
  ) {
    this.#marker = Buffer.from(marker);
  }

  push(chunk: Buffer): void {
    let rest = this.#held.length > 0 ? Buffer.concat([this.#held, chunk]) : chunk;
    for (let start = rest.indexOf(this.#marker); start >= 0; start = rest.indexOf(this.#marker)) {
      const text = start + this.#marker.length;
      const length = rest.subarray(text, text + LONGEST_MESSAGE).indexOf(NEWLINE);
      if (length >= 0) {
        this.#emit(rest.subarray(0, start));
        this.listener.message(rest.toString('latin1', text, text + length));
        rest = rest.subarray(text + length + 1);
      } else if (rest.length - text >= LONGEST_MESSAGE) {
        this.#emit(rest.subarray(0, text));
        rest = rest.subarray(text);
      } else {
        this.#holdFrom(rest, start);
        return;
      }
    }
    this.#holdFrom(rest, this.#partialMarker(rest));
  }

  #holdFrom(bytes: Buffer, start: number): void {
    this.#held = bytes.subarray(start);
    this.#emit(bytes.subarray(0, start));
  }

  #emit(data: Buffer): void {
    if (data.length > 0) this.listener.data(data);
  }

  /** Where the bytes end in the first part of a marker; their length if they do not. */
  #partialMarker(bytes: Buffer): number {
    for (let at = Math.max(0, bytes.length - this.#marker.length + 1); at < bytes.length; at++) {
      if (bytes[at] === this.#marker[0] && this.#marker.compare(bytes, at, bytes.length, 0, bytes.length - at) === 0) {
        return at;
      }
    }
    return bytes.length;
  }
}
