import { ModuleFailure, parseInteger, partition, repr } from '@understudy/core';
import { wordsOf } from '../../shared/commands.ts';
import { linesWithEnds } from '../../shared/files/text-file.ts';

export interface Limit {
  readonly domain: string;
  readonly limit_type: string;
  readonly limit_item: string;
  readonly value: string;
  readonly comment: string;
  readonly use_max: boolean;
  readonly use_min: boolean;
}

const UNLIMITED = ['unlimited', 'infinity', '-1'];
const MANUAL = 'Refer to the limits.conf(5) manual pages for more details.';

export function refuseBadValue(item: string, value: string, where = ''): void {
  const isPriority = item === 'nice' || item === 'priority';
  const number = Number(parseInteger(value));
  if (isPriority ? number >= -20 && number <= 19 : UNLIMITED.includes(value) || /^\d+$/.test(value)) return;
  const rule = isPriority
    ? 'Value must be a number in the range -20 to 19 inclusive.'
    : "Value must either be 'unlimited', 'infinity' or -1, all of which indicate no limit, or a limit of 0 or larger.";
  throw new ModuleFailure(`${where} Value of ${repr(value)} for item ${repr(item)} is invalid. ${rule} ${MANUAL}`);
}

/** The file with the limit in it, and the line that holds the limit. */
export function withLimit(text: string, limit: Limit, path: string): { text: string; line: string } {
  const key = [limit.domain, limit.limit_type, limit.limit_item].join('\t');
  let { comment } = limit;
  let holder: string | undefined;
  const lineFor = (value: string): string => `${key}\t${value}${comment && `\t#${comment}`}\n`;

  const lines = linesWithEnds(text).map((line) => {
    if (line.startsWith('#')) return line;
    const [setting, , remark] = partition(line, '#');
    // As in Ansible, a task without a comment takes the first that ends a line, whichever limit that is about.
    comment ||= remark;
    const fields = wordsOf(setting);
    const [, , item = '', old = ''] = fields;
    if (fields.length !== 4) return line;
    refuseBadValue(item, old, `Invalid configuration found in '${path}'.`);
    if (fields.slice(0, 3).join('\t') !== key) return line;
    holder = keepsOld(old, limit) ? line : lineFor(limit.value);
    return holder;
  });
  if (holder !== undefined) return { text: lines.join(''), line: holder };
  const line = lineFor(limit.value);
  return { text: `${text}${/[^\n]$/.test(text) ? '\n' : ''}${line}`, line };
}

function keepsOld(old: string, { value, use_max, use_min }: Limit): boolean {
  const size = (text: string): number => (UNLIMITED.includes(text) ? Number.POSITIVE_INFINITY : Number(text));
  return old === value || (use_max && size(old) >= size(value)) || (use_min && size(old) <= size(value));
}
