import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { builtinModules } from '@understudy/modules';
import { expect, onTestFinished, test } from 'vitest';
import { testModule } from '../src/testing/index.ts';

// The modules that can work inside a folder of the test's own. The cases on lab hosts run the others in check mode, for
// real and again, under the engine's guard.
test.each([
  ['ansible.builtin.assemble', { src: 'parts', dest: 'new' }],
  ['ansible.builtin.blockinfile', { path: 'old', block: 'more' }],
  ['ansible.builtin.command', { cmd: 'touch new', creates: 'new' }],
  ['ansible.builtin.copy', { content: 'text', dest: 'new', mode: '0600' }],
  ['ansible.builtin.copy', { src: 'parts', dest: 'new', remote_src: true }],
  ['ansible.builtin.file', { path: 'new/deep', state: 'directory' }],
  ['ansible.builtin.file', { path: 'new', src: 'old', state: 'link' }],
  ['ansible.builtin.file', { path: 'parts', state: 'absent' }],
  ['ansible.builtin.lineinfile', { path: 'old', line: 'more', backup: true }],
  ['ansible.builtin.replace', { path: 'old', regexp: 'one', replace: 'two' }],
  ['ansible.builtin.template', { src: 'old', dest: 'new' }],
  ['ansible.posix.sysctl', { name: 'a.b', value: '1', sysctl_file: 'new', reload: false }],
  ['community.crypto.openssl_privatekey', { path: 'new', type: 'Ed25519' }],
  ['community.general.git_config', { name: 'a.b', value: 'c', scope: 'file', file: '@/new' }],
  ['community.general.htpasswd', { path: 'new', name: 'a', password: 'secret' }],
  ['community.general.ini_file', { path: 'new', section: 'a', option: 'b', value: 'c' }],
  ['community.general.kernel_blacklist', { name: 'a', blacklist_file: 'new' }],
  ['community.general.pam_limits', { domain: 'a', limit_type: 'soft', limit_item: 'core', value: '0', dest: 'old' }],
])('%s passes testModule with %j', async (name, given) => {
  const cwd = mkdtempSync(join(tmpdir(), 'understudy-test-'));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  mkdirSync(join(cwd, 'parts'));
  for (const file of ['old', 'parts/one']) writeFileSync(join(cwd, file), 'one\n');
  const args = JSON.parse(JSON.stringify(given).replace('@', cwd));
  const { first } = await testModule((await builtinModules[name]()).default, { cwd, host: 'localhost', args });
  expect(first.changed).toBe(true);
});
