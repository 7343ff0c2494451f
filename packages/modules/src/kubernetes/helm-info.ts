import { defineModule, loadAllYaml, type Value } from '@understudy/core';
import { flag, RELEASE_PARAMETERS } from './helm/parameters.ts';
import { HELM_PARAMETERS, Helm } from './helm/program.ts';
import { findRelease } from './helm/release.ts';

const { release_name, release_namespace } = RELEASE_PARAMETERS.properties;
const STATES = ['deployed', 'failed', 'pending', 'superseded', 'uninstalled', 'uninstalling'];

export default defineModule({
  name: 'kubernetes.core.helm_info',
  summary: "Reads a release with the host's helm.",
  parameters: {
    properties: {
      release_name,
      release_namespace,
      release_state: {
        type: 'array',
        items: { type: 'string' },
        default: [],
        description: `The states to look in, \`deployed\` and \`failed\` by default: \`all\`, or some of ${STATES.join(', ')}.`,
      },
      get_all_values: flag("Give the chart's own values too."),
      ...HELM_PARAMETERS,
    },
    required: ['release_name', 'release_namespace'],
  },
  returns: { status: 'If there is such a release: as helm lists it, with `values`, `manifest`, `notes` and `hooks`.' },
  supportsCheckMode: true,

  async run(context) {
    const { release_name: name, release_namespace, release_state, get_all_values } = context.params;
    const helm = await Helm.open(context, release_namespace);
    const release = await findRelease(helm, name, statesIn(release_state), get_all_values);
    if (!release) return { changed: false };
    const get = async (part: string): Promise<string> => (await helm.run(['get', part, name])).stdout;
    const [manifest, notes, hooks] = await Promise.all([get('manifest'), get('notes'), get('hooks')]);
    const status = release.set('manifest', documents(manifest)).set('notes', notes).set('hooks', documents(hooks));
    return { changed: false, status };
  },
});

/** They are spelt out, since helm 3 and helm 4 differ in their default, and helm 4 has no `--all`. */
function statesIn(given: readonly string[]): string[] {
  const states = STATES.filter((state) => given.includes(state) || given.includes('all'));
  return states.length > 0 ? states : ['deployed', 'failed'];
}

function documents(text: string): Value[] {
  return loadAllYaml(text, { file: 'helm get', plain: true });
}
