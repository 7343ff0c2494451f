/** One import statement of a Python file, with a relative name made absolute. */
export interface PythonImport {
  readonly module: string;
  /** What `from module import ...` takes. Each may be a member or a module. */
  readonly names: readonly string[];
}

const STATEMENT = /(?:^|[:;])[ \t]*(?:from[ \t]+([\w.]+)[ \t]+)?import\b[ \t]*(\([^)]*\)|[^\n;]+)/gm;

/** The imports of Ansible's and collections' code in a source, which lies in the package `parent`. */
export function ansibleImports(source: string, parent: string): PythonImport[] {
  const plain = source.replace(/#.*/g, '').replace(/\\\r?\n/g, ' ');
  return [...plain.matchAll(STATEMENT)]
    .flatMap(([, from, list = '']): PythonImport[] => {
      const names = list.split(',').flatMap((each) => /[\w.]+/.exec(each)?.[0] ?? []);
      return from ? [{ module: absolute(from, parent), names }] : names.map((module) => ({ module, names: [] }));
    })
    .filter(({ module }) => /^ansible(_collections)?(\.|$)/.test(module));
}

function absolute(name: string, parent: string): string {
  const rest = name.replace(/^\.+/, '');
  const dots = name.length - rest.length;
  if (dots === 0) return name;
  const parts = parent.split('.');
  return [...parts.slice(0, parts.length - dots + 1), ...(rest ? [rest] : [])].join('.');
}

/** `a.b.c` gives `a` and `a.b`. */
export function packagesAbove(name: string): string[] {
  const parts = name.split('.');
  return parts.slice(1).map((_, index) => parts.slice(0, index + 1).join('.'));
}
