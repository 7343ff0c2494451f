import type { ParameterRules } from './schema.ts';

/** Judged on what the task gave, before defaults. */
export function exclusionFaults(rules: ParameterRules, isGiven: (name: string) => boolean): string[] {
  const clashes = rules.mutuallyExclusive?.filter((names) => names.filter(isGiven).length > 1) ?? [];
  return clashes.length > 0
    ? [`parameters are mutually exclusive: ${clashes.map((names) => names.join('|')).join(', ')}`]
    : [];
}

/** Judged on the parameters with their defaults. */
export function dependencyFaults(rules: ParameterRules, params: Readonly<Record<string, unknown>>): string[] {
  const has = (name: string): boolean => params[name] !== undefined;
  const missing = (names: readonly string[]): string[] => names.filter((name) => !has(name));
  const faults: string[] = [];
  for (const names of rules.requiredTogether ?? []) {
    if (names.some(has) && !names.every(has)) faults.push(`parameters are required together: ${names.join(', ')}`);
  }
  for (const names of rules.requiredOneOf ?? []) {
    if (!names.some(has)) faults.push(`one of the following is required: ${names.join(', ')}`);
  }
  for (const { name, value, requires, any } of rules.requiredIf ?? []) {
    if (params[name] !== value || (any ? requires.some(has) : requires.every(has))) continue;
    faults.push(
      `${name} is ${spell(value)} but ${any ? 'any' : 'all'} of the following are missing: ${missing(requires).join(', ')}`,
    );
  }
  for (const [name, requires] of Object.entries(rules.dependentRequired ?? {})) {
    if (has(name) && !requires.every(has))
      faults.push(`missing parameter(s) required by '${name}': ${missing(requires).join(', ')}`);
  }
  return faults;
}

/** A choice as Python prints it. */
export function spell(choice: string | number | boolean): string {
  if (typeof choice !== 'boolean') return String(choice);
  return choice ? 'True' : 'False';
}
