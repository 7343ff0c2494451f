import { structuredPatch } from 'diff';
import { MASK, type Mask } from './mask.ts';

const CONTEXT = 2;

/** The diff of the texts themselves, so that a changed secret shows as a change, with each line as the mask leaves it. */
export function maskedDiff(before: string, after: string, mask: Mask): string[] {
  const [old, fresh] = [mask.hide(before).split('\n'), mask.hide(after).split('\n')];
  return structuredPatch('', '', before, after, '', '', { context: CONTEXT }).hunks.flatMap((hunk) => {
    let [oldAt, freshAt] = [hunk.oldStart - 1, hunk.newStart - 1];
    const lines = hunk.lines.map((line) => {
      if (line.startsWith('-')) return `-${old[oldAt++]}`;
      if (line.startsWith('+')) return `+${fresh[freshAt++]}`;
      if (line.startsWith(' ')) oldAt++;
      return line.startsWith(' ') ? ` ${fresh[freshAt++]}` : line;
    });
    return [...(before === '' ? [] : [`@@ line ${hunk.newStart} @@`]), ...withoutOldSecrets(lines)];
  });
}

/** The secret that a new one replaces is unknown to the mask, and may still be good. */
function withoutOldSecrets(lines: readonly string[]): string[] {
  return lines.map((line, index) => {
    if (!line.startsWith('-') || line.includes(MASK)) return line;
    const end = lines.findIndex((later, at) => at > index && later.startsWith(' '));
    const replacements = lines.slice(index, end < 0 ? undefined : end).filter((later) => later.startsWith('+'));
    return replacements.some((later) => later.includes(MASK)) ? `-${MASK}` : line;
  });
}
