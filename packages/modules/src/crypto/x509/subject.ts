import { type Dict, ModuleFailure, toStr } from '@understudy/core';
import { type Attribute, explaining } from './names.ts';
import type { RequestParams } from './request-parameters.ts';

/** The subject that a task asks for, from all the parameters that can give one. */
export function subjectOf(params: RequestParams): Attribute[] {
  const named = Object.entries({
    C: params.country_name,
    ST: params.state_or_province_name,
    L: params.locality_name,
    O: params.organization_name,
    OU: params.organizational_unit_name,
    CN: params.common_name,
    emailAddress: params.email_address,
  }).flatMap(([type, value]): Attribute[] => (value ? [[type, value]] : []));
  if (!params.subject_ordered?.length) return [...named, ...attributesIn(params.subject ?? new Map(), 'subject')];
  if (named.length > 0) throw new ModuleFailure('subject_ordered cannot be combined with any other subject field');
  return params.subject_ordered.flatMap((entry, at) => {
    const place = `#${at + 1} in subject_ordered`;
    if (entry.size !== 1)
      throw new ModuleFailure(`Entry ${place} must be a dictionary with exactly one key-value pair`);
    return explaining(`Error while processing entry ${place}`, () => attributesIn(entry, 'subject_ordered'));
  });
}

function attributesIn(parts: Dict, parameter: string): Attribute[] {
  return [...parts].flatMap(([type, values]) =>
    [values].flat().map((value): Attribute => {
      const start = `Value for ${toStr(type)} in ${parameter} must`;
      if (typeof value !== 'string') throw new ModuleFailure(`${start} be either a string or a list of strings`);
      if (value === '') throw new ModuleFailure(`${start} not be an empty string`);
      return [toStr(type), value];
    }),
  );
}

export function alternativeNames(params: RequestParams, subject: readonly Attribute[]): readonly string[] | undefined {
  const common = subject.find(([type]) => type === 'CN' || type === 'commonName');
  return !params.subject_alt_name?.length && params.use_common_name_for_san && common
    ? [`DNS:${common[1]}`]
    : params.subject_alt_name;
}
