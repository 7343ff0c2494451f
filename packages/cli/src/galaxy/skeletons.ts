// What `galaxy init` starts a role or a collection with: the files that Ansible's has, and no text that must be replaced.
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { UnderstudyError } from '@understudy/core';

/** A name that ends in `/` is a folder. */
type Skeleton = Readonly<Record<string, string>>;

export function initRole(name: string, parent: string, force: boolean): void {
  const role = JSON.stringify(basename(name));
  const start = (purpose: string): string => `---\n# ${purpose}\n`;
  const skeleton = {
    'README.md': `# ${basename(name)}\n`,
    'defaults/main.yml': start('Variables that users may set.'),
    'vars/main.yml': start("The role's own variables."),
    'tasks/main.yml': start('What the role does.'),
    'handlers/main.yml': start('What its tasks notify.'),
    'meta/main.yml': `---\ngalaxy_info:\n  role_name: ${role}\n  author: ''\n  description: ''\n  license: ''\n  min_ansible_version: '2.15'\n  galaxy_tags: []\ndependencies: []\n`,
    'tests/inventory': 'localhost\n',
    'tests/test.yml': `---\n- hosts: localhost\n  roles:\n    - ${role}\n`,
    'files/': '',
    'templates/': '',
  };
  write(skeleton, join(parent, name), force);
}

export function initCollection(fullName: string, parent: string, force: boolean): void {
  const [, namespace, name] = /^([a-z_]\w*)\.([a-z_]\w*)$/i.exec(fullName) ?? [];
  if (namespace === undefined || name === undefined)
    throw new UnderstudyError('failed', `Invalid collection name '${fullName}': it must be NAMESPACE.NAME`);
  const skeleton = {
    'README.md': `# ${fullName}\n`,
    'galaxy.yml': `---\nnamespace: "${namespace}"\nname: "${name}"\nversion: 1.0.0\nreadme: README.md\nauthors: []\ndescription: ''\nlicense: []\ntags: []\ndependencies: {}\nbuild_ignore: []\n`,
    'meta/runtime.yml': "---\nrequires_ansible: '>=2.15'\n",
    'plugins/README.md': 'Each kind of plugin has a folder here, such as `modules` or `filter`.\n',
    'docs/': '',
    'roles/': '',
  };
  write(skeleton, join(parent, namespace, name), force);
}

function write(skeleton: Skeleton, folder: string, force: boolean): void {
  if (existsSync(folder) && !force)
    throw new UnderstudyError('failed', `- the directory ${folder} already exists.`, {
      hint: 'With --force, its main.yml files and others are started anew.',
    });
  for (const [name, text] of Object.entries(skeleton)) {
    const path = join(folder, name);
    mkdirSync(name.endsWith('/') ? path : dirname(path), { recursive: true });
    if (!name.endsWith('/')) writeFileSync(path, text);
  }
}
