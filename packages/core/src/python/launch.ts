import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { isExecutable, isFile } from '../config/paths.ts';
import { controllerSources } from './own-sources.ts';
import importer from './runtime/importer.py';
import runPlugins from './runtime/run_plugins.py';
import { type BridgeServices, findAnsibleCore } from './services.ts';
import { packSources, withPackages } from './sources.ts';

/** The module of runtime/understudy that serves a child's requests. */
export type Service = 'task_plugins' | 'vars_plugins' | 'callbacks';

const USUAL_COLUMNS = 79;

/** The Python for plugins, and the script that it is to read from its input. */
export function launchOf(service: Service, services: BridgeServices): { program: string; script: string } {
  const { settings, era, options } = services;
  const core = findAnsibleCore(services);
  const screen = service === 'callbacks' ? options.screen : undefined;
  const about = {
    core: core ?? null,
    version: (core && versionIn(core)) ?? era.version,
    verbosity: settings.get('DEFAULT_VERBOSITY'),
    config_file: settings.file ?? null,
    is_coloured: screen?.isColoured ?? false,
    columns: screen?.columns ?? USUAL_COLUMNS,
  };
  const sources = controllerSources(core !== undefined);
  const packed = packSources(core ? sources : withPackages(sources));
  // A JSON string is also a Python literal.
  const call = `run_plugins(install_sources(unpack('${packed}')), '${service}', ${JSON.stringify(JSON.stringify(about))})`;
  return {
    program: settings.get('UNDERSTUDY_PYTHON') ?? (core && pythonBeside(core)) ?? 'python3',
    script: [importer, runPlugins, call].join('\n'),
  };
}

function versionIn(sitePackages: string): string | undefined {
  const file = join(sitePackages, 'ansible', 'release.py');
  return isFile(file) ? /^__version__ = ['"](\d+\.\d+\.[^'"]*)/m.exec(readFileSync(file, 'utf8'))?.[1] : undefined;
}

/** The Python that a site-packages folder belongs to, which has the libraries that plugins need. */
function pythonBeside(sitePackages: string): string | undefined {
  return [join(resolve(sitePackages, '../../..'), 'bin', 'python3')].find(isExecutable);
}
