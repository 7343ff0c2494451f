import { type Controller, type Data, type Diff, decodeText } from '@understudy/core';

/** The attributes that a step changes, gathered as it goes. */
export class AttributeDiff {
  readonly before: Record<string, Data> = {};
  readonly after: Record<string, Data> = {};

  record(name: string, before: Data, after: Data): void {
    this.before[name] = before;
    this.after[name] = after;
  }

  /** As the `file` module shows it: with the path on both sides. */
  about(path: string): Diff {
    return { before: { path, ...this.before }, after: { path, ...this.after } };
  }

  /** As the modules that edit text show it, after the diff of the content. */
  beside(path: string): Diff {
    const header = `${path} (file attributes)`;
    const sides = Object.keys(this.after).length > 0 ? { before: this.before, after: this.after } : {};
    return { ...sides, before_header: header, after_header: header };
  }
}

/** One side of a diff of whole files, read only if it is small enough to show. */
export interface DiffSide {
  readonly header: string;
  readonly size: number;
  read(): Promise<Buffer | undefined>;
}

const DEFAULT_LIMIT = 104_448;

/** The diff of replacing a file. Binary and large content is named, not shown. */
export async function fileDiff(controller: Controller, before: DiffSide | undefined, after: DiffSide): Promise<Diff> {
  const setting = controller.setting('MAX_FILE_SIZE_FOR_DIFF');
  const limit = typeof setting === 'number' ? setting : DEFAULT_LIMIT;
  const show = async (side: DiffSide, key: 'before' | 'after', end: 'dst' | 'src'): Promise<Diff> => {
    if (limit > 0 && side.size > limit) return { [`${end}_larger`]: limit };
    const bytes = (await side.read()) ?? Buffer.alloc(0);
    return bytes.includes(0) ? { [`${end}_binary`]: 1 } : { [`${key}_header`]: side.header, [key]: decodeText(bytes) };
  };
  const sides = await Promise.all([
    before ? show(before, 'before', 'dst') : { before: '' },
    show(after, 'after', 'src'),
  ]);
  return { ...sides[0], ...sides[1] };
}
