// The licence notices of the libraries in the bundle, which their licences require to go with it.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

/** `inputs` are the bundled files, as paths from `root`. */
export function noticesFor(root, inputs) {
  const folders = new Set(inputs.flatMap((path) => /.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []));
  const notices = [...folders].map((folder) => noticeOf(join(root, folder))).sort();
  return ['This package bundles the following libraries.\n', ...notices].join(`\n${'-'.repeat(79)}\n\n`);
}

function noticeOf(folder) {
  const read = (name) => readFileSync(join(folder, name), 'utf8');
  const { name, version, license, licenses, author } = JSON.parse(read('package.json'));
  const files = readdirSync(folder).filter((file) => /^(licen[sc]e|copying|notice)/i.test(file));
  const kind = license ?? licenses?.map(({ type }) => type).join(' or ');
  if (files.length === 0 && !kind) throw new Error(`${name} states no licence, so it cannot be bundled`);
  const stated = `It has no licence file. Its manifest says ${kind}, by ${author?.name ?? author ?? 'its authors'}.`;
  return `${name} ${version}\n\n${files.length > 0 ? files.map(read).join('\n').trim() : stated}\n`;
}
