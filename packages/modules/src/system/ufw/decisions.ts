import { isIPv4, isIPv6 } from 'node:net';
import { ModuleFailure } from '@understudy/core';
import { linesOf, option, when } from '../../shared/commands.ts';
import type { UfwParams } from './parameters.ts';

export function checkDirection({
  default: policy,
  rule,
  direction,
  route,
  interface_in,
  interface_out,
}: UfwParams): void {
  const isShort = direction === 'in' || direction === 'out';
  if (policy !== undefined && isShort)
    throw new ModuleFailure(
      'For default, direction must be one of "outgoing", "incoming" and "routed", or direction must not be specified.',
    );
  if (rule !== undefined && direction !== undefined && !isShort)
    throw new ModuleFailure('For rules, direction must be one of "in" and "out", or direction must not be specified.');
  if (rule !== undefined && !route && interface_in && interface_out)
    throw new ModuleFailure('Only route rules can combine interface_in and interface_out');
}

/** The rule in ufw's full syntax. */
export function ruleWords(params: UfwParams, position: number | undefined): string[] {
  const given = (word: string, value: string | undefined): string[] => option(word, value || undefined);
  return [
    ...when(params.route, 'route'),
    ...(params.delete ? ['delete'] : option('insert', position)),
    ...[params.rule, params.direction].filter((word) => word !== undefined),
    ...given('on', params.interface),
    ...when(Boolean(params.interface_in), 'in', ...given('on', params.interface_in)),
    ...when(Boolean(params.interface_out), 'out', ...given('on', params.interface_out)),
    ...when(params.log, 'log'),
    ...given('from', params.from_ip),
    ...given('port', params.from_port),
    ...given('to', params.to_ip),
    ...given('port', params.to_port),
    ...given('proto', params.proto),
    ...given('app', params.name),
    ...given('comment', params.comment),
  ];
}

/** The number for `insert`, given `ufw status numbered`. Undefined past the last rule, where ufw would refuse it. */
export function relativePosition(
  insert: number,
  anchor: UfwParams['insert_relative_to'],
  listing: string,
): number | undefined {
  const rules = [...listing.matchAll(/^\[ *(\d+)\] (.*)/gm)].map(([, number, text = '']) => ({
    number: Number(number),
    text,
  }));
  const last = rules.at(-1)?.number ?? 0;
  const lastV4 = rules.findLast(({ text }) => !text.includes('(v6)'))?.number ?? 0;
  const from = {
    zero: 0,
    'first-ipv4': 1,
    'last-ipv4': lastV4 || 1,
    'first-ipv6': lastV4 + 1,
    'last-ipv6': last > lastV4 ? last : last + 1,
  }[anchor];
  return from + insert > last ? undefined : from + insert;
}

/** The lines by which ufw remembers its rules. */
export function tuplesIn(text: string): string[] {
  return linesOf(text).filter((line) => line.startsWith('### tuple'));
}

/** Whether the output of `ufw --dry-run` for a rule differs from the rules in force. */
export function ruleWouldChange({ from_ip, to_ip }: UfwParams, dryRun: string, current: readonly string[]): boolean {
  if (linesOf(dryRun).every((line) => line.includes('Skipping'))) return false;
  // For a rule of one address family, ufw prints only that family's rules.
  const family = [isIPv4, isIPv6].find((test) => [from_ip, to_ip].some((address) => test(address.replace(/\/.*/, ''))));
  const relevant = (tuples: readonly string[]): string =>
    tuples.filter((line) => !family || line.split(/[ /]/).some((word) => family(word))).join('\n');
  return relevant(tuplesIn(dryRun)) !== relevant(current);
}

/** Whether the task's state, policy or logging differs from `ufw status verbose`. */
export function settingsWouldChange(
  { state, default: policy, logging, direction = 'incoming' }: UfwParams,
  status: string,
): boolean {
  const active = status.includes(' active');
  const currentPolicy = new RegExp(`^Default:.*?(\\w+) \\(${direction}\\)`, 'm').exec(status)?.[1];
  const [, logs, level] = /^Logging: (on|off)(?: \((\w+)\))?/m.exec(status) ?? [];
  return (
    (state !== undefined && state !== (active ? 'enabled' : 'disabled')) ||
    (policy !== undefined && currentPolicy !== policy && currentPolicy !== 'disabled') ||
    (logging !== undefined && logging !== logs && logging !== level)
  );
}
