import type { ModuleDescription, ParameterSchema } from '@understudy/core';

type Rules = Omit<ParameterSchema, 'type'>;

const code = (value: unknown): string => `\`${typeof value === 'string' && value ? value : JSON.stringify(value)}\``;
const codes = (values: readonly unknown[]): string => values.map(code).join(', ');

/** A module's reference page: Markdown that also reads well in a terminal. */
export function modulePage(module: ModuleDescription, tests: readonly string[] = []): string {
  const { name, summary, aliases = [], file, parameters, returns = {}, notes = [], supportsCheckMode } = module;
  const facts = [
    aliases.length > 0 && `Also named ${codes(aliases)}.`,
    file && `Defined in ${file}.`,
    !file?.endsWith('.py') && (supportsCheckMode ? 'It supports check mode.' : 'It is skipped in check mode.'),
  ];
  const section = (title: string, lines: readonly string[]): string[] =>
    lines.length > 0 ? [`## ${title}`, lines.join('\n')] : [];
  const parts = [
    `# ${name}`,
    [summary, ...facts].filter(Boolean).join(' '),
    ...section('Parameters', parameterLines(parameters, '')),
    ...section(
      'Rules',
      ruleLines(parameters).map((rule) => `- ${rule}`),
    ),
    ...section(
      'Result',
      Object.entries(returns).map(([key, text]) => `- ${code(key)}: ${text}`),
    ),
    ...section(
      'Notes',
      notes.map((note) => `- ${note}`),
    ),
    ...section(
      'Tests',
      tests.map((test) => `- ${test}`),
    ),
  ];
  return `${parts.join('\n\n')}\n`;
}

function parameterLines({ properties = {}, required = [] }: Rules, indent: string): string[] {
  return Object.entries(properties).flatMap(([name, schema]) => {
    const traits = [typeOf(schema), required.includes(name) && 'required', schema.secret && 'secret'].filter(Boolean);
    const choices = schema.enum ?? schema.items?.enum;
    const sentences = [
      schema.description,
      choices && `One of ${codes(choices)}.`,
      schema.default !== undefined && `Default: ${code(schema.default)}.`,
      schema.aliases?.length && `Also named ${codes(schema.aliases)}.`,
      schema.unsupported !== undefined && `Not supported: ${schema.unsupported.replace(/\.?$/, '.')}`,
    ].filter(Boolean);
    const label = name === '_raw_params' ? 'free-form text' : code(name);
    const line = `${indent}- ${label} (${traits.join(', ')})${sentences.length > 0 ? ': ' : ''}${sentences.join(' ')}`;
    return [line, ...parameterLines(schema.items ?? schema, `${indent}  `)];
  });
}

function typeOf({ type, format, items }: ParameterSchema): string {
  if (type === 'array') return items?.type ? `list of ${typeOf(items)}` : 'list';
  return format ?? (type === 'object' ? 'dict' : (type ?? 'any'));
}

function ruleLines(rules: Rules): string[] {
  return [
    ...(rules.mutuallyExclusive ?? []).map((names) => `At most one of ${codes(names)}.`),
    ...(rules.requiredOneOf ?? []).map((names) => `At least one of ${codes(names)}.`),
    ...(rules.requiredTogether ?? []).map((names) => `All or none of ${codes(names)}.`),
    ...(rules.requiredIf ?? []).map(
      ({ name, value, requires, any }) =>
        `${code(`${name}: ${value}`)} needs ${any ? 'one of ' : ''}${codes(requires)}.`,
    ),
    ...Object.entries(rules.dependentRequired ?? {}).map(([name, needs]) => `${code(name)} needs ${codes(needs)}.`),
  ];
}
