// Checks the direction of imports: between packages, between core's layers, between families of modules,
// and that no files import in a circle.
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';

/** A layer may import only those before it. */
const LAYERS =
  'errors concurrency http values vault yaml config template inventory variables connection module python extensions playbook task engine resume plan inspect'.split(
    ' ',
  );
const PACKAGES = ['core', 'modules', 'cli'];
/** Libraries that one folder wraps for everything else. */
const WRAPPED = {
  nunjucks: 'core/src/template/syntax/',
  yaml: 'core/src/yaml/',
  ssh2: 'core/src/connection/',
  chalk: 'cli/',
};

const root = fileURLToPath(new URL('../packages', import.meta.url));

function importsOf(file) {
  const statements = /^(?:import|export)\b[^;']*?from '([^']+)'|\bimport\('([^']+)'\)/gm;
  return [...readFileSync(join(root, file), 'utf8').matchAll(statements)].map(([, fixed, dynamic]) => {
    const name = fixed ?? dynamic;
    const target = name.startsWith('.') ? relative(root, join(root, dirname(file), name)) : undefined;
    return { name, target, isLazy: dynamic !== undefined };
  });
}

function objection(file, { name, target }) {
  const [from, , fromLayer] = file.split('/');
  if (target === undefined) {
    const owner = WRAPPED[name.split('/')[0]];
    if (owner && !file.startsWith(owner)) return `only ${owner} may import it`;
    const [, to, inner] = /^@understudy\/(\w+)(\/.*)?/.exec(name) ?? [];
    if (inner && inner !== '/toolkit') return "it is not one of the package's entry points";
    return to && PACKAGES.indexOf(to) >= PACKAGES.indexOf(from) ? 'that package comes later' : undefined;
  }
  const [to, , toLayer] = target.split('/');
  if (to !== from) return 'it reaches into another package';
  if (from === 'modules' && fromLayer !== 'index.ts')
    return [fromLayer, 'shared'].includes(toLayer) ? undefined : 'a family of modules imports only itself and shared/';
  if (from !== 'core' || fromLayer === 'index.ts') return undefined;
  if (!LAYERS.includes(fromLayer) || !LAYERS.includes(toLayer)) return 'one of them is in no layer';
  return LAYERS.indexOf(toLayer) > LAYERS.indexOf(fromLayer) ? 'that layer comes later' : undefined;
}

/** Circles of imports, those of types included. An `import()` is no part of one: it runs when all has loaded. */
function findCircles(graph) {
  const done = new Set();
  const visit = (file, path) => {
    if (path.includes(file)) return [[...path.slice(path.indexOf(file)), file]];
    if (done.has(file)) return [];
    done.add(file);
    const targets = new Set((graph.get(file) ?? []).flatMap(({ target, isLazy }) => (target && !isLazy ? target : [])));
    return [...targets].flatMap((target) => visit(target, [...path, file]));
  };
  return [...graph.keys()].flatMap((file) => visit(file, []));
}

const files = PACKAGES.flatMap((name) =>
  readdirSync(join(root, name, 'src'), { recursive: true }).map((file) => `${name}/src/${file}`),
).filter((file) => file.endsWith('.ts'));
const graph = new Map(files.map((file) => [file, importsOf(file)]));
const problems = findCircles(graph).map((circle) => `circle: ${circle.join(' -> ')}`);
for (const [file, imports] of graph) {
  for (const each of imports) {
    const reason = objection(file, each);
    if (reason) problems.push(`packages/${file} may not import ${each.name}: ${reason}`);
  }
}
console.log(problems.length > 0 ? problems.join('\n') : `The imports of ${files.length} files point the right way.`);
process.exitCode = problems.length > 0 ? 1 : 0;
