/** "Did you mean ...?" for the known name nearest to a misspelt one, if any is near enough. */
export function suggest(name: string, known: Iterable<string>, maxEdits = 3): string | undefined {
  let best: string | undefined;
  let limit = Math.min(maxEdits, Math.ceil(name.length / 4)) + 1;
  for (const candidate of known) {
    if (candidate === name || Math.abs(candidate.length - name.length) >= limit) continue;
    const distance = editDistance(name, candidate, limit);
    if (distance < limit) [best, limit] = [candidate, distance];
  }
  return best === undefined ? undefined : `Did you mean '${best}'?`;
}

/** Insertions, deletions, substitutions and swaps of neighbours each count as one. It gives up at `limit`. */
function editDistance(a: string, b: string, limit: number): number {
  const width = b.length + 1;
  const table = new Uint16Array((a.length + 1) * width);
  const at = (i: number, j: number): number => (i === 0 || j === 0 ? i + j : (table[i * width + j] ?? 0));
  for (let i = 1; i <= a.length; i++) {
    let nearest = i;
    for (let j = 1; j <= b.length; j++) {
      const swapped = i > 1 && j > 1 && a[i - 1] !== b[j - 1] && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1];
      const replace = swapped ? at(i - 2, j - 2) + 1 : at(i - 1, j - 1) + Number(a[i - 1] !== b[j - 1]);
      table[i * width + j] = Math.min(at(i - 1, j) + 1, at(i, j - 1) + 1, replace);
      nearest = Math.min(nearest, at(i, j));
    }
    if (nearest >= limit) return limit;
  }
  return at(a.length, b.length);
}
