import { writePage } from '../report/html.ts';
import type { Plan, SharedEntry } from './entry.ts';
import { detailsOf, headOf, named, outline, SIGNS, totalsOf } from './outline.ts';

const CLASSES: Readonly<Record<string, string>> = {
  '+': 'added',
  '-': 'removed',
  '~': 'changed',
  '>': 'changed',
  '!': 'failed',
  '?': 'ignored',
  '@': 'soft',
};

/** One page that needs no script. Edits are open, and new files and long commands open with a click. */
export function writePlanPage(file: string, plan: Plan): void {
  const parts = outline(plan, true).flatMap(({ title, groups }) => [
    element('h2', title),
    ...groups.flatMap(({ heading, entries }) => [element('h3', heading), ...entries.map(entryAsHtml)]),
  ]);
  const top = [element('h1', plan.playbooks.join(', ')), element('p', totalsOf(plan))];
  writePage(
    file,
    'Understudy plan',
    [...top, ...plan.caveats.map((text) => element('p', text, 'soft')), ...parts].join('\n'),
  );
}

function entryAsHtml(entry: SharedEntry): string {
  const { action, diff, task, section } = entry;
  const sign = SIGNS[action];
  const details = detailsOf(entry);
  const isBrief = section === 'changes';
  const summary = [
    element('span', `${sign} ${headOf(entry)}`, CLASSES[sign]),
    element('span', isBrief ? details.join('; ') : '', 'soft'),
  ];
  const lines = [
    ...(isBrief ? [] : details.map(escaped)),
    ...diff.map((line) => element('span', line, CLASSES[line.charAt(0)])),
  ];
  const source = headOf(entry).includes(task.title) ? (task.place ?? '') : named(task);
  const isOpen = lines.length > 0 && action !== 'create' && (diff.length > 0 || details.join().length < 400);
  const body = (lines.length > 0 ? `<pre>${lines.join('\n')}</pre>` : '') + element('div', source, 'soft');
  return `<details${isOpen ? ' open' : ''}><summary>${summary.join(' ')}</summary>${body}</details>`;
}

function element(tag: string, text: string, className?: string): string {
  return `<${tag}${className ? ` class="${className}"` : ''}>${escaped(text)}</${tag}>`;
}

function escaped(text: string): string {
  return text.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
}
