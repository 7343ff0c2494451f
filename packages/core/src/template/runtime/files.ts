import { dirname, resolve } from 'node:path';
import { braceFormat } from '../../values/brace-format.ts';
import { DateTime } from '../../values/datetime.ts';
import type { Dialect } from '../../values/dialect.ts';
import { toStr } from '../../values/repr.ts';
import { strftime } from '../../values/strftime.ts';
import { sequenceItems, type Value } from '../../values/value.ts';
import type { Binding, Scope } from '../api.ts';
import type { Context, FileRequest } from '../context.ts';
import type { Outside } from '../outside.ts';
import { baseFolder } from '../search-path.ts';
import { splitHeader } from '../syntax/header.ts';
import { FILE_SYNTAX, type Syntax } from '../syntax/tokenizer.ts';

export function syntaxOf(request: FileRequest): Syntax {
  const given = Object.entries(request).filter(
    ([key, value]) => key in FILE_SYNTAX && value !== undefined && value !== '',
  );
  return { ...FILE_SYNTAX, ...Object.fromEntries(given) };
}

/**
 * Whether Ansible hands a file on as it is, with its own line ends and as text, since it has nothing to render. Up to 2.18 only the
 * lookup does, and a header alone is nothing to render.
 */
export function isPassedOn(source: string, request: FileRequest, { revisedPlugins }: Dialect): boolean {
  if (!request.isLookup && !revisedPlugins) return false;
  const { text, syntax, headerLines } = splitHeader(source, syntaxOf(request));
  const hasTags = [syntax.blockStart, syntax.variableStart, syntax.commentStart].some((start) => text.includes(start));
  return !hasTags && !(revisedPlugins && headerLines > 0);
}

/** The scope of a template file: the request's variables, then those that describe the file, then the caller's. */
export function fileScope(context: Context, outside: Outside, path: string, request: FileRequest): Scope {
  const makers = fileVariables(context, outside, path, request);
  const bindings = new Map<string, Binding>();
  for (const [name, value] of request.variables ?? []) bindings.set(name, { value, trusted: true, literal: true });
  return {
    names: () => new Set([...bindings.keys(), ...makers.keys(), ...context.scope.names()]),
    lookup(name) {
      const make = bindings.has(name) ? undefined : makers.get(name);
      if (make) bindings.set(name, { value: make(), trusted: true, literal: name !== 'ansible_managed' });
      return bindings.get(name) ?? context.scope.lookup(name);
    },
  };
}

function fileVariables(
  context: Context,
  outside: Outside,
  path: string,
  request: FileRequest,
): Map<string, () => Value> {
  const name = request.name ?? path;
  const modified = (): DateTime => DateTime.at((outside.stat(path)?.mtimeMs ?? 0) / 1000, false);
  const owner = (): Value => {
    const uid = outside.stat(path)?.uid ?? 0;
    return outside.userName(uid) ?? uid;
  };
  const managed = (): Value => {
    const format = toStr(context.environment.setting('DEFAULT_MANAGED_STR') ?? 'Ansible managed');
    // The parts are named rather than pasted in, so that braces or `%` in a file's name stay text.
    const parts = ['host', 'uid', 'path'].map(
      (part) => [part === 'path' ? 'file' : part, `{{ template_${part} }}`] as const,
    );
    return strftime(braceFormat(format, [], new Map(parts)), modified().civil);
  };
  const makers = new Map<string, () => Value>([
    ['template_host', () => outside.hostname()],
    ['template_path', () => name],
    ['template_fullpath', () => resolve(path)],
    ['template_destpath', () => request.destination ?? null],
    ['template_mtime', modified],
    ['template_uid', owner],
    ['template_run_date', () => DateTime.at(outside.now(), false)],
  ]);
  if (!request.isLookup) {
    const taskFolders = (): readonly Value[] => sequenceItems(context.variable('ansible_search_path')) ?? [];
    makers.set('ansible_search_path', () => [...taskFolders(), baseFolder(context), dirname(resolve(path))]);
  }
  const isUsersOwn = context.environment.dialect.revisedPlugins && context.scope.lookup('ansible_managed');
  return isUsersOwn ? makers : makers.set('ansible_managed', managed);
}
