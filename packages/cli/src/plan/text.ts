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
  '@': 'gray',
};
const INDENT = '    ';

export function planAsText(plan: Plan, layout: Layout): Line[] {
  const prose = (text: string): Line[] => painted([...wrap(text, '', '', layout.columns), '']);
  const parts = outline(plan, layout.isWhole).flatMap(({ title, groups, remark }): Line[] => [
    [title.toUpperCase()],
    [''],
    ...groups.flatMap((group): Line[] => [...groupAsText(group, layout), ['']]),
    ...(remark ? prose(remark) : []),
  ]);
  return [...parts, ...plan.caveats.flatMap(prose), [totalsOf(plan)]];
}

export function groupAsText({ heading, entries }: Group, layout: Layout): Line[] {
  const lines = painted(wrap(heading, '', '  ', layout.columns), 'blue');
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

function entryAsText(entry: SharedEntry, layout: Layout): Line[] {
  const diff = entry.diff.map((line): Line => [layout.diffIndent + line, COLOURS[line.charAt(0)]]);
  const most = entry.action === 'create' ? MOST.linesOfNewFile : MOST.linesOfEdit;
  return [...headAndDetails(entry, layout), ...shortened(diff, most, layout)];
}

/** The details of a change stand beside it, where there is room. */
function headAndDetails(entry: SharedEntry, layout: Layout): Line[] {
  const [sign, head, details] = [SIGNS[entry.action], headOf(entry), detailsOf(entry)];
  const { columns } = layout;
  const inOne = `${sign} ${head}  (${details.join()})`;
  if (entry.section === 'changes' && details.length === 1 && inOne.length <= columns) return [[inOne, COLOURS[sign]]];
  const below = details
    .flatMap((text) => text.split('\n'))
    .flatMap((text) => wrap(text, INDENT, `${INDENT}  `, columns));
  return [
    ...painted(wrap(head, `${sign} `, '  ', columns), COLOURS[sign]),
    ...shortened(painted(below), MOST.detailLines, layout),
  ];
}

function painted(texts: readonly string[], colour?: Colour): Line[] {
  return texts.map((text) => [text, colour]);
}

function shortened(lines: Line[], most: number, { isWhole }: Layout): Line[] {
  if (isWhole || lines.length <= most + 1) return lines;
  return [...lines.slice(0, most), leftOut(counted(lines.length - most, 'more line'), INDENT)];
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
