import {
  type Dict,
  decodeText,
  defineModule,
  dumpYaml,
  equals,
  loadYaml,
  type ModuleContext,
  type ModuleResult,
  mergeDicts,
  toDict,
} from '@understudy/core';
import { readRequired, when } from '../shared/commands.ts';
import { dictAt, dig, textAt } from './fields.ts';
import {
  chartArguments,
  deployArguments,
  forceArguments,
  RELEASE_PARAMETERS,
  type ReleaseParams,
  uninstallArguments,
} from './helm/parameters.ts';
import { Helm } from './helm/program.ts';
import { findRelease } from './helm/release.ts';

type Context = ModuleContext<ReleaseParams>;

export default defineModule({
  name: 'kubernetes.core.helm',
  summary: "Installs, upgrades and uninstalls a release with the host's helm.",
  notes: [
    "A release is up to date when the chart's name and versions and the values are the same. The helm-diff plugin is not used.",
  ],
  parameters: RELEASE_PARAMETERS,
  returns: {
    status: 'The release as helm lists it, with its `values`.',
    command: 'The command that made the change.',
    stdout: 'What it printed.',
    stderr: 'Its warnings.',
  },
  supportsCheckMode: true,

  async run(context) {
    const { params } = context;
    const helm = await Helm.open(context, params.release_namespace);
    if (params.update_repo_cache) await helm.run(['repo', 'update']);
    const release = await currentRelease(helm, params);
    return (params.release_state === 'absent' ? uninstall : deploy)(helm, release, context);
  },
});

function currentRelease(helm: Helm, { release_name, release_state }: ReleaseParams): Promise<Dict | undefined> {
  const leaving = when(release_state === 'absent', 'pending', 'uninstalling', 'uninstalled');
  return findRelease(helm, release_name, ['deployed', 'failed', ...leaving]);
}

async function uninstall(helm: Helm, release: Dict | undefined, context: Context): Promise<ModuleResult> {
  const { params } = context;
  if (!release || (dig(release, 'status') === 'uninstalled' && !params.purge)) return unchanged(helm, release);
  return change(helm, uninstallArguments(params), release, new Map(), context);
}

async function deploy(helm: Helm, release: Dict | undefined, context: Context): Promise<ModuleResult> {
  const { params, checkMode, controller } = context;
  if (params.dependency_update && !params.chart_repo_url && !checkMode)
    await helm.run(['dependency', 'update', params.chart_ref ?? '']);
  const chart = await helm.read(['show', 'chart', ...chartArguments(params)]);
  const wanted = toDict({
    chart: `${textAt(chart, 'name')}-${textAt(chart, 'version')}`,
    app_version: textAt(chart, 'appVersion') ?? '',
    values: release ? await comparedValues(context) : (params.release_values ?? {}),
  });
  if (release && !params.force && equals(essentials(release), wanted)) {
    controller.warn(
      `The release ${params.release_name} counts as up to date by its chart's version and its values; other changes go unseen.`,
    );
    return unchanged(helm, release);
  }
  const force = release && params.force ? forceArguments((await helm.run(['version', '--short'])).stdout) : [];
  return change(helm, deployArguments(params, force), release, wanted, context);
}

/** As in Ansible, a task that has files of values is judged by those alone. */
async function comparedValues({ host, params }: Context): Promise<Dict> {
  if (params.values_files.length === 0) return params.release_values ?? new Map();
  const load = async (file: string): Promise<Dict> =>
    dictAt(loadYaml(decodeText(await readRequired(host, file)), { file, plain: true }));
  return (await Promise.all(params.values_files.map(load))).reduce((all, more) => mergeDicts(all, more));
}

function essentials(release: Dict | undefined): Dict {
  return new Map([...(release ?? [])].filter(([key]) => key === 'chart' || key === 'app_version' || key === 'values'));
}

function unchanged(helm: Helm, release: Dict | undefined): ModuleResult {
  return { changed: false, status: release ?? null, ...helm.unrunReport([]) };
}

async function change(
  helm: Helm,
  args: string[],
  release: Dict | undefined,
  wanted: Dict,
  context: Context,
): Promise<ModuleResult> {
  const { params, checkMode, diffMode } = context;
  const diff = diffMode ? { before: essentials(release), after: wanted } : undefined;
  if (checkMode) {
    const values = { current: dictAt(release, 'values'), declared: release ?? {} };
    return { changed: true, diff, status: { values, release_values: values }, ...helm.unrunReport(args) };
  }
  const ran = await helm.run(args, dumpYaml(params.release_values ?? new Map()));
  return { changed: true, diff, status: (await currentRelease(helm, params)) ?? null, ...ran };
}
