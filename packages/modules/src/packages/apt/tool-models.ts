import {
  type CommandResult,
  type Fields,
  fnmatch,
  type ToolCall,
  type ToolModel,
  type ToolModels,
} from '@understudy/core';
import { linesOf } from '../../shared/commands.ts';
import { asLines, succeeds } from '../../shared/tool-answers.ts';

const KIND = 'package';
/** apt would otherwise write its cache anew whenever that is out of date, even for a question. */
const IN_MEMORY = ['-o', 'Dir::Cache::pkgcache=', '-o', 'Dir::Cache::srcpkgcache='];
const CHANGES_PACKAGES = ['install', 'remove', 'upgrade', 'dist-upgrade', 'autoremove', 'build-dep'];

/** `dpkg-query --show --showformat FORMAT [-- PATTERN...]`, where each line starts with the package's name. */
const dpkgQuery: ToolModel = async ({ args, ask, declared }) => {
  const [, flag, format = '', , ...patterns] = args;
  const names = patterns.map((pattern) => pattern.replace(/:.*/, ''));
  for (const name of names) declared.find(KIND, name);
  const planned = declared
    .all(KIND)
    .filter(({ name }) => names.length === 0 || names.some((each) => fnmatch(name, each)));
  if (flag !== '--showformat' || planned.length === 0) return undefined;
  const [real, architecture] = await Promise.all([ask(['dpkg-query', ...args]), ask(['dpkg', '--print-architecture'])]);
  const kept = linesOf(real.stdout).filter((line) => !planned.some(({ name }) => line.startsWith(`${name}\t`)));
  const added = planned.flatMap(({ name, after }) => {
    if (!after) return [];
    const [Version = '', Architecture] = [after.version, architecture.stdout.trim()];
    const values: Fields = { Package: name, Version, Architecture, Status: 'install ok installed' };
    return format
      .replace(/\$\{(\w+)\}/g, (_, field) => values[field] ?? '')
      .replaceAll('\\t', '\t')
      .replace(/\\n$/, '');
  });
  return succeeds(asLines([...kept, ...added]));
};

/** apt's own simulation says what a command would do. The scripts of the packages are another matter. */
const aptGet: ToolModel = async (call) => {
  const verb = call.args.find((word) => CHANGES_PACKAGES.includes(word));
  if (verb === undefined || (await call.host.identity()).uid !== 0) return undefined;
  const named = call.args.includes('--') ? call.args.slice(call.args.indexOf('--') + 1) : [];
  const result = await call.ask([
    'apt-get',
    '--simulate',
    ...IN_MEMORY,
    ...call.args,
    ...earlierRequests(call, verb, named),
  ]);
  if (result.rc !== 0) return result;
  if (declareSimulated(call, result)) call.startsPrograms();
  // To apt, what the plan has installed or removed never was.
  for (const { name, before } of call.declared.all(KIND).filter((each) => named.includes(each.name))) {
    const isUndone =
      verb === 'remove' ? !before : before && !new RegExp(`^Inst ${escaped(name)}[ :]`, 'm').test(result.stdout);
    if (isUndone) call.declared.declare({ kind: KIND, name, before, after: before });
  }
  // The module has found that something is to do, and would take these counts to say otherwise.
  return named.length > 0 ? { ...result, stdout: result.stdout.replace(/^0 upgraded, 0 newly.*\n/m, '') } : result;
};

function escaped(name: string): string {
  return name.replace(/[.+]/g, '\\$&');
}

/** The packages that the plan has installed go along with a later `install`, so that apt weighs them too. */
function earlierRequests({ declared }: ToolCall, verb: string, named: readonly string[]): string[] {
  const isNamed = (name: string): boolean => named.some((word) => word.replace(/[:=].*/, '') === name);
  const installed = declared.all(KIND).filter(({ name, after }) => after && !isNamed(name));
  return verb === 'install' ? installed.map(({ name, after }) => `${name}=${after?.version}`) : [];
}

/** Reads lines such as `Inst NAME [OLD] (NEW ...)` and `Remv NAME [OLD]`. Returns whether there were any. */
function declareSimulated({ declared }: ToolCall, { stdout }: CommandResult): boolean {
  const steps = [...stdout.matchAll(/^(Inst|Remv|Purg) ([^\s:]+)\S*(?: \[(\S+)\])?(?: \((\S+))?/gm)];
  for (const [, action, name = '', old, version = ''] of steps) {
    const before =
      old === undefined ? (action === 'Inst' ? undefined : { version: 'its settings only' }) : { version: old };
    const after = action === 'Inst' ? { version } : undefined;
    const planned = declared.all(KIND).find((each) => each.name === name);
    if (!planned || planned.after?.version !== after?.version) declared.declare({ kind: KIND, name, before, after });
  }
  return steps.length > 0;
}

const aptCache: ToolModel = ({ args, ask }) => ask(['apt-cache', ...IN_MEMORY, ...args]);

/** `apt-mark manual NAME...` */
const aptMark: ToolModel = async ({ args: [verb, ...names], declared }) => {
  if (verb !== 'manual') return undefined;
  for (const name of names)
    declared.declare({ kind: 'apt mark', name, before: { mark: 'auto' }, after: { mark: verb } });
  return succeeds();
};

export const APT_TOOLS: ToolModels = {
  'dpkg-query': dpkgQuery,
  'apt-get': aptGet,
  'apt-cache': aptCache,
  'apt-mark': aptMark,
};
