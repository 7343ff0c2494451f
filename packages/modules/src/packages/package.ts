import { defineModule, ModuleFailure } from '@understudy/core';
import { managerOf } from '../shared/facts/managers.ts';
import { without } from '../shared/forward.ts';

export default defineModule({
  name: 'ansible.builtin.package',
  summary: "Installs and removes packages with the host's own package manager.",
  notes: ["Every parameter but `use` is handed to that manager's module, whose `module_defaults` apply."],
  parameters: {
    properties: {
      name: { description: 'A package, or a list of them.' },
      state: {
        type: 'string',
        description: '`present`, `absent`, or another that the manager knows, such as `latest`.',
      },
      use: {
        type: 'string',
        default: 'auto',
        description: 'The module to use. The variable `ansible_package_use` also sets it.',
      },
    },
    additionalProperties: true,
  },
  supportsCheckMode: true,
  plan: 'overlay',

  async run(context) {
    const { params, args, controller } = context;
    const chosen = params.use === 'auto' ? await controller.variable('ansible_package_use') : params.use;
    const manager =
      typeof chosen === 'string' && chosen !== '' && chosen !== 'auto' ? chosen : await managerOf(context, 'pkg_mgr');
    if ((await controller.parametersOf(manager)) === undefined) {
      throw new ModuleFailure(`Could not find a matching action for the "${manager}" package manager.`);
    }
    return controller.callModule(manager, without(args, ['use']));
  },
});
