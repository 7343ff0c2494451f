import { dirname } from 'node:path';
import { type Dict, defineModule, dumpYaml, equals, isDict, loadYaml, ModuleFailure, toDict } from 'understudy';

export default defineModule({
  name: 'k3s_registry',
  summary: "Sets the mirrors of one registry in a k3s node's registries file.",
  parameters: {
    properties: {
      name: { type: 'string', description: 'The registry, such as docker.io.' },
      endpoints: { type: 'array', items: { type: 'string', pattern: '^https?://' }, description: 'Its mirrors.' },
      state: { type: 'string', enum: ['present', 'absent'], default: 'present' },
      path: { type: 'string', format: 'path', default: '/etc/rancher/k3s/registries.yaml' },
    },
    required: ['name'],
    requiredIf: [{ name: 'state', value: 'present', requires: ['endpoints'] }],
  },
  supportsCheckMode: true,

  async run({ params: { name, endpoints, state, path }, host, checkMode }) {
    const config = loadYaml((await host.readFile(path))?.toString() ?? '', { file: path }) ?? new Map();
    if (!isDict(config)) throw new ModuleFailure(`${path} does not hold a dictionary`);

    const before = dictAt(config, 'mirrors');
    const after = new Map(before);
    if (state === 'absent') after.delete(name);
    else after.set(name, new Map([...dictAt(before, name), ...toDict({ endpoint: endpoints })]));
    if (equals(before, after)) return { changed: false };

    if (!checkMode) {
      await host.makeDirectory(dirname(path), { parents: true });
      await host.writeFile(path, dumpYaml(new Map(config).set('mirrors', after)), { mode: 0o600 });
    }
    // Only the mirrors are shown, since the rest of the file may hold passwords.
    return { changed: true, diff: { before: dumpYaml(before), after: dumpYaml(after) } };
  },
});

function dictAt(dict: Dict, key: string): Dict {
  const value = dict.get(key);
  return isDict(value) ? value : new Map();
}
