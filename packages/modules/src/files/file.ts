import {
  basename,
  defineModule,
  joinPath,
  type ModuleContext,
  ModuleFailure,
  type ModuleResult,
  unlessRefused,
} from '@understudy/core';
import { missingAccounts } from '../shared/files/accounts.ts';
import { isFolder } from '../shared/files/attributes.ts';
import { ManagedFiles, stateOf } from '../shared/files/managed-files.ts';
import { FILE_PARAMETERS, FILE_RETURNS, type FileParams } from '../shared/files/parameters.ts';
import { ensureHardLink, ensureSymbolicLink } from './file/links.ts';
import { ensureAbsent, ensureDirectory, ensureFile, ensureTouched, listAll } from './file/states.ts';
import { FileTask } from './file/task.ts';
import { requestedTimes } from './file/times.ts';

const TIME_FORMAT = { type: 'string', default: '%Y%m%d%H%M.%S', description: 'How that time is written.' } as const;

const STATES = {
  absent: ensureAbsent,
  directory: ensureDirectory,
  file: ensureFile,
  hard: ensureHardLink,
  link: ensureSymbolicLink,
  touch: ensureTouched,
} as const;

export default defineModule({
  name: 'ansible.builtin.file',
  summary: 'Creates and removes files, folders and links, and sets their attributes.',
  parameters: {
    properties: {
      path: { type: 'string', format: 'path', aliases: ['dest', 'name'], description: 'The path to manage.' },
      state: {
        type: 'string',
        enum: ['absent', 'directory', 'file', 'hard', 'link', 'touch'],
        description: 'What should be there; by default, what is. `file` never creates anything.',
      },
      src: { type: 'string', format: 'path', description: 'What a link points to.' },
      recurse: { type: 'boolean', default: false, description: 'Set the attributes of all that a folder holds.' },
      force: {
        type: 'boolean',
        default: false,
        description: 'Make a link even if its target is missing or a file is in its way.',
      },
      follow: { type: 'boolean', default: true, description: 'Act on what a link points to.' },
      modification_time: { type: 'string', description: "`now`, `preserve`, or a time in the host's zone." },
      modification_time_format: TIME_FORMAT,
      access_time: { type: 'string', description: "`now`, `preserve`, or a time in the host's zone." },
      access_time_format: TIME_FORMAT,
      ...FILE_PARAMETERS,
      _diff_peek: { type: 'boolean', description: 'Only tell whether the file looks binary, as `appears_binary`.' },
    },
    required: ['path'],
  },
  returns: {
    path: 'The path, for the states `absent`, `directory` and `file`.',
    dest: 'The path, for the states `touch`, `link` and `hard`.',
    ...FILE_RETURNS,
  },
  supportsCheckMode: true,
  plan: 'overlay',
  overlaps: true,

  async run(context): Promise<ModuleResult> {
    const { params, host } = context;
    const { src, recurse } = params;
    // Times are set by a further change.
    const setsTimes = (params.modification_time ?? params.access_time) !== undefined;
    const files = new ManagedFiles(context, setsTimes ? undefined : 'one path');
    let { path } = params;
    // As in Ansible, what the user may not look at counts as absent.
    let [info, contents] = await Promise.all([
      unlessRefused(host.stat(path)),
      recurse && params.state === 'directory' ? unlessRefused(listAll(host, path)) : undefined,
      warnOfMissingAccounts(context),
    ]);
    if (src && params.state !== 'link' && params.state !== 'absent' && (await isFolder(host, info))) {
      path = joinPath(path, basename(src));
      info = await unlessRefused(host.stat(path));
    }
    if (params._diff_peek !== undefined) {
      const { stdout } = await host.run(['head', '-c', '8192', '--', path], { readOnly: true });
      return { path, changed: false, appears_binary: stdout.includes('\0'), ...(await files.resultKeys(info)) };
    }
    const found = stateOf(info);
    const state = params.state ?? (found !== 'absent' ? found : recurse ? 'directory' : 'file');
    const fail = async (message: string): Promise<ModuleFailure> =>
      new ModuleFailure(message, { path, ...(await files.resultKeys(info)) });
    if (recurse && state !== 'directory') throw await fail("recurse option requires state to be 'directory'");
    if (src && state !== 'link' && state !== 'hard')
      throw await fail("src option requires state to be 'link' or 'hard'.");
    const times = state === 'absent' ? {} : await requestedTimes(host, params, state === 'touch' ? 'now' : 'preserve');
    return STATES[state](new FileTask(files, { ...params, path }, times), info, contents);
  },
});

async function warnOfMissingAccounts({
  host,
  params,
  controller,
  checkMode,
}: ModuleContext<FileParams & { readonly state?: string }>): Promise<void> {
  if (!checkMode || params.state === 'absent') return;
  for (const warning of await missingAccounts(host, params)) controller.warn(warning);
}
