import type { CommandResult } from '@understudy/core';
import { linesOf } from '../../shared/commands.ts';
import { commandFailure, type Helm, type Ran } from './program.ts';

export type Plugin = { readonly name: string; readonly version: string; readonly description: string };

/** helm prints a table with tabs, whose columns depend on its version. Version 4 has no descriptions. */
export async function listPlugins(helm: Helm): Promise<{ plugins: Plugin[]; report: Ran & CommandResult }> {
  const report = await helm.report(['plugin', 'list']);
  if (report.rc !== 0) throw commandFailure(report, 'Failed to get Helm plugin info');
  const [titles = [], ...rows] = linesOf(report.stdout).map((line) => line.split('\t').map((cell) => cell.trim()));
  const plugins = rows.map((row) => {
    const cell = (title: string): string => row[titles.indexOf(title)] ?? '';
    return { name: cell('NAME'), version: cell('VERSION'), description: cell('DESCRIPTION') };
  });
  return { plugins, report };
}
