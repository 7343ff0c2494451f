import { statSync } from 'node:fs';
import { basename, defineModule, hasCode, joinPath, ModuleFailure, type ModuleResult } from '@understudy/core';
import { codecFor } from '../shared/files/encoding.ts';
import { ManagedFiles } from '../shared/files/managed-files.ts';
import { locate, PLACE_PARAMETERS, PLACE_RETURNS, place } from '../shared/files/place.ts';
import { bytesSource } from '../shared/files/source.ts';
import { copyOnHost } from './copy/remote.ts';
import type { TreeParams } from './copy/tree-files.ts';

/** In `key=value` form and in single quotes, the backslashes arrive as they were typed. */
const NEWLINES = new Map([
  ['\n', '\n'],
  ['\r', '\r'],
  ['\r\n', '\r\n'],
  ['\\n', '\n'],
  ['\\r', '\r'],
  ['\\r\\n', '\r\n'],
]);

export default defineModule({
  name: 'ansible.builtin.template',
  summary: 'Renders a Jinja template and puts the result on the host.',
  parameters: {
    properties: {
      src: { type: 'string', description: 'The template, looked for in `templates/`.' },
      ...PLACE_PARAMETERS,
      newline_sequence: { type: 'string', default: '\\n', description: 'What ends a line: `\\n`, `\\r` or `\\r\\n`.' },
      output_encoding: {
        type: 'string',
        default: 'utf-8',
        takesNull: true,
        description: 'The encoding of the file that is written.',
      },
      trim_blocks: {
        type: 'boolean',
        default: true,
        takesNull: true,
        description: 'Drop the newline after a block tag.',
      },
      lstrip_blocks: {
        type: 'boolean',
        default: false,
        takesNull: true,
        description: 'Drop the indentation before a block tag.',
      },
      block_start_string: { type: 'string', description: 'What opens a block, in place of `{%`.' },
      block_end_string: { type: 'string', description: 'What closes a block, in place of `%}`.' },
      variable_start_string: { type: 'string', description: 'What opens an expression, in place of `{{`.' },
      variable_end_string: { type: 'string', description: 'What closes an expression, in place of `}}`.' },
      comment_start_string: { type: 'string', description: 'What opens a comment, in place of `{#`.' },
      comment_end_string: { type: 'string', description: 'What closes a comment, in place of `#}`.' },
      remote_src: {
        type: 'boolean',
        default: false,
        takesNull: true,
        description: 'Only for the local connection: a template is always read on the controller.',
      },
      decrypt: {
        type: 'boolean',
        default: true,
        takesNull: true,
        description: 'Has no effect: a vault file is always decrypted.',
      },
      state: { type: 'string', description: 'Refused, as in Ansible.' },
    },
  },
  returns: PLACE_RETURNS,
  supportsCheckMode: true,
  supportsAsync: false,
  plan: 'overlay',
  overlaps: true,

  async run(context) {
    const { params, controller } = context;
    const { src, dest } = params;
    const newline = NEWLINES.get(params.newline_sequence);
    if (params.state !== undefined) throw new ModuleFailure("'state' cannot be specified on a template");
    if (src === undefined || dest === undefined) throw new ModuleFailure('src and dest are required');
    if (newline === undefined) throw new ModuleFailure('newline_sequence needs to be one of: \n, \r or \r\n');

    const path = controller.findFile('templates', src);
    const rendering = controller.renderFile(path, {
      name: src,
      destination: dest,
      newline,
      trimBlocks: params.trim_blocks,
      lstripBlocks: params.lstrip_blocks,
      blockStart: params.block_start_string,
      blockEnd: params.block_end_string,
      variableStart: params.variable_start_string,
      variableEnd: params.variable_end_string,
      commentStart: params.comment_start_string,
      commentEnd: params.comment_end_string,
    });
    const [text, codec] = await Promise.all([
      rendering.catch(nameUndefined),
      codecFor(params.output_encoding || 'utf-8'),
    ]);
    const mode = params.mode === 'preserve' ? statSync(path).mode & 0o7777 : undefined;
    const files = new ManagedFiles(context, params.remote_src ? undefined : 'one path');
    if (params.remote_src)
      return copyRendered(files, basename(path), codec.encode(text), { ...params, dest, mode: mode ?? params.mode });
    const destination = await locate(files, dest, basename(path), params);
    return place(files, bytesSource(codec.encode(text), path, mode ?? 0o644), destination, params);
  },
});

/** Ansible then looks for the rendered file on the host, and finds it only if that is the controller. */
async function copyRendered(
  files: ManagedFiles,
  name: string,
  content: Buffer,
  params: TreeParams,
): Promise<ModuleResult> {
  const { host, controller } = files.context;
  if ((await controller.connection()).type !== 'local')
    throw new ModuleFailure('remote_src does not apply: a template is always read on the controller');
  const path = joinPath(await host.scratch(), name);
  await host.writeFile(path, content);
  return copyOnHost(files, path, params);
}

/** Playbooks look for this name in the message. */
function nameUndefined(error: unknown): never {
  if (hasCode(error, 'undefined')) throw error.withMessage(`AnsibleUndefinedVariable: ${error.message}`);
  throw error;
}
