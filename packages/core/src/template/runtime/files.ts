import { readFileSync, statSync } from 'node:fs';
import { hostname } from 'node:os';
import { resolve } from 'node:path';
import { statOf } from '../../config/paths.ts';
import { messageOf, UnderstudyError } from '../../errors/error.ts';
import { braceFormat } from '../../values/brace-format.ts';
import { DateTime } from '../../values/datetime.ts';
import { checkLimit } from '../../values/limits.ts';
import { localUsers } from '../../values/paths.ts';
import { toStr } from '../../values/repr.ts';
import { strftime } from '../../values/strftime.ts';
import { decodeText } from '../../values/text.ts';
import type { Value } from '../../values/value.ts';
import { isVaulted } from '../../vault/vault.ts';
import type { Binding, Scope, TemplateEnvironment } from '../api.ts';
import type { Context, FileRequest } from '../context.ts';
import { FILE_SYNTAX, type Syntax } from '../syntax/tokenizer.ts';

/** The text of a file on the controller, decrypted if it is vaulted. */
export function readText(path: string, { vault }: TemplateEnvironment): string {
  checkLimit('fileBytes', statOf(path)?.size ?? 0, `The size of ${path}`);
  let bytes: Buffer;
  try {
    bytes = readFileSync(path);
  } catch (error) {
    throw new UnderstudyError(
      'file-unreadable',
      `an error occurred while trying to read the file '${path}': ${messageOf(error)}`,
    );
  }
  return decodeText(isVaulted(bytes) ? vault.decrypt(bytes, { file: path }) : bytes);
}

export function syntaxOf(request: FileRequest): Syntax {
  const given = Object.entries(request).filter(
    ([key, value]) => key in FILE_SYNTAX && value !== undefined && value !== '',
  );
  return { ...FILE_SYNTAX, ...Object.fromEntries(given) };
}

/** The scope of a template file: the request's variables, then those that describe the file, then the caller's. */
export function fileScope(context: Context, path: string, request: FileRequest): Scope {
  const described = describeFile(context, path, request);
  const bindings = new Map<string, Binding>();
  for (const [name, value] of request.variables ?? []) bindings.set(name, { value, trusted: true, literal: true });
  return {
    names: () => new Set([...bindings.keys(), ...described.keys(), ...context.scope.names()]),
    lookup(name) {
      const describe = bindings.has(name) ? undefined : described.get(name);
      if (describe) bindings.set(name, { value: describe(), trusted: true, literal: name !== 'ansible_managed' });
      return bindings.get(name) ?? context.scope.lookup(name);
    },
  };
}

function describeFile(context: Context, path: string, request: FileRequest): Map<string, () => Value> {
  const name = request.name ?? path;
  const modified = (): DateTime => DateTime.at(statSync(path).mtimeMs / 1000, false);
  const owner = (): Value => {
    const { uid } = statSync(path);
    return localUsers().find(({ id }) => id === uid)?.name ?? uid;
  };
  const managed = (): Value => {
    const format = toStr(context.environment.setting('DEFAULT_MANAGED_STR') ?? 'Ansible managed');
    // The parts are named rather than pasted in, so that braces or `%` in a file's name stay text.
    const parts = ['host', 'uid', 'path'].map(
      (part) => [part === 'path' ? 'file' : part, `{{ template_${part} }}`] as const,
    );
    return strftime(braceFormat(format, [], new Map(parts)), modified().civil);
  };
  const described = new Map<string, () => Value>([
    ['template_host', hostname],
    ['template_path', () => name],
    ['template_fullpath', () => resolve(path)],
    ['template_destpath', () => request.destination ?? null],
    ['template_mtime', modified],
    ['template_uid', owner],
    ['template_run_date', () => DateTime.at(context.once('now', Date.now) / 1000, false)],
  ]);
  const isUsersOwn = context.environment.dialect.revisedPlugins && context.scope.lookup('ansible_managed');
  return isUsersOwn ? described : described.set('ansible_managed', managed);
}
