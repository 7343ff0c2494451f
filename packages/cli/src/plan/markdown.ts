import type { Plan } from './entry.ts';
import { outline, totalsOf } from './outline.ts';
import { groupAsText } from './text.ts';

/** For a pull request. All that a playbook or a host has worded stands in code, where nothing is markup. */
export function planAsMarkdown(plan: Plan, isWhole: boolean): string {
  const layout = { columns: 100, isWhole, diffIndent: '' };
  const parts = outline(plan, isWhole).flatMap(({ title, groups, remark }) => {
    const text = groups
      .map((group) =>
        groupAsText(group, layout)
          .map(([line]) => line)
          .join('\n'),
      )
      .join('\n\n');
    return [`### ${title}`, ...(text ? [fenced(text, 'diff')] : []), ...(remark ? [remark] : [])];
  });
  return `${[...parts, ...plan.caveats.map((text) => `> ${escaped(text)}`), `**${escaped(totalsOf(plan))}**`].join('\n\n')}\n`;
}

function fenced(text: string, language: string): string {
  const longest = Array.from(text.matchAll(/`+/g)).reduce((most, [run]) => Math.max(most, run.length), 2);
  const fence = '`'.repeat(longest + 1);
  return `${fence}${language}\n${text}\n${fence}`;
}

function escaped(text: string): string {
  return text.replace(/\s+/g, ' ').replace(/[\\`*_[\]<>&~|#@!]/g, '\\$&');
}
