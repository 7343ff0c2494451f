import { createHash } from 'node:crypto';
import type { Readable } from 'node:stream';
import type { ChecksumAlgorithm } from '../../connection/host.ts';
import { encodeText } from '../../values/text.ts';

/** Of a stream that is longer, only the digests are kept. */
const LARGEST_KEPT = 4 * 1024 * 1024;
const ALGORITHMS: readonly ChecksumAlgorithm[] = ['sha1', 'md5', 'sha256'];

/** What a file holds. */
export interface Content {
  readonly size: number;
  /** Always with the SHA-1, unless the file is the host's and has not been read. */
  readonly digests: Readonly<Partial<Record<ChecksumAlgorithm, string>>>;
  readonly bytes?: Buffer | undefined;
  /** The host has just this content there. */
  readonly hostPath?: string | undefined;
  /** It is a copy of a file that the playbook does not spell out, such as a key, and so is not shown. */
  readonly isPrivate?: boolean | undefined;
}

/** Keeps one copy of each content, however many hosts would get it. */
export class Contents {
  private readonly bySha1 = new Map<string, Content>();

  ofBytes(given: string | Buffer): Content {
    const bytes = typeof given === 'string' ? encodeText(given) : given;
    const sha1 = createHash('sha1').update(bytes).digest('hex');
    const content = this.bySha1.get(sha1) ?? { size: bytes.length, digests: { sha1 }, bytes };
    this.bySha1.set(sha1, content);
    return content;
  }

  /** Reads it to its end, as a real write would. */
  async ofStream(stream: Readable): Promise<Content> {
    const hashes = ALGORITHMS.map((name) => [name, createHash(name)] as const);
    const kept: Buffer[] = [];
    let size = 0;
    for await (const chunk of stream) {
      const bytes: Buffer = typeof chunk === 'string' ? encodeText(chunk) : chunk;
      for (const [, hash] of hashes) hash.update(bytes);
      size += bytes.length;
      if (size <= LARGEST_KEPT) kept.push(bytes);
    }
    if (size <= LARGEST_KEPT) return this.ofBytes(Buffer.concat(kept));
    return { size, digests: Object.fromEntries(hashes.map(([name, hash]) => [name, hash.digest('hex')])) };
  }
}

/** Undefined if only the host can tell, or nobody. */
export function digestOf({ digests, bytes }: Content, algorithm: ChecksumAlgorithm): string | undefined {
  return digests[algorithm] ?? (bytes && createHash(algorithm).update(bytes).digest('hex'));
}
