import type { Colour } from '../output.ts';
import type { Plan, SharedEntry } from './entry.ts';
import { counted, detailsOf, type Group, headOf, outline, SIGNS, totalsOf } from './outline.ts';

export type Line = readonly [text: string, colour?: Colour | undefined];

export interface Layout {
  readonly columns: number;
  /** Nothing is left out for the sake of length. */
  readonly isWhole: boolean;
  /** What goes before the lines of a diff. */
  readonly diffIndent: string;
}

/** How much is shown without `--diff`. */
const MOST = { entriesOfTask: 8, detailLines: 4, linesOfNewFile: 6, linesOfEdit: 40 };
const COLOURS: Readonly<Record<string, Colour>> = {
  '+': 'green',
  '-': 'red',
  '~': 'yellow',
  '>': 'yellow',
  '!': 'red',
  '?': 'magenta',
  $: 'cyan',
};
const INDENT = '    ';

export function planAsText(plan: Plan, layout: Layout): Line[] {
  const prose = (text: string): Line[] => [...wrap(text, '', '', layout.columns).map((line): Line => [line]), ['']];
  const parts = outline(plan, layout.isWhole).flatMap(({ title, groups, remark }): Line[] => [
    [title.toUpperCase()],
    [''],
    ...groups.flatMap((group): Line[] => [...groupAsText(group, layout), ['']]),
    ...(remark ? prose(remark) : []),
  ]);
  return [...parts, ...plan.caveats.flatMap(prose), [totalsOf(plan)]];
}

export function groupAsText({ heading, entries }: Group, layout: Layout): Line[] {
  const lines = wrap(heading, '', '  ', layout.columns).map((line): Line => [line, 'blue']);
  for (const run of byTask(entries)) {
    const isLong = !layout.isWhole && run.length > MOST.entriesOfTask + 1;
    lines.push(...run.slice(0, isLong ? MOST.entriesOfTask : undefined).flatMap((entry) => entryAsText(entry, layout)));
    if (isLong) lines.push(leftOut(`${run.length - MOST.entriesOfTask} more by the same task`, '  '));
  }
  return lines;
}

function byTask(entries: readonly SharedEntry[]): SharedEntry[][] {
  const runs: SharedEntry[][] = [];
  for (const entry of entries) {
    const run = runs.at(-1);
    // An edit is never left out.
    const isAlike =
      run?.[0]?.task.place === entry.task.place && run?.[0]?.action === entry.action && entry.action !== 'update';
    if (run && isAlike) run.push(entry);
    else runs.push([entry]);
  }
  return runs;
}

function entryAsText(entry: SharedEntry, { columns, isWhole, diffIndent }: Layout): Line[] {
  const sign = SIGNS[entry.action];
  const [head, details] = [headOf(entry), detailsOf(entry)];
  const colour = COLOURS[sign];
  const short = `${sign} ${head}  (${details.join()})`;
  const fits = entry.section === 'changes' && details.length === 1 && short.length <= columns;
  const heads = fits ? [short] : wrap(head, `${sign} `, '  ', columns);
  const rest = fits
    ? []
    : details.flatMap((text) => text.split('\n')).flatMap((text) => wrap(text, INDENT, `${INDENT}  `, columns));
  const diff = entry.diff.map(
    (line): Line => [
      diffIndent + line,
      line.startsWith('@') ? 'gray' : /^[-+]/.test(line) ? COLOURS[line.charAt(0)] : undefined,
    ],
  );
  const shorten = (lines: readonly Line[], most: number): Line[] =>
    isWhole || lines.length <= most + 1
      ? [...lines]
      : [...lines.slice(0, most), leftOut(counted(lines.length - most, 'more line'), INDENT)];
  return [
    ...heads.map((line): Line => [line, colour]),
    ...shorten(
      rest.map((line): Line => [line]),
      MOST.detailLines,
    ),
    ...shorten(diff, entry.action === 'create' ? MOST.linesOfNewFile : MOST.linesOfEdit),
  ];
}

function leftOut(what: string, indent: string): Line {
  return [`${indent}… ${what} (--diff shows all)`, 'gray'];
}

/** Breaks at spaces. A word that is too long, such as a path, stays whole. */
function wrap(text: string, first: string, later: string, columns: number): string[] {
  const [start = '', ...words] = text.split(/(?<=\S) /);
  const lines = [first + start];
  for (const word of words) {
    const longer = `${lines.at(-1)} ${word}`;
    if (longer.length <= columns) lines[lines.length - 1] = longer;
    else lines.push(later + word.trimStart());
  }
  return lines;
}
