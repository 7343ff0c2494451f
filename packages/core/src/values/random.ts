import { createHash } from 'node:crypto';
import { fault } from './fault.ts';
import { encodeText } from './text.ts';

const SIZE = 624;
const SHIFT = 397;

/** Python's `random.Random`: the Mersenne Twister, seeded and drawn from in the same way, so a seed gives the same choices. */
export class Random {
  private readonly state = new Uint32Array(SIZE);
  private index = SIZE;

  constructor(seed: string | bigint) {
    const words: number[] = [];
    const hex = (typeof seed === 'string' ? textSeed(seed) : seed < 0n ? -seed : seed).toString(16);
    for (let end = hex.length; end > 0; end -= 8) words.push(Number.parseInt(hex.slice(Math.max(0, end - 8), end), 16));
    this.seed(words);
  }

  /** An integer from 0 up to, but not including, `limit`. */
  below(limit: bigint): bigint {
    if (limit <= 0n) throw fault('empty range for a random choice');
    const bits = limit.toString(2).length;
    for (;;) {
      let drawn = 0n;
      for (let done = 0; done < bits; done += 32)
        drawn |= BigInt(this.word() >>> Math.max(0, 32 - (bits - done))) << BigInt(done);
      if (drawn < limit) return drawn;
    }
  }

  choice<T>(items: readonly T[]): T {
    const item = items.length > 0 ? items[Number(this.below(BigInt(items.length)))] : undefined;
    if (item === undefined) throw fault('Cannot choose from an empty sequence');
    return item;
  }

  shuffled<T>(items: readonly T[]): T[] {
    const result = [...items];
    for (let last = result.length - 1; last > 0; last--) {
      const other = Number(this.below(BigInt(last + 1)));
      const [a, b] = [result[last], result[other]];
      if (a !== undefined && b !== undefined) [result[last], result[other]] = [b, a];
    }
    return result;
  }

  private at(index: number): number {
    return this.state[index % SIZE] ?? 0;
  }

  private seed(key: readonly number[]): void {
    const { state } = this;
    const spread = (index: number, factor: number): number =>
      Math.imul(this.at(index - 1) ^ (this.at(index - 1) >>> 30), factor);
    state[0] = 19_650_218;
    for (let index = 1; index < SIZE; index++) state[index] = spread(index, 1_812_433_253) + index;
    let index = 1;
    const store = (value: number): void => {
      state[index++] = value;
      if (index === SIZE) [state[0], index] = [this.at(SIZE - 1), 1];
    };
    for (let step = 0; step < Math.max(SIZE, key.length); step++) {
      store((this.at(index) ^ spread(index, 1_664_525)) + (key[step % key.length] ?? 0) + (step % key.length));
    }
    for (let step = 1; step < SIZE; step++) store((this.at(index) ^ spread(index, 1_566_083_941)) - index);
    state[0] = 0x8000_0000;
  }

  private word(): number {
    if (this.index === SIZE) this.twist();
    let word = this.at(this.index++);
    word ^= word >>> 11;
    word ^= (word << 7) & 0x9d2c_5680;
    word ^= (word << 15) & 0xefc6_0000;
    return (word ^ (word >>> 18)) >>> 0;
  }

  private twist(): void {
    for (let index = 0; index < SIZE; index++) {
      const mixed = (this.at(index) & 0x8000_0000) | (this.at(index + 1) & 0x7fff_ffff);
      this.state[index] = this.at(index + SHIFT) ^ (mixed >>> 1) ^ (mixed & 1 ? 0x9908_b0df : 0);
    }
    this.index = 0;
  }
}

function textSeed(text: string): bigint {
  const bytes = encodeText(text);
  return BigInt(`0x${bytes.toString('hex')}${createHash('sha512').update(bytes).digest('hex')}`);
}
