import type { CommandResult, Declaration, ToolCall, ToolModel } from '@understudy/core';
import { fails } from '../../shared/tool-answers.ts';
import { compareDebian } from '../versions.ts';

export const KIND = 'package';
/** Even for a question or a simulation, apt would otherwise write its cache anew, and log what its planner did. */
export const IN_MEMORY = ['Cache::pkgcache', 'Cache::srcpkgcache', 'Log::Planner'].flatMap((file) => [
  '-o',
  `Dir::${file}=`,
]);

const VERBS = ['install', 'remove', 'upgrade', 'dist-upgrade', 'autoremove', 'build-dep'];
const RECOMMENDS = 'APT::Install-Recommends';
const DOWNGRADE = 'E: Packages were downgraded and -y was used without --allow-downgrades.';

/** apt's own simulation says what a command would do. The scripts of the packages are another matter. */
export const aptGet: ToolModel = async (call) => {
  const { args, declared, host } = call;
  const verb = args.find((word) => VERBS.includes(word));
  if (verb === undefined || (await host.identity()).uid !== 0) return undefined;
  const isByName = verb === 'install' || verb === 'remove';
  const result = await (isByName ? simulateAfterEarlier(call, verb) : simulate(call, args));
  if (result.rc !== 0) return result;

  const steps = stepsIn(result.stdout);
  const earlier = new Map(declared.all(KIND).map((each) => [each.name, each]));
  // Such a simulation covers the whole plan, so what it leaves out is back to what the host has.
  const undone = isByName ? [...earlier.values()].filter(({ name }) => !steps.some((step) => step.name === name)) : [];
  const changes = [...steps, ...undone.map((each) => ({ ...each, after: each.before }))];
  const mayDowngrade = args.includes('--allow-downgrades') || args.includes('--force-yes');
  if (!mayDowngrade && changes.some((step) => isDowngrade(earlier.get(step.name), step))) return fails(100, DOWNGRADE);
  for (const step of changes)
    if (!earlier.has(step.name) || earlier.get(step.name)?.after?.version !== step.after?.version)
      declared.declare(step);
  if (changes.length > 0) call.startsPrograms();
  // The module has found that there is something to do, and would take apt's counts to say otherwise.
  return undone.length > 0 ? { ...result, stdout: result.stdout.replace(/^0 upgraded, 0 newly.*\n/m, '') } : result;
};

function simulate({ ask }: ToolCall, args: readonly string[]): Promise<CommandResult> {
  return ask(['apt-get', '--simulate', ...IN_MEMORY, ...args]);
}

/**
 * apt sees only the real host, so it is asked for all that the plan has installed and removed together with the new request.
 * An earlier wish that cannot go with it gives way, as a package goes when one that it needs is removed.
 */
async function simulateAfterEarlier(call: ToolCall, verb: string): Promise<CommandResult> {
  const end = call.args.indexOf('--') + 1;
  const named = call.args.slice(end);
  const request = [
    ...call.args.slice(0, end).map((word) => (word === verb ? 'install' : word)),
    ...named.map((word) => (verb === 'remove' ? `${word}-` : word)),
  ];
  const recommended = verb === 'install' ? await recommendedAnew(call, named) : [];
  const wishes = call.declared
    .all(KIND)
    .filter(({ name, after }) => !named.map(nameIn).includes(name) && (after || !recommended.includes(name)))
    .map(({ name, after }) => (after ? `${name}=${after.version}` : `${name}-`));
  const whole = await simulate(call, [...request, ...wishes]);
  if (whole.rc === 0 || wishes.length === 0) return whole;
  let result = await simulate(call, request);
  for (const wish of result.rc === 0 ? wishes : []) {
    const tried = await simulate(call, [...request, wish]);
    if (tried.rc !== 0) continue;
    request.push(wish);
    result = tried;
  }
  return result;
}

/** What a package that the plan has removed would bring back with it. To apt it never left, so apt would add nothing. */
async function recommendedAnew({ args, ask, declared }: ToolCall, named: readonly string[]): Promise<string[]> {
  const isRemoved = (name: string): boolean => declared.all(KIND).some((each) => each.name === name && !each.after);
  const returning = named.filter((word) => isRemoved(nameIn(word)));
  if (returning.length === 0) return [];
  const options = args.flatMap((word) => (word.startsWith(`${RECOMMENDS}=`) ? ['-o', word] : []));
  const [setting, relations] = await Promise.all([
    ask(['apt-config', ...options, 'shell', 'value', `${RECOMMENDS}/b`]),
    ask(['apt-cache', ...IN_MEMORY, 'depends', '--', ...returning]),
  ]);
  if (!setting.stdout.includes('true')) return [];
  return Array.from(relations.stdout.matchAll(/^ {2}Recommends: (\w\S*)/gm), ([, name = '']) => name).filter(isRemoved);
}

function nameIn(argument: string): string {
  return argument.replace(/[:=].*/, '');
}

/** Reads lines such as `Inst NAME [OLD] (NEW ...)` and `Remv NAME [OLD]`. */
function stepsIn(output: string): Declaration[] {
  const lines = output.matchAll(/^(Inst|Remv|Purg) ([^\s:]+)\S*(?: \[(\S+)\])?(?: \((\S+))?/gm);
  return Array.from(lines, ([, action, name = '', old, version = '']) => {
    if (action !== 'Inst') return { kind: KIND, name, before: { version: old ?? 'its settings' }, after: undefined };
    return { kind: KIND, name, before: old === undefined ? undefined : { version: old }, after: { version } };
  });
}

function isDowngrade(earlier: Declaration | undefined, { after }: Declaration): boolean {
  const [from, to] = [earlier?.after?.version, after?.version];
  return from !== undefined && to !== undefined && compareDebian(to, from) < 0;
}
