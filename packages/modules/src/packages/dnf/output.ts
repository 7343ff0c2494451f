import { type CommandResult, ModuleFailure } from '@understudy/core';
import type { Backend } from './command.ts';
import { nevraOf, type Package } from './package.ts';

export type Change = readonly [kind: 'Installed' | 'Downgrade' | 'Removed', nevra: string];

const SECTION = /^(Installing|Upgrading|Updating|Downgrading|Reinstalling|Removing)[a-z /]*:\n((?: .*\n)+)/gm;
/** A long name has the rest of its row on the next line. */
const ROW = /^ (\S+)\s+(\w+)\s+(?:0:)?(\d\S*)/gm;

/** What a transaction's table lists, and the versions that would make way. */
export function plannedChanges(output: string, installed: readonly Package[]): Change[] {
  return [...output.matchAll(SECTION)].flatMap(([, verb = '', rows = '']) =>
    [...rows.matchAll(ROW)].flatMap(([, name, arch, version]): Change[] => {
      const nevra = `${name}-${version}.${arch}`;
      if (verb === 'Removing') return [['Removed', nevra]];
      const replaced = /^(Up|Down)/.test(verb) ? installed.filter((old) => old.name === name && old.arch === arch) : [];
      return [
        [verb === 'Downgrading' ? 'Downgrade' : 'Installed', nevra],
        ...replaced.map((old): Change => ['Removed', nevraOf(old)]),
      ];
    }),
  );
}

/** With `--assumeno`, a transaction that could go ahead ends with a failure all the same. */
export function isDeclined({ stdout, stderr }: CommandResult): boolean {
  return /Operation aborted|Exiting on user command/.test(stdout + stderr);
}

function unavailable(spec: string): string {
  return `No package ${spec.replace(/^@/, '')} available.`;
}

/** The requests that nothing matched, in Ansible's words. */
export function unmatchedIn({ stdout, stderr }: CommandResult): string[] {
  const lines = (stdout + stderr).matchAll(/^No (?:match for argument: (.+)|package (\S+) available\.)$/gm);
  return [...new Set([...lines].map(([, name, old = '']) => unavailable(name ?? old)))];
}

/** A failed transaction, in Ansible's words. */
export function failureOf(result: CommandResult, backend: Backend, specs: readonly string[]): ModuleFailure {
  const failure = (message: string, failures: readonly string[]): ModuleFailure =>
    new ModuleFailure(message, { failures, results: [], rc: 1 });
  const unmatched = /no enabled repositories/.test(result.stderr) ? specs.map(unavailable) : unmatchedIn(result);
  if (unmatched.length > 0) return failure('Failed to install some of the specified packages', unmatched);
  const reason = result.stderr.replace(/^[\s\S]*?^Error: /m, '').trimEnd();
  const problems = result.stderr.match(/^ ?Problem( \d+)?: .*(\n {2}.*)*/gm);
  if (!problems) return failure(reason, []);
  return backend === 'dnf5'
    ? failure('Depsolve Error occurred', problems)
    : failure(`Depsolve Error occurred: ${reason}`, []);
}
