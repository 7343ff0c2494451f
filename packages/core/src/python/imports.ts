/** One import statement of a Python file, with a relative name made absolute. */
export interface PythonImport {
  readonly module: string;
  /** What `from module import ...` takes. Each may be a member or a module. */
  readonly names: readonly string[];
  /** It starts its line, so it is under no `try`, `if` or function. */
  readonly isUnconditional: boolean;
}

const STATEMENT = /(?:^|[:;])[ \t]*(?:from[ \t]+([\w.]+)[ \t]+)?import\b[ \t]*(\([^)]*\)|[^\n;]+)/gm;
const COMMENT_OR_STRING = /#.*|('''|""")(?:\\[\s\S]|[^\\])*?\1|(['"])(?:\\[\s\S]|[^\\\n])*?\2/g;
/** It starts a statement that is neither an import, a raw docstring nor the setting of a constant. */
const ACTIVE_LINE = /^(?!(?:import|from)\b[^;\n]*$|r\s*$|\w+ *=[^(;\n]*$)[\w@]/m;

/** The imports of Ansible's and collections' code in a source, which lies in the package `parent`. */
export function ansibleImports(source: string, parent: string): PythonImport[] {
  return importsIn(codeOf(source), parent);
}

/** Those of them that come before the source does anything that could affect an import, such as changing `sys.path`. */
export function openingImports(source: string, parent: string): PythonImport[] {
  const code = codeOf(source);
  return importsIn(code.slice(0, ACTIVE_LINE.exec(code)?.index), parent);
}

/** Without comments, strings and continued lines. */
function codeOf(source: string): string {
  return source
    .replace(COMMENT_OR_STRING, '')
    .replace(/\\\r?\n/g, ' ')
    .replace(/(\w)\. +/g, '$1.');
}

function importsIn(code: string, parent: string): PythonImport[] {
  return [...code.matchAll(STATEMENT)]
    .flatMap(([statement, from, list = '']): PythonImport[] => {
      const isUnconditional = /^\w/.test(statement);
      const names = list.split(',').flatMap((each) => /[\w.]+/.exec(each)?.[0] ?? []);
      if (from) return [{ module: absolute(from, parent), names, isUnconditional }];
      return names.map((module) => ({ module, names: [], isUnconditional }));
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
