import { type Declaration, fnmatch, type ToolModel, type ToolModels } from '@understudy/core';
import { linesOf } from '../../shared/commands.ts';
import { asLines, succeeds } from '../../shared/tool-answers.ts';
import { isDeclined, plannedChanges } from './output.ts';
import { nevraOf, parsePackages, RPM_FORMAT } from './package.ts';

const KIND = 'package';
const VERBS = ['install', 'remove', 'upgrade', 'autoremove'];
const NEVRA = /^(.*)-((?:(\d+):)?([^-]+)-([^-]+)\.(\w+))$/;

/** `rpm -q --queryformat FORMAT` with `-a`, or with a name. What a planned package provides is not known. */
const rpm: ToolModel = async ({ args, ask, declared }) => {
  const spec = args.includes('--') ? (args.at(-1) ?? '') : '*';
  if (args[0] !== '-q' || args[2] !== RPM_FORMAT || args.includes('-p')) return undefined;
  declared.find(KIND, spec);
  const planned = declared.all(KIND);
  if (planned.length === 0) return undefined;
  const replaced = planned.flatMap(({ name, before }) => (before ? `${name}-${before.version}` : []));
  const kept = linesOf((await ask(['rpm', ...args])).stdout).filter((line) =>
    parsePackages(line).every((each) => !replaced.includes(nevraOf(each))),
  );
  const added = planned.flatMap(({ name, after }) => {
    const [nevra = '', , , epoch = '0', version, release, arch] = NEVRA.exec(`${name}-${after?.version}`) ?? [];
    const spellings = [name, `${name}-${version}`, `${name}-${version}-${release}`, nevra];
    return after && spellings.some((each) => fnmatch(each, spec))
      ? [name, epoch, version, release, arch].join('|')
      : [];
  });
  return succeeds(asLines([...kept, ...added]));
};

/** dnf's own table says what a transaction would do to the real host. Of the plan's packages, only those named are weighed. */
function modelOf(program: string): ToolModel {
  return async ({ args, ask, declared, host, startsPrograms }) => {
    const at = args.findIndex((word, index) => word === '-y' && VERBS.includes(args[index + 1] ?? ''));
    const isElsewhere = args.some((word) => /^--(installroot|downloadonly)/.test(word));
    if (at < 0 || isElsewhere || (await host.identity()).uid !== 0) return undefined;
    const result = await ask([program, ...args.with(at, '--assumeno')]);
    if (result.rc !== 0 && !isDeclined(result)) return result;
    const installed = parsePackages((await ask(['rpm', '-q', '--queryformat', RPM_FORMAT, '-a'])).stdout);
    const steps = new Map<string, Declaration>();
    for (const [change, nevra] of plannedChanges(result.stdout, installed)) {
      const [, name = '', version = ''] = NEVRA.exec(nevra) ?? [];
      const step = steps.get(name) ?? { kind: KIND, name, before: undefined, after: undefined };
      steps.set(name, { ...step, [change === 'Removed' ? 'before' : 'after']: { version } });
    }
    const undone = declared.all(KIND).filter(({ name }) => args.includes(name) && !steps.has(name));
    for (const step of steps.values()) declared.declare(step);
    if (args[at + 1] !== 'upgrade') for (const step of undone) declared.declare({ ...step, after: step.before });
    if (steps.size > 0) startsPrograms();
    return succeeds(result.stdout);
  };
}

export const DNF_TOOLS: ToolModels = { rpm, dnf: modelOf('dnf'), dnf5: modelOf('dnf5'), yum: modelOf('yum') };
