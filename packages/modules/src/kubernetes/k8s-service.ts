import { type Dict, defineModule, type ModuleContext, mergeDicts, type ParamsOf, toDict } from '@understudy/core';
import { without } from '../shared/forward.ts';
import { ACCESS_PARAMETERS } from './api/parameters.ts';
import { readDefinitions } from './objects/definitions.ts';
import { K8S_PARAMETERS } from './objects/parameters.ts';

const { name, namespace, resource_definition, src, force, merge_type, apply } = K8S_PARAMETERS.properties;

const parameters = {
  properties: {
    name,
    namespace,
    state: { type: 'string', default: 'present', enum: ['present', 'absent'], description: 'Whether it should exist.' },
    type: {
      type: 'string',
      enum: ['NodePort', 'ClusterIP', 'LoadBalancer', 'ExternalName'],
      description: 'How it is reached.',
    },
    ports: { type: 'array', items: { type: 'object' }, description: 'Its ports.' },
    selector: { type: 'object', description: 'The labels of its pods.' },
    resource_definition,
    src,
    force,
    merge_type,
    apply,
    ...ACCESS_PARAMETERS,
  },
  required: ['name', 'namespace'],
  mutuallyExclusive: [
    ['resource_definition', 'src'],
    ['merge_type', 'apply'],
  ],
} as const;

/** What goes into the definition. The rest is handed on as it is. */
const OWN = ['type', 'ports', 'selector', 'src', 'resource_definition', ...resource_definition.aliases];

export default defineModule({
  name: 'kubernetes.core.k8s_service',
  summary: 'Creates, changes and deletes a Service.',
  notes: ['`name`, `namespace`, `type`, `ports` and `selector` override the definition.'],
  parameters,
  returns: { result: 'The Service as the server has it.', method: 'As in `k8s`.' },
  supportsCheckMode: true,

  async run(context) {
    const definition = await serviceOf(context);
    return context.controller.callModule(
      'kubernetes.core.k8s',
      without(context.args, OWN).set('definition', definition),
    );
  },
});

async function serviceOf(context: ModuleContext<ParamsOf<typeof parameters>>): Promise<Dict> {
  const { params } = context;
  const { name, namespace, type, ports, selector } = params;
  const [given = new Map()] = await readDefinitions({ ...context, params: { ...params, api_version: 'v1' } });
  // As in Ansible, what neither gives is null, which a patch takes as an order to remove it.
  const unset = toDict({ spec: { type: null, ports: null, selector: null } });
  const own = toDict({
    apiVersion: 'v1',
    kind: 'Service',
    metadata: { name, namespace },
    spec: { type, ports, selector },
  });
  return [given, own].reduce((all, more) => mergeDicts(all, more, { recursive: true }), unset);
}
