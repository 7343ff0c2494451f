// What the built-in modules are made with, in the form that the package publishes to authors.
import {
  type CommandResult,
  type DataObject,
  type FileInfo,
  fromJson,
  type Host,
  type ModuleContext,
  ModuleFailure,
  type ModuleResult,
  onBehalfOf,
  type ParamsOf,
  type PlainData,
  type RunOptions,
  toPlain,
  toStr,
} from '@understudy/core';
import * as commands from './commands.ts';
import { resolveMode } from './files/mode.ts';
import { EDIT_PARAMETERS, TextFile } from './files/text-file.ts';

export { READ_ONLY } from './commands.ts';
export { EDIT_PARAMETERS };

/** A `path`, and any others of `EDIT_PARAMETERS`. */
export type EditOptions = Partial<ParamsOf<{ properties: typeof EDIT_PARAMETERS }>> & { readonly path: string };

/**
 * Edits a text file as `lineinfile` does: in its turn, with mode, owner, label, backup, validation and diff, and not in
 * check mode. `edit` gets undefined if there is no such file, and gives the text that it is to hold.
 */
export function editTextFile(
  context: ModuleContext,
  options: EditOptions,
  edit: (text: string | undefined) => string | undefined,
): Promise<ModuleResult> {
  const work = async (): Promise<ModuleResult> => {
    const file = await TextFile.open(context, options.path, options.encoding);
    const text = edit(file.text);
    const { changed, diff, backupFile } = await file.save(text === file.text ? undefined : text, options);
    return { changed, diff, backup_file: backupFile };
  };
  return onBehalfOf(context.host, 'editTextFile()', work());
}

/** The permission bits that a parameter with `format: 'mode'` asks of a file. A symbolic mode builds on those it has. */
export async function modeBits(
  host: Host,
  mode: string,
  file: Pick<FileInfo, 'path' | 'type' | 'mode'>,
): Promise<number> {
  return resolveMode(mode, file, (await host.identity()).umask);
}

/** Runs a tool from PATH or the sbin folders, and fails the task if the host does not have it. */
export function runTool(host: Host, argv: readonly string[], options?: RunOptions): Promise<CommandResult> {
  return onBehalfOf(host, 'runTool()', commands.runTool(host, argv, options));
}

/** Likewise, and any exit code but 0 fails the task with the tool's own words. */
export function runChecked(host: Host, argv: readonly string[], options?: RunOptions): Promise<CommandResult> {
  return onBehalfOf(host, 'runChecked()', commands.runChecked(host, argv, options));
}

export interface RequestOptions {
  /** `GET` unless set. In check mode, any but that and `HEAD` is refused. */
  readonly method?: string;
  readonly headers?: Readonly<Record<string, string>>;
  /** Sent as JSON. */
  readonly json?: PlainData;
  /** Any other parameters of `uri`, such as `body`, `timeout` or `validate_certs`. */
  readonly more?: DataObject;
}

export interface Answer {
  readonly status: number;
  readonly text: string;
  /** Fails the task if the answer is not JSON. */
  json(): PlainData;
}

/** Makes an HTTP request from the host, as `uri` does. Any status resolves; no answer at all fails the task. */
export function request(context: ModuleContext, url: string, options: RequestOptions = {}): Promise<Answer> {
  return onBehalfOf(context.host, 'request()', send(context, url, options));
}

async function send({ controller, checkMode }: ModuleContext, url: string, options: RequestOptions): Promise<Answer> {
  const { headers, json, more } = options;
  const method = (options.method ?? 'GET').toUpperCase();
  if (checkMode && method !== 'GET' && method !== 'HEAD')
    throw new ModuleFailure(`In check mode the module made a ${method} request, which was refused`);
  const body = json === undefined ? {} : { body: JSON.stringify(json), body_format: 'json' };
  const args = { url, method, headers, return_content: true, ...body, ...more };
  const result = await controller.callModule('ansible.builtin.uri', args, { checkMode: false });
  const [status, text] = [Number(result.get('status') ?? -1), toStr(result.get('content') ?? '')];
  if (status < 0) throw new ModuleFailure(toStr(result.get('msg') ?? ''));
  return { status, text, json: () => toPlain(fromJson(text)) };
}
