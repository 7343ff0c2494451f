/** `epoch:version-release`, the shape that dpkg and rpm share. */
function partsOf(version: string): [string, string, string | undefined] {
  const [, epoch = '0', upstream = '', release] = /^(?:(\d+):)?(.*?)(?:-([^-]*))?$/s.exec(version) ?? [];
  return [epoch, upstream, release];
}

function compareNumbers(a = '', b = ''): number {
  return Math.sign(Number(BigInt(a) - BigInt(b)));
}

/** The first difference between two sequences, the shorter of which is filled up with undefined. */
function firstDifference<T>(a: readonly T[], b: readonly T[], compare: (x?: T, y?: T) => number): number {
  const signs = Array.from({ length: Math.max(a.length, b.length) }, (_, at) => compare(a[at], b[at]));
  return Math.sign(signs.find((sign) => sign !== 0) ?? 0);
}

/** Orders two versions as Debian's policy does: -1, 0 or 1. */
export function compareDebian(a: string, b: string): number {
  // A tilde comes before even the end, and letters before other characters.
  const weight = (character?: string): number => {
    if (character === undefined) return 0;
    return character === '~' ? -1 : character.charCodeAt(0) + (/[a-z]/i.test(character) ? 0 : 256);
  };
  const runs = (text = ''): RegExpExecArray[] => [...text.matchAll(/(\D*)(\d*)/g)];
  return firstDifference(partsOf(a), partsOf(b), (x, y) =>
    firstDifference(runs(x), runs(y), (p, q) => {
      const words = firstDifference([...(p?.[1] ?? '')], [...(q?.[1] ?? '')], (c, d) => weight(c) - weight(d));
      return words || compareNumbers(p?.[2], q?.[2]);
    }),
  );
}

/** Orders two versions as rpm does. Releases count only if both have one. */
export function compareRpm(a: string, b: string): number {
  const rank = (segment?: string): number => {
    if (segment === undefined) return 1;
    return segment === '~' ? 0 : segment === '^' ? 2 : /\d/.test(segment) ? 4 : 3;
  };
  const segments = (text: string): string[] => text.match(/\d+|[a-z]+|[~^]/gi) ?? [];
  return firstDifference(partsOf(a), partsOf(b), (x, y) => {
    if (x === undefined || y === undefined) return 0;
    return firstDifference(segments(x), segments(y), (p, q) => {
      if (rank(p) !== rank(q) || p === undefined || q === undefined) return rank(p) - rank(q);
      return /\d/.test(p) ? compareNumbers(p, q) : Number(p > q) - Number(p < q);
    });
  });
}
