import { defineModule, isDict } from '@understudy/core';
import setup from './setup.ts';

export default defineModule({
  name: 'ansible.builtin.gather_facts',
  summary: 'Gathers facts with `setup`, as a play does before its first task.',
  notes: ["`setup`'s `module_defaults` apply to it too."],
  parameters: {
    properties: {
      ...setup.parameters.properties,
      parallel: { type: 'boolean', description: 'Has no effect: there is only one module to run.' },
    },
  },
  returns: { ansible_facts: 'The facts.' },
  supportsCheckMode: true,
  checksNulls: false,
  kind: 'facts',
  gathersFacts: true,
  plan: 'dry run',

  async run({ args, controller }) {
    const given = [...args].filter(([name, value]) => name !== 'parallel' && value !== null);
    const result = await controller.callModule(setup.name, new Map(given));
    const facts = result.get('ansible_facts');
    if (!isDict(facts)) return result;
    // Smart gathering goes by this mark, which `setup` alone does not leave.
    facts.set('_ansible_facts_gathered', true);
    return result.set('_ansible_verbose_override', true);
  },
});
