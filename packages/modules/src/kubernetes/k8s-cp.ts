import { posix } from 'node:path';
import {
  basename,
  defineModule,
  encodeText,
  HostError,
  type ModuleContext,
  ModuleFailure,
  type ParamsOf,
} from '@understudy/core';
import { failWith } from '../shared/commands.ts';
import { writeThrough } from '../shared/files/write-through.ts';
import { ApiClient, refusedAs } from './api/client.ts';
import { ACCESS_PARAMETERS } from './api/parameters.ts';
import { Resource } from './api/resource.ts';
import { dictsAt, textAt } from './fields.ts';
import { type Member, membersOf } from './pods/archive.ts';
import { CONTAINER_PARAMETERS, type Container } from './pods/exec.ts';
import { ContainerFiles } from './pods/files.ts';

const parameters = {
  properties: {
    ...CONTAINER_PARAMETERS,
    state: { type: 'string', default: 'to_pod', enum: ['to_pod', 'from_pod'], description: 'Which way to copy.' },
    remote_path: { type: 'string', format: 'path', description: 'The file or folder in the pod.' },
    local_path: { type: 'string', format: 'path', description: 'The file or folder on the host.' },
    content: { type: 'string', description: 'Text for a file in the pod, in place of `local_path`.' },
    no_preserve: { type: 'boolean', default: false, description: 'Do not take owners and modes into the pod.' },
    ...ACCESS_PARAMETERS,
  },
  required: ['namespace', 'pod', 'remote_path'],
  mutuallyExclusive: [['local_path', 'content']],
  requiredOneOf: [['local_path', 'content']],
  requiredIf: [{ name: 'state', value: 'from_pod', requires: ['local_path'] }],
} as const;

type Context = ModuleContext<ParamsOf<typeof parameters>>;

export default defineModule({
  name: 'kubernetes.core.k8s_cp',
  summary: 'Copies files and folders between the host and a pod.',
  notes: [
    'To receive files, the container needs `test`, `sh`, `head` and `tar`; to give them, `test`, `find` and `cat`.',
    'As in Ansible, it always reports a change, and takes only the content of regular files out of a pod.',
  ],
  parameters,
  returns: { result: 'A sentence that says what was copied.' },
  supportsCheckMode: true,

  async run(context) {
    const { params } = context;
    const client = await ApiClient.open(context);
    await requireContainer(client, params);
    const copy = params.state === 'from_pod' ? fromPod : params.content === undefined ? toPod : contentToPod;
    const result = await copy(new ContainerFiles(client, params), context).catch(
      failWith(({ message }) => `Failed to copy object due to: ${message}`),
    );
    return { changed: true, result };
  },
});

async function requireContainer(client: ApiClient, { namespace, pod: name, container }: Container): Promise<void> {
  const pod = await Resource.pods(client)
    .read({ namespace, name })
    .catch(refusedAs(`Namespace=${namespace} Kind=Pod Name=${name}: Failed requested object`));
  const all = ['containers', 'initContainers'].flatMap((key) => dictsAt(pod, 'spec', key));
  if (container && !all.some((each) => textAt(each, 'name') === container))
    throw new ModuleFailure(`Pod has no container ${container}`);
}

async function toPod(files: ContainerFiles, { host, params, checkMode }: Context): Promise<string> {
  const { local_path = '', remote_path } = params;
  const source = await host.stat(local_path);
  if (!source) throw new ModuleFailure(`${local_path} does not exist in local filesystem`);
  const isIntoFolder = (await files.kindOf(remote_path)) === 'directory';
  const destination = isIntoFolder ? posix.join(remote_path, basename(local_path)) : remote_path;
  if (!checkMode) await files.unpack(await membersOf(host, source, destination), !params.no_preserve);
  return `${local_path} successfully copied into remote Pod into ${remote_path}`;
}

async function contentToPod(files: ContainerFiles, { host, params, checkMode }: Context): Promise<string> {
  const { content = '', remote_path: path } = params;
  if ((await files.kindOf(path)) === 'directory')
    throw new ModuleFailure('When content is specified, remote path should not be an existing directory');
  const { uid, gid, user: uname } = await host.identity();
  const bytes = encodeText(content);
  const header: Member['header'] = { path, type: 'File', mode: 0o600, uid, gid, uname, size: bytes.length };
  if (!checkMode) await files.unpack([{ header, read: () => [bytes] }], !params.no_preserve);
  return `Content successfully copied into ${path} on remote Pod`;
}

async function fromPod(files: ContainerFiles, context: Context): Promise<string> {
  const { local_path = '', remote_path } = context.params;
  const kind = await files.kindOf(remote_path);
  if (!kind) throw new ModuleFailure(`${remote_path} does not exist in remote pod filesystem`);
  if (!context.checkMode) await (kind === 'file' ? fetchFile : fetchFolder)(files, context, remote_path, local_path);
  return `${remote_path} successfully copied locally into ${local_path}`;
}

async function fetchFile(files: ContainerFiles, context: Context, from: string, to: string): Promise<void> {
  if (await isFolder(context, to)) throw new HostError('EISDIR', to);
  if (!(await isFolder(context, posix.dirname(to)))) throw new HostError('ENOENT', to);
  await writeThrough(context, to, await files.read(from));
}

async function fetchFolder(files: ContainerFiles, context: Context, from: string, to: string): Promise<void> {
  const folder = (await isFolder(context, to)) ? posix.join(to, basename(from)) : to;
  for (const relative of await files.filesIn(from)) {
    const path = posix.join(folder, relative);
    await context.host.makeDirectory(posix.dirname(path), { parents: true });
    await fetchFile(files, context, posix.join(from, relative), path);
  }
}

async function isFolder({ host }: Context, path: string): Promise<boolean> {
  return (await host.stat(path, { follow: true }))?.type === 'directory';
}
