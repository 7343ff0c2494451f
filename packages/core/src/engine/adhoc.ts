import { loadPlay } from '../playbook/play.ts';
import { type DataObject, toDict } from '../values/data.ts';
import { loadYaml } from '../yaml/load.ts';
import type { PlaybookOptions } from './options.ts';
import { Project } from './project.ts';
import { type RunResult, runLoaded } from './run-playbooks.ts';

/** One task, as the `ansible` command takes it. */
export interface AdhocTask {
  readonly pattern: string;
  readonly module: string;
  /** `key=value` or free-form text, or a JSON object. */
  readonly args: string | undefined;
  /** Such as `async`, `poll` and `timeout`. */
  readonly keywords?: DataObject;
}

const SOURCE = '<command line>';

/** Opens a project that has no playbook: `playbook_dir`, or else the working directory, stands in for its folder. */
export function openProject(options: PlaybookOptions): Promise<Project> {
  return Project.open(options, options.settings.get('PLAYBOOK_DIR') ?? options.settings.cwd);
}

export async function runAdhoc(
  { pattern, module, args, keywords }: AdhocTask,
  options: PlaybookOptions,
): Promise<RunResult> {
  const project = await openProject(options);
  project.hosts.requireAny(pattern);
  if (project.hosts.matching([pattern]).length === 0) project.warn('No hosts matched, nothing to do');

  const isJson = args !== undefined && /^\{\s*["}].*\}?$/s.test(args.trim());
  const task = { ...keywords, [module]: isJson ? loadYaml(args, { file: SOURCE }) : (args ?? null) };
  const entry = toDict({ name: 'Ansible Ad-Hoc', hosts: pattern, gather_facts: false, tasks: [task] });
  const [folder = project.settings.cwd] = project.variables.varsFolders.playbook;
  const load = async () => ({
    name: SOURCE,
    file: SOURCE,
    plays: [await loadPlay(entry, { folder, keywords: new Map(), vars: [] }, project)],
  });
  return runLoaded(project, [load], {
    ...options,
    skipsCallbacks: !project.settings.get('DEFAULT_LOAD_CALLBACK_PLUGINS'),
  });
}
