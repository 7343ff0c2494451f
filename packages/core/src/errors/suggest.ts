/** "Did you mean ...?" for the known name nearest to a misspelt one, if any is near enough. */
export function suggest(name: string, known: Iterable<string>, maxEdits = 3): string | undefined {
  let best: string | undefined;
  let limit = Math.min(maxEdits, Math.ceil(name.length / 4)) + 1;
  const letters = tally(name);
  for (const candidate of known) {
    if (candidate === name || Math.abs(candidate.length - name.length) >= limit) continue;
    if (unmatched(candidate, letters) >= limit) continue;
    const distance = editDistance(name, candidate, limit);
    if (distance < limit) [best, limit] = [candidate, distance];
  }
  return best === undefined ? undefined : `Did you mean '${best}'?`;
}

const LETTER_KINDS = 32;

/** How often each letter occurs, with a few kinds of character counted together. */
function tally(name: string): Int16Array {
  const counts = new Int16Array(LETTER_KINDS);
  for (let at = 0; at < name.length; at++) {
    const kind = name.charCodeAt(at) % LETTER_KINDS;
    counts[kind] = (counts[kind] ?? 0) + 1;
  }
  return counts;
}

/** Each letter that the other name lacks takes an edit. Counting them rules out most of a project's thousand variables. */
function unmatched(candidate: string, letters: Int16Array): number {
  return tally(candidate).reduce((sum, count, kind) => sum + Math.max(0, count - (letters[kind] ?? 0)), 0);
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
