import { type Fields, fnmatch, type ToolModel, type ToolModels } from '@understudy/core';
import { linesOf } from '../../shared/commands.ts';
import { asLines, succeeds } from '../../shared/tool-answers.ts';
import { aptGet, IN_MEMORY, KIND } from './apt-get-model.ts';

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
