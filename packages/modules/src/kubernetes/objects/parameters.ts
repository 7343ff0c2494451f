import type { ParamsOf } from '@understudy/core';
import { ACCESS_PARAMETERS, HIDDEN_FIELDS, LABEL_SELECTORS } from '../api/parameters.ts';
import { DEFINITION_PARAMETERS } from './definitions.ts';
import { WAIT_PARAMETERS } from './waiting.ts';

export const K8S_PARAMETERS = {
  properties: {
    state: {
      type: 'string',
      default: 'present',
      enum: ['present', 'absent', 'patched'],
      description: '`patched` changes an object only if it exists.',
    },
    ...DEFINITION_PARAMETERS,
    template: { description: 'Templates of objects: a path, a dict with `path` and options, or a list of either.' },
    generate_name: { type: 'string', description: 'The start of a name that the server completes.' },
    append_hash: { type: 'boolean', default: false, description: "Add a hash to a ConfigMap's or Secret's name." },
    label_selectors: { ...LABEL_SELECTORS, takesNull: true },
    force: { type: 'boolean', default: false, description: 'Replace an object in place of patching it.' },
    merge_type: {
      type: 'array',
      items: { type: 'string', enum: ['merge', 'strategic-merge'] },
      description: 'The kinds of patch to try, in order: by default `strategic-merge`, then `merge`.',
    },
    apply: { type: 'boolean', default: false, description: 'Also remove what the last applied definition had.' },
    server_side_apply: {
      type: 'object',
      description: 'With `apply`: let the server merge.',
      required: ['field_manager'],
      properties: {
        field_manager: { type: 'string', description: 'Who owns the fields.' },
        force_conflicts: { type: 'boolean', default: false, description: 'Take fields over from other managers.' },
      },
    },
    delete_all: { type: 'boolean', default: false, aliases: ['all'], description: 'Delete every object of the kind.' },
    delete_options: {
      type: 'object',
      description: 'How to delete.',
      properties: {
        gracePeriodSeconds: { type: 'integer', description: 'The time that a pod gets to stop.' },
        propagationPolicy: {
          type: 'string',
          enum: ['Foreground', 'Background', 'Orphan'],
          description: 'What becomes of its dependents.',
        },
        preconditions: {
          type: 'object',
          description: 'Delete only an object that still has these.',
          properties: {
            resourceVersion: { type: 'string', description: 'Its version.' },
            uid: { type: 'string', description: 'Its id.' },
          },
        },
      },
    },
    continue_on_error: { type: 'boolean', default: false, description: 'Go on to the next object after a failure.' },
    hidden_fields: HIDDEN_FIELDS,
    validate: { type: 'object', unsupported: 'to have the API server validate, run the task in check mode' },
    ...WAIT_PARAMETERS,
    ...ACCESS_PARAMETERS,
  },
  mutuallyExclusive: [
    ['resource_definition', 'src'],
    ['merge_type', 'apply'],
    ['template', 'resource_definition'],
    ['template', 'src'],
    ['name', 'generate_name'],
  ],
} as const;

export type K8sParams = ParamsOf<typeof K8S_PARAMETERS>;
