import { RUNTIME_FILES } from './runtime/index.ts';

/** A Python module, as runtime/importer.py takes it. */
export type Source = readonly [file: string, text: string, isPackage: boolean];

export function ownSource(name: string, text: string, isPackage = false): Source {
  return [`<understudy ${name}>`, text, isPackage];
}

/** The modules in a folder of runtime/, by the names that they are imported by from `root`. */
function sourcesIn(folder: string, root = ''): Map<string, Source> {
  const files = Object.entries(RUNTIME_FILES).filter(([path]) => path.startsWith(folder));
  return new Map(
    files.map(([path, text]) => {
      const name = path
        .slice(root.length)
        .replace(/(\/__init__)?\.py$/, '')
        .replaceAll('/', '.');
      return [name, ownSource(name, text, path.endsWith('/__init__.py'))];
    }),
  );
}

/** What a module on a host can import without ansible-core. */
export const OWN_MODULE_UTILS: ReadonlyMap<string, Source> = sourcesIn('ansible/module_utils/');

/**
 * What plugins on the controller can import. The modules in overrides/ know the run, and so are used even where
 * ansible-core is installed.
 */
export function controllerSources(hasCore: boolean): Map<string, Source> {
  return new Map([
    ['understudy', ownSource('understudy', '', true)],
    ...sourcesIn('understudy/'),
    ...sourcesIn('jinja2/'),
    ...sourcesIn('overrides/', 'overrides/'),
    ...(hasCore ? [] : sourcesIn('ansible/')),
  ]);
}
