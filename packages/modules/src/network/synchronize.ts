import { resolve } from 'node:path';
import {
  type CommandResult,
  defineModule,
  evenInCheckMode,
  type Host,
  type ModuleContext,
  ModuleFailure,
  type ModuleResult,
  passwordHelper,
  shellQuote,
  toStr,
} from '@understudy/core';
import { linesOf, runTool } from '../shared/commands.ts';
import { CHANGE_MARK, copyOptions, remotePath, routeOptions } from './synchronize/arguments.ts';
import { type Params, parameters } from './synchronize/parameters.ts';

type Context = ModuleContext<Params>;

export default defineModule({
  name: 'ansible.posix.synchronize',
  summary: 'Copies trees of files with rsync, between the host and the controller or a delegate.',
  notes: [
    "From the controller, rsync takes the connection's route and checks host keys as it does, whatever `use_ssh_args` and `verify_host` say.",
  ],
  parameters,
  returns: { cmd: 'The rsync command.', msg: 'The changes, as rsync lists them.', rc: 'Its exit code.' },
  supportsCheckMode: true,
  plan: 'dry run',

  async run(context) {
    const { params, host, controller, checkMode } = context;
    const { delegate, hostName } = controller;
    const own = await controller.connection();
    const target = delegate === undefined ? own : await controller.connection(hostName);
    const oneMachine =
      delegate === undefined ? own.type === 'local' : delegate === hostName || delegate === target.address;
    const far = oneMachine || target.type === 'local' ? undefined : { ...target, become: own.become };
    const fromController = delegate === undefined || own.type === 'local';
    const near = far && fromController ? controller.local : host;

    const locate = async (path: string, isFar: boolean): Promise<string> => {
      if (far && isFar) return remotePath(path, far, params.set_remote_user);
      const expanded = await near.expandPath(path);
      return fromController ? onController(context, expanded) : expanded.replace(/^-/, './-');
    };
    const argv = [
      params._local_rsync_path,
      ...copyOptions(params, checkMode),
      ...(far ? routeOptions(params, far, fromController) : []),
      ...params.rsync_opts,
      ...(await linkOptions(near, params)),
      `--out-format=${CHANGE_MARK}%i %n%L`,
      await locate(params.src, params.mode === 'pull'),
      await locate(params.dest, params.mode === 'push'),
    ];
    return report(context, argv, await runRsync(near, argv, far?.password));
  },
});

/** A relative path is looked for in the role and then beside the playbook, each time in `files` first. A final slash matters to rsync. */
async function onController({ controller }: Context, path: string): Promise<string> {
  if (path.startsWith('/') || path.includes(':')) return path;
  const [role, playbook] = await Promise.all([controller.variable('role_path'), controller.variable('playbook_dir')]);
  const bases = [...(role ? [toStr(role)] : []), toStr(playbook ?? '.')];
  const candidates = bases.flatMap((base) => [resolve(base, 'files', path), resolve(base, path)]);
  const found = await Promise.all(candidates.map((candidate) => controller.local.stat(candidate)));
  const chosen = found.find((info) => info !== undefined)?.path ?? resolve(toStr(playbook ?? '.'), path);
  return path.endsWith('/') ? `${chosen}/` : chosen;
}

async function linkOptions(near: Host, { link_dest = [], dest }: Params): Promise<string[]> {
  if (link_dest.length === 0) return [];
  const { cwd } = await near.identity();
  const folders = await Promise.all(link_dest.map(async (folder) => resolve(cwd, await near.expandPath(folder))));
  if (folders.some((folder) => resolve(cwd, dest).startsWith(folder))) {
    throw new ModuleFailure(`Hardlinking into a subdirectory of the source would cause recursion. ${dest}`);
  }
  // Twice verbose, rsync also lists the files that it left alone.
  return ['-H', '-vv', ...folders.map((folder) => `--link-dest=${folder}`)];
}

async function runRsync(near: Host, argv: readonly string[], password: string | undefined): Promise<CommandResult> {
  if (!password) return runTool(evenInCheckMode(near), argv);
  const folder = await near.makeTemporary('directory');
  try {
    const { path, content, environment } = passwordHelper(folder, password);
    await near.writeFile(path, content, { mode: 0o700 });
    return await runTool(evenInCheckMode(near), argv, { environment });
  } finally {
    await near.remove(folder, { recursive: true });
  }
}

function report(
  { params, diffMode }: Context,
  argv: readonly string[],
  { rc, stdout, stderr }: CommandResult,
): ModuleResult {
  const cmd = argv.map(shellQuote).join(' ');
  if (rc !== 0) throw new ModuleFailure(stderr, { rc, cmd });
  const changed = params.link_dest?.length ? !stdout.includes(`${CHANGE_MARK}.`) : stdout.includes(CHANGE_MARK);
  const msg = stdout.replaceAll(CHANGE_MARK, '');
  return { changed, msg, rc, cmd, stdout_lines: linesOf(msg), diff: diffMode ? { prepared: msg } : undefined };
}
