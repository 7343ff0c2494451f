import { ModuleFailure } from '@understudy/core';
import { linesWithEnds } from '../../shared/files/text-file.ts';
import type { Edit } from './lines.ts';

/** An option that a section must have to be the one meant: with one of these values, or with any. */
export interface Condition {
  readonly option: string;
  readonly values: readonly string[];
}

export interface IniRequest {
  readonly state: 'present' | 'absent';
  readonly section?: string | undefined;
  readonly option?: string | undefined;
  readonly values: readonly string[];
  readonly conditions: readonly Condition[];
  readonly exclusive: boolean;
  readonly allow_no_value: boolean;
  readonly no_extra_spaces: boolean;
  readonly ignore_spaces: boolean;
  readonly modify_inactive_option: boolean;
}

interface Setting {
  readonly commented: boolean;
  readonly value: string;
}

/** A section's lines, without its heading, and what was done to them. */
interface Body {
  readonly lines: readonly string[];
  readonly message?: string | undefined;
}

/** The text as Python reads it: without a byte-order mark, and with one kind of line end. */
export function asRead(text: string): string {
  return text.replace(/^\ufeff/, '').replace(/\r\n?/g, '\n');
}

/** Sets or removes one option or section of an INI file, and leaves the rest as it is. */
export function editIni(original: string, request: IniRequest): Edit {
  const read = asRead(original);
  const unterminated = read !== '' && !read.endsWith('\n');
  const lines = linesWithEnds(read.endsWith('\n') ? read : `${read}\n`);
  const { lines: edited, message } = editLines(lines, request);
  return { text: message !== undefined || unterminated ? edited.join('') : undefined, message: message ?? 'OK' };
}

function editLines(lines: readonly string[], request: IniRequest): Body {
  const { state, option } = request;
  const [start, end] = findSection(lines, request) ?? [];
  if (start === undefined) return state === 'present' ? addSection(lines, request) : { lines };
  if (state === 'absent' && !option) {
    return { lines: [...lines.slice(0, Math.max(start - 1, 0)), ...lines.slice(end)], message: 'section removed' };
  }
  if (!option) return { lines };
  const body = (state === 'present' ? setOption : removeOption)(lines.slice(start, end), option, request);
  return { lines: [...lines.slice(0, start), ...body.lines, ...lines.slice(end)], message: body.message };
}

/** The range of the body of the first section that fits. Without a name, that is what comes before any heading. */
function findSection(lines: readonly string[], { section, conditions }: IniRequest): [number, number] | undefined {
  const isHeading = (line: string): boolean =>
    /^\[(.*)\]/.test(line) && headingNames(line).includes(section?.trim() ?? '');
  const starts = section ? lines.flatMap((line, at) => (isHeading(line) ? [at + 1] : [])) : [0];
  const ranges = starts.map((start): [number, number] => {
    const end = lines.findIndex((line, at) => at >= start && line.startsWith('['));
    return [start, end < 0 ? lines.length : end];
  });
  const meets = (body: readonly string[], { option, values }: Condition): boolean =>
    body.some((line) => {
      const setting = readSetting(line, option);
      return setting !== undefined && (values.length === 0 || values.includes(setting.value));
    });
  return ranges.find((range) => conditions.every((condition) => meets(lines.slice(...range), condition)));
}

/** A name may hold a bracket itself, so a heading could end at any of them. */
function headingNames(line: string): string[] {
  return [...line.matchAll(/\]/g)].map(({ index }) => line.slice(1, index).trim());
}

function readSetting(line: string, option: string): Setting | undefined {
  const [lead = '', comment] = /^[ \t]*([#;])?[ \t]*/.exec(line) ?? [];
  const start = line.trimStart().startsWith(option) ? line.indexOf(option) : lead.length;
  if (!line.startsWith(option, start)) return undefined;
  const rest = /^[ \t]*(?:=[ \t]*([^\n]*))?\n?$/.exec(line.slice(start + option.length));
  return rest ? { commented: comment !== undefined && start === lead.length, value: rest[1] ?? '' } : undefined;
}

function assignment(option: string, value: string | undefined, { no_extra_spaces }: IniRequest): string {
  return value === undefined ? `${option}\n` : `${option}${no_extra_spaces ? '=' : ' = '}${value}\n`;
}

/** Lines that have a wanted value keep it. When exclusive, other lines of the option are reused, then dropped. */
function setOption(body: readonly string[], option: string, request: IniRequest): Body {
  const { allow_no_value: bare, values } = request;
  const owed: (string | undefined)[] = [...new Set(values)];
  const others: [number, Setting][] = [];
  const lines: (string | undefined)[] = [...body];
  let hasBareLine = false;
  const rewrite = (at: number, old: Setting, value: string | undefined): void => {
    hasBareLine ||= value === undefined;
    if (request.ignore_spaces && !old.commented && old.value === (value ?? '')) return;
    lines[at] = assignment(option, value, request);
  };
  for (const [at, line] of body.entries()) {
    const setting = readSetting(line, option);
    if (setting === undefined || (setting.commented && !request.modify_inactive_option)) continue;
    if (owed.includes(setting.value)) {
      owed.splice(owed.indexOf(setting.value), 1);
      rewrite(at, setting, bare && setting.value === '' ? undefined : setting.value);
    } else if (bare && owed.length === 0) {
      rewrite(at, setting, undefined);
      break;
    } else others.push([at, setting]);
  }
  // As in Ansible, this holds also once every wanted value has been found.
  if (bare && owed.length === 0 && !hasBareLine) owed.push(undefined);
  for (const [at, setting] of request.exclusive && !bare ? others : []) {
    if (owed.length > 0) rewrite(at, setting, owed.shift());
    else lines[at] = undefined;
  }
  const kept = lines.filter((line) => line !== undefined);
  const end = kept.findLastIndex((line) => !/^[ \t]*([#;][^\n]*)?\n?$/.test(line)) + 1;
  const added = owed.map((value) => assignment(option, value, request));
  const rewritten = lines.some((line, at) => line !== body[at]) ? 'option changed' : undefined;
  return { lines: kept.toSpliced(end, 0, ...added), message: added.length > 0 ? 'option added' : rewritten };
}

function removeOption(body: readonly string[], option: string, { exclusive, values }: IniRequest): Body {
  const lines = body.filter((line) => {
    const setting = readSetting(line, option);
    return setting === undefined || setting.commented || !(exclusive || values.includes(setting.value));
  });
  return { lines, message: lines.length < body.length ? 'option changed' : undefined };
}

function addSection(lines: readonly string[], request: IniRequest): Body {
  const { section, option, conditions, exclusive } = request;
  if (!section) throw new ModuleFailure('section_has_values matched nothing, and a new section needs a name');
  const settings = (name: string, values: readonly string[]): string[] =>
    (values.length === 0 && request.allow_no_value ? [undefined] : values).map((value) =>
      assignment(name, value, request),
    );
  const required = conditions
    .filter((each) => each.option !== option)
    .flatMap((each) => settings(each.option, each.values));
  const alongside = exclusive ? [] : conditions.filter((each) => each.option === option).flatMap((each) => each.values);
  const own = option ? settings(option, [...new Set([...request.values, ...alongside])]) : [];
  const message = own.length > 0 ? 'section and option added' : 'only section added';
  return { lines: [...lines, `[${section}]\n`, ...required, ...own], message };
}
