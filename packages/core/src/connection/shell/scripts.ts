import { UnderstudyError } from '../../errors/error.ts';
import { type DirectoryOptions, type FileAttributes, type FileTimes, isIsolated, type RunOptions } from '../host.ts';
import { octal, pathWord, printing, word, words } from './quote.ts';

/** The request that runs a program, in a process that shares nothing with the next one. */
export function runScript(argv: readonly string[], options: RunOptions): string {
  const { cwd, stdin, environment = {} } = options;
  const isolated = isIsolated(options);
  const call = `${isolated ? '_u_relayed' : '_u_run'} ${words(argv)}`;
  const fed = stdin === undefined ? `${call} </dev/null` : `${printing(stdin)} 2>/dev/null | ${call}`;
  // Modules try optional tools, and where the shell's own search will do, a missing one costs no process.
  const searchable = !isolated && cwd === undefined && environment.PATH === undefined;
  const before = isolated ? '_u_find_env; ' : searchable ? `_u_require ${word(argv[0] ?? '')} && ` : '';
  return `${setupScript(options)}; ${before}${fed}`;
}

/** Defines the function that gives the next program its folder, umask and environment. */
export function setupScript({ cwd, umask, environment = {} }: RunOptions): string {
  const setup = [
    ...(cwd === undefined ? [] : [`_u_enter ${pathWord(cwd)}`]),
    ...(umask === undefined ? [] : [`umask ${umask.toString(8)}`]),
    ...Object.entries(environment).map(([name, value]) => `export ${variableName(name)}=${word(value)}`),
  ];
  return `_u_setup() { ${setup.join('; ') || ':'}; }`;
}

function variableName(name: string): string {
  if (/^[A-Za-z_]\w*$/.test(name)) return name;
  throw new UnderstudyError('failed', `'${name}' cannot be the name of an environment variable`);
}

export function makeDirectoryScript(path: string, options: DirectoryOptions): string {
  const { parents, mayMakeParents, mode, owners: { owner, group } = {} } = options;
  const target = pathWord(path);
  const mkdir = `mkdir${mode === undefined ? '' : ` -m ${octal(mode)}`}`;
  const script = [
    `${mkdir} ${parents ? '-p ' : ''}${target}`,
    ...attributeCommands(path, { owner, group }, false),
    ...(mode === undefined ? [] : [settingSpecialBits(mode, target)]),
  ].join(' && ');
  if (parents) return `[ -d ${target} ] || { ${script}; }`;
  return mayMakeParents ? `_u_make_above ${target} '${mkdir}' 2>/dev/null; ${script}` : script;
}

/** uutils' `mkdir -m` neither sets setuid and setgid, nor clears a setgid that the folder inherits. */
function settingSpecialBits(mode: number, target: string): string {
  const chmod = `chmod ${octal(mode)} ${target}`;
  return mode & 0o6000 ? chmod : `{ [ ! -g ${target} ] || ${chmod}; }`;
}

/** The commands that give a file its attributes. Changing the owner clears setuid, so it comes first. */
export function attributeCommands(path: string, wanted: FileAttributes & FileTimes, follow = true): string[] {
  const { owner, group, mode, atime, mtime } = wanted;
  const target = pathWord(path);
  const link = follow ? '' : '-h ';
  const commands: string[] = [];
  if (owner !== undefined || group !== undefined) commands.push(`chown ${link}-- ${word(ownership(wanted))} ${target}`);
  if (mode !== undefined) {
    const chmod = `chmod ${octal(mode)} ${target}`;
    commands.push(follow ? chmod : `{ [ -L ${target} ] || ${chmod}; }`);
  }
  if (atime !== undefined) commands.push(touching(`-c -a ${link}`, atime, target));
  if (mtime !== undefined) commands.push(touching(`-c -m ${link}`, mtime, target));
  return commands;
}

/** The first argument of chown. */
export function ownership({ owner, group }: FileAttributes): string {
  return `${owner ?? ''}${group === undefined ? '' : `:${group}`}`;
}

/** BusyBox takes no fraction of a second, nor POSIX's form of `-d`. */
function touching(flags: string, seconds: number, target: string): string {
  const whole = new Date(Math.floor(seconds) * 1000).toISOString().slice(0, 19);
  const fraction = Math.min(seconds - Math.floor(seconds), 0.999999)
    .toFixed(6)
    .slice(1);
  const stamp = whole.replace(/\D/g, '').replace(/\d\d$/, '.$&');
  return `{ touch ${flags}-d ${whole}${fraction}Z ${target} 2>/dev/null || TZ=UTC0 touch ${flags}-t ${stamp} ${target}; }`;
}
