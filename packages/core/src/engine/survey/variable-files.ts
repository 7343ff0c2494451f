import { join } from 'node:path';
import { findDataFiles } from '../../config/data-files.ts';
import { expandPath, isFile } from '../../config/paths.ts';
import { groupsOf, type InventoryHost } from '../../inventory/inventory.ts';
import { searchPathOf } from '../../playbook/inherited.ts';
import { asList } from '../../playbook/located.ts';
import { type Play, roleOf, type Task } from '../../playbook/model.ts';
import { type Bindings, bindingsOf } from '../../template/bindings.ts';
import { isTemplate } from '../../template/index.ts';
import { toStr } from '../../values/repr.ts';
import type { Project } from '../project.ts';
import { ifPossible } from './services.ts';

/**
 * Reads the files of variables that plays would, each once. It goes past the run's own layers, which keep what they
 * first read, since an earlier task may yet write these files.
 */
export class VariableFiles {
  private readonly read = new Map<string, Bindings>();
  private readonly searched = new Map<string, string[]>();

  constructor(private readonly project: Project) {}

  /** Its `vars_files`, and all that the inventory says of its hosts. */
  async ofPlay(play: Play, hosts: readonly InventoryHost[]): Promise<Bindings[]> {
    const { inventory, variables, settings } = this.project;
    const groups = [...new Set([inventory.all, ...hosts.flatMap((host) => groupsOf(host))])];
    const files = [...variables.varsFolders.inventory, play.folder].flatMap((folder) => [
      ...groups.flatMap(({ name }) => this.filesFor(join(folder, 'group_vars'), name)),
      ...hosts.flatMap(({ name }) => this.filesFor(join(folder, 'host_vars'), name)),
    ]);
    const named = play.varsFiles
      .flatMap(({ value }) => asList(value).map(toStr))
      .flatMap((name) => [join(play.folder, 'vars'), play.folder].map((folder) => expandPath(name, settings, folder)));
    const inline = [...groups, ...hosts].flatMap((owner) => owner.variables);
    return [...inline, ...(await this.load([...files, ...named.filter(isFile)]))];
  }

  /** What `include_vars` reads. Where the name is computed, any file in the role's vars/ may be meant. */
  async ofTask(task: Task, playbookFolder: string): Promise<Bindings[]> {
    if (typeof task.module !== 'object' || task.module.name !== 'ansible.builtin.include_vars') return [];
    const name = toStr(task.args.get('file') ?? task.args.get('_raw_params') ?? '');
    const role = roleOf(task);
    if (name === '' || isTemplate(name)) return this.load(role ? this.filesFor(role.path, 'vars') : []);
    const folders = searchPathOf(task, playbookFolder).flatMap((folder) => [join(folder, 'vars'), folder]);
    const files = folders.map((folder) => expandPath(name, this.project.settings, folder));
    return this.load(files.filter(isFile).slice(0, 1));
  }

  private filesFor(folder: string, name: string): string[] {
    const extensions = ['', ...this.project.settings.get('YAML_FILENAME_EXTENSIONS')];
    const files = this.searched.get(join(folder, name)) ?? findDataFiles(folder, name, extensions);
    this.searched.set(join(folder, name), files);
    return files;
  }

  private async load(files: readonly string[]): Promise<Bindings[]> {
    for (const file of files.filter((each) => !this.read.has(each))) {
      const variables = await ifPossible(() => this.project.files.loadVariables(file));
      this.read.set(file, bindingsOf(variables ?? new Map(), { file }));
    }
    return files.flatMap((file) => this.read.get(file) ?? []);
  }
}
