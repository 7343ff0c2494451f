import type { Origin } from '../errors/origin.ts';
import type { Dict, Value } from '../values/value.ts';

/** A file's text, which turns offsets into lines and columns when someone asks. */
export class SourceText {
  private lineStarts: number[] | undefined;

  constructor(
    readonly file: string,
    readonly text: string,
  ) {}

  originAt(offset: number): Origin {
    this.lineStarts ??= [0, ...Array.from(this.text.matchAll(/\n/g), (match) => match.index + 1)];
    let [low, high] = [0, this.lineStarts.length - 1];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if ((this.lineStarts[middle] ?? 0) <= offset) low = middle;
      else high = middle - 1;
    }
    return { file: this.file, line: low + 1, column: offset - (this.lineStarts[low] ?? 0) + 1 };
  }
}

export interface Placement {
  readonly source: SourceText;
  readonly offset: number;
  /** The offset of each member's value, by key or index. */
  readonly members: Map<Value, number>;
}

/** Kept beside the data, so that loaded values are plain values. An entry lives as long as its container. */
const placements = new WeakMap<Dict | Value[], Placement>();

/** The record of where a container was read, made on first use. */
export function placementOf(
  container: Dict | Value[],
  source: SourceText,
  offset: number,
  members = new Map<Value, number>(),
): Placement {
  const placement = placements.get(container) ?? { source, offset, members };
  placements.set(container, placement);
  return placement;
}

/** Where a loaded container starts or, given a key or an index, where that member's value does. */
export function originOf(container: Dict | Value[], key?: Value): Origin | undefined {
  const placement = placements.get(container);
  return placement?.source.originAt((key === undefined ? undefined : placement.members.get(key)) ?? placement.offset);
}

/** Gives an edited copy of a loaded dict the places of the original. */
export function copyOrigins(original: Dict, copy: Dict): Dict {
  const placement = placements.get(original);
  if (placement) placements.set(copy, placement);
  return copy;
}
