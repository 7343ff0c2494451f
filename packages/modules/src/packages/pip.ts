import {
  type CommandResult,
  defineModule,
  evenInCheckMode,
  joinPath,
  type ModuleContext,
  ModuleFailure,
  type ParamsOf,
  shlexSplit,
} from '@understudy/core';
import { PLAIN_LOCALE, runTool } from '../shared/commands.ts';

const PROPERTIES = {
  name: {
    type: 'array',
    items: { type: 'string' },
    description: 'The packages: names, perhaps with versions; URLs; or paths.',
  },
  version: { type: 'string', description: 'The version, for a single package.' },
  requirements: { type: 'string', description: 'A requirements file on the host.' },
  state: {
    type: 'string',
    enum: ['absent', 'forcereinstall', 'latest', 'present'],
    default: 'present',
    description: 'What is wanted of them.',
  },
  virtualenv: {
    type: 'string',
    format: 'path',
    description: 'A virtual environment to work in, created if it is missing.',
  },
  virtualenv_command: {
    type: 'string',
    format: 'path',
    default: 'virtualenv',
    description: 'What creates it, such as `python3 -m venv`.',
  },
  virtualenv_python: { type: 'string', description: 'The Python for a new environment.' },
  virtualenv_site_packages: {
    type: 'boolean',
    default: false,
    description: "Let a new environment see the system's packages.",
  },
  executable: { type: 'string', format: 'path', description: 'The pip to run, in place of `python3 -m pip`.' },
  extra_args: { type: 'string', description: 'More arguments for pip.' },
  editable: { type: 'boolean', default: false, description: 'Install with `-e`.' },
  chdir: { type: 'string', format: 'path', description: 'The folder to run in.' },
  umask: { type: 'string', description: 'The umask to run with, in octal.' },
  break_system_packages: {
    type: 'boolean',
    default: false,
    description: 'Allow changes to a Python that the system manages.',
  },
} as const;

type Context = ModuleContext<ParamsOf<{ properties: typeof PROPERTIES }>>;

const COMMANDS = {
  present: ['install'],
  absent: ['uninstall', '-y'],
  latest: ['install', '-U'],
  forcereinstall: ['install', '-U', '--force-reinstall'],
} as const;

export default defineModule({
  name: 'ansible.builtin.pip',
  summary: "Installs and removes Python packages with the host's pip.",
  notes: ['Check mode asks pip for a dry run, which takes pip 22.2 or later.'],
  parameters: {
    properties: PROPERTIES,
    requiredOneOf: [['name', 'requirements']],
    mutuallyExclusive: [
      ['name', 'requirements'],
      ['executable', 'virtualenv'],
    ],
  },
  returns: { cmd: 'The command.', stdout: 'What pip printed.', stderr: 'Its errors.' },
  supportsCheckMode: true,

  async run(context) {
    const { params, host, checkMode } = context;
    const { state, requirements, version } = params;
    if (state === 'latest' && version !== undefined)
      throw new ModuleFailure('version is incompatible with state=latest');
    const packages = requirementsOf(params.name ?? [], version);
    if (packages.length === 0 && !requirements)
      return { changed: false, warnings: ['No valid name or requirements file found.'] };
    const folder = params.virtualenv && joinPath(params.chdir ?? '', params.virtualenv);
    const creates = folder !== undefined && (await host.stat(joinPath(folder, 'bin/activate'))) === undefined;
    if (creates && checkMode) return { changed: true };
    if (creates) await createEnvironment(context, folder);

    // Without -y, pip lists what it would remove, and is told no.
    const command = !checkMode
      ? COMMANDS[state]
      : state === 'absent'
        ? ['uninstall']
        : [...COMMANDS[state], '--dry-run'];
    const targets = requirements
      ? ['-r', requirements]
      : packages.flatMap((each) => (params.editable ? ['-e', each] : each));
    const pip = folder ? [joinPath(folder, 'bin/pip')] : await systemPip(context);
    const cmd = [...pip, ...command, ...shlexSplit(params.extra_args ?? ''), ...targets];
    const { stdout, stderr } = await runPython(context, cmd, checkMode ? 'n\n'.repeat(1000) : undefined);
    const changed = creates || /^\s*(Successfully (un)?installed|Would (install|remove))/m.test(stdout);
    const named = { name: params.name ?? null, version: version ?? null, requirements: requirements ?? null };
    return { changed, cmd, ...named, state, virtualenv: folder ?? null, stdout, stderr };
  },
});

/** A list written as text was split at every comma, also inside `a>1,<2` and `a[b,c]`. This mends those. */
export function requirementsOf(names: readonly string[], version: string | undefined): string[] {
  const packages: string[] = [];
  for (const name of names.map((each) => each.trim()).filter((each) => each !== '')) {
    const continues = /^[<>=!~]/.test(name) || /\[[^\]]*$/.test(packages.at(-1) ?? '');
    packages.push(continues && packages.length > 0 ? `${packages.pop()},${name}` : name);
  }
  if (version === undefined) return packages;
  if (packages.length > 1 || /[<>=]/.test(packages[0] ?? '')) {
    throw new ModuleFailure("'version' argument is ambiguous: put each package's version in 'name' instead.");
  }
  return packages.map((name) => `${name}${/^\d/.test(version) ? '==' : ''}${version}`);
}

async function systemPip({ params, controller }: Context): Promise<string[]> {
  if (params.executable) return [params.executable];
  const interpreter = await controller.variable('ansible_python_interpreter');
  return [
    ...(typeof interpreter === 'string' && !interpreter.startsWith('auto') ? shlexSplit(interpreter) : ['python3']),
    '-m',
    'pip',
  ];
}

async function createEnvironment(context: Context, folder: string): Promise<void> {
  const { virtualenv_command: command, virtualenv_python: python, virtualenv_site_packages: shared } = context.params;
  if (python && /pyvenv|-m venv/.test(command)) {
    throw new ModuleFailure(
      'virtualenv_python should not be used when using the venv module or pyvenv as virtualenv_command',
    );
  }
  await runPython(context, [
    ...shlexSplit(command),
    ...(shared ? ['--system-site-packages'] : []),
    ...(python ? [`-p${python}`] : []),
    folder,
  ]);
}

async function runPython({ params, host }: Context, cmd: readonly string[], stdin?: string): Promise<CommandResult> {
  if (params.umask !== undefined && !/^[0-7]+$/.test(params.umask))
    throw new ModuleFailure('umask must be an octal integer');
  const umask = params.umask === undefined ? undefined : Number.parseInt(params.umask, 8);
  const environment = {
    LC_MESSAGES: PLAIN_LOCALE.LC_MESSAGES,
    ...(params.break_system_packages && { PIP_BREAK_SYSTEM_PACKAGES: '1' }),
  };
  const result = await runTool(evenInCheckMode(host), cmd, {
    cwd: params.chdir ?? '/tmp',
    umask,
    environment,
    stdin,
    isolated: true,
  });
  if (result.rc !== 0) throw new ModuleFailure(`stdout: ${result.stdout}\n:stderr: ${result.stderr}`, { cmd });
  return result;
}
