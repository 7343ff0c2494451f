import type { Module } from '@understudy/core';
import { builtinModules } from '@understudy/modules';
import { modulePage } from './page.ts';

/** Each built-in module once, in the order of their names. */
export async function allModules(): Promise<Module[]> {
  const loaded = await Promise.all(Object.values(builtinModules).map(async (load) => (await load()).default));
  return [...new Map(loaded.map((module) => [module.name, module])).values()].sort((a, b) =>
    a.name < b.name ? -1 : 1,
  );
}

/** The files of docs/modules, by name. `howTested` gives the sentences of a page's last section. */
export async function referencePages(howTested: (module: Module) => readonly string[]): Promise<Map<string, string>> {
  const modules = await allModules();
  const rows = modules.map(({ name, summary }) => `| [${name}](${name}.md) | ${summary.replaceAll('|', '\\|')} |`);
  const index = [
    '# Modules\n',
    "These pages are made from the modules' schemas by `pnpm generate`. `understudy doc MODULE` prints the same, but for the tests.\n",
    '| Module | What it does |\n|---|---|',
    ...rows,
  ];
  return new Map([
    ['README.md', `${index.join('\n')}\n`],
    ...modules.map((module) => [`${module.name}.md`, modulePage(module, howTested(module))] as const),
  ]);
}
