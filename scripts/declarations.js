// Flattens tsc's declaration files into one for each entry point, with only what that entry point leads to.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';

/** From its comment to the first line that is not indented and ends it. */
const STATEMENT = /^(?:\/\*\*(?:(?!\*\/)[\s\S])*\*\/\n)?(?=[a-z])(?:.*\n)*?(?:\S.*[;}]|\}| \| .*;)\n/gm;
const DECLARATION = /^(?:export )?(?:declare )?(?:abstract )?(?:class|interface|type|function|const) (\w+)/m;
const LIST = /^(import|export)(?: type)? (?:\{(.*)\}|\*) from ['"](.*)['"];$/m;
/** A name that may refer to a declaration. Comments, strings and members' names are matched only to be passed over. */
const WORD = /\/\*[\s\S]*?\*\/|import\(['"](.*?)['"]\)\.(\w+)|'[^'\n]*'|"[^"\n]*"|\w+(?=\??[:(])|(\w+)/g;

/** `entries` are paths below packages/. Gives the text for each. */
export function flattenDeclarations(root, entries) {
  const folder = mkdtempSync(join(tmpdir(), 'understudy-types-'));
  try {
    const flags = ['--project', 'scripts/tsconfig.api.json'];
    execFileSync(join(root, 'node_modules/.bin/tsc'), [...flags, '--outDir', folder], { cwd: root, stdio: 'inherit' });
    return entries.map((entry) => new Flattener(join(folder, 'packages')).flatten(entry));
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

class Flattener {
  files = new Map();
  /** The name in the output of each declaration that was reached, by `file#name`. */
  names = new Map();
  texts = new Map();
  imports = new Set();

  constructor(folder) {
    this.folder = folder;
  }

  flatten(entry) {
    const exported = this.exportsOf(entry).sort();
    const places = exported.map((name) => this.find(entry, name));
    for (const [index, place] of places.entries()) this.names.set(place.join('#'), exported[index]);
    for (const place of places) this.include(...place);
    const declarations = [...this.texts.keys()]
      .sort()
      .map((name) =>
        this.texts.get(name).replace(/^(?:export )?(?=[a-z])/gm, exported.includes(name) ? 'export ' : ''),
      );
    const header = '// Made by `pnpm generate`. A change here is a change to the public API.\n';
    return [header + [...this.imports].sort().join(''), ...declarations, 'export {};\n'].join('\n');
  }

  read(file) {
    if (this.files.has(file)) return this.files.get(file);
    const parsed = { declarations: new Map(), links: new Map(), stars: [], exported: [] };
    const text = withoutNamespaces(readFileSync(join(this.folder, file.replace(/ts$/, 'd.ts')), 'utf8'));
    for (const [statement] of text.matchAll(STATEMENT)) {
      const [, verb, list, from] = LIST.exec(statement) ?? [];
      const name = DECLARATION.exec(statement)?.[1];
      if (verb && list === undefined) parsed.stars.push(target(file, from));
      for (const [, original, alias = original] of list?.matchAll(/(?:type )?(\w+)(?: as (\w+))?/g) ?? []) {
        parsed.links.set(alias, [target(file, from), original]);
        if (verb === 'export') parsed.exported.push(alias);
      }
      if (name) parsed.declarations.set(name, (parsed.declarations.get(name) ?? '') + statement);
      if (name && /^export /m.test(statement)) parsed.exported.push(name);
    }
    this.files.set(file, parsed);
    return parsed;
  }

  exportsOf(file) {
    const { exported, stars } = this.read(file);
    return [...new Set([...exported, ...stars.flatMap((star) => this.exportsOf(star))])];
  }

  /** Where a name that a file uses is declared. */
  find(file, name) {
    if (!file.endsWith('.ts')) return [file, name];
    const { declarations, links, stars } = this.read(file);
    if (declarations.has(name)) return [file, name];
    if (links.has(name)) return this.find(...links.get(name));
    const star = stars.find((each) => this.exportsOf(each).includes(name));
    return star && this.find(star, name);
  }

  /** Adds a declaration with all that it refers to, and gives its name in the output. */
  include(file, name) {
    if (!file.endsWith('.ts')) {
      this.imports.add(`import type { ${name} } from '${file}';\n`);
      return name;
    }
    const key = `${file}#${name}`;
    let own = this.names.get(key) ?? name;
    while (!this.names.has(key) && [...this.names.values()].includes(own)) own += '_';
    this.names.set(key, own);
    if (this.texts.has(own)) return own;
    this.texts.set(own, '');
    // Private members are no part of the API.
    const text = this.read(file)
      .declarations.get(name)
      .replace(/^(?: +\/\*\*.*\n)? +private (?!constructor).*\n/gm, '');
    const linked = text.replace(WORD, (whole, from, member, word) => {
      const place = from ? this.find(target(file, from), member) : word && this.find(file, word);
      return place ? this.include(...place) : whole;
    });
    this.texts.set(own, linked);
    return own;
  }
}

function target(file, from) {
  if (from.startsWith('.')) return join(dirname(file), from);
  return from.replace(/^@understudy\/(\w+)$/, '$1/src/index.ts');
}

/** After `import * as name`, `name.Member` is the same as `import('...').Member`. */
function withoutNamespaces(text) {
  const namespaces = [...text.matchAll(/^import (?:type )?\* as (\w+) from ('.*');$/gm)];
  return namespaces.reduce(
    (rest, [, name, from]) =>
      rest.replaceAll(` ${name}.`, ` import(${from}).`).replaceAll(`<${name}.`, `<import(${from}).`),
    text,
  );
}
