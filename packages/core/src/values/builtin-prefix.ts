/** `ansible.builtin.ssh` and `ansible.legacy.ssh` are both `ssh`. */
export function withoutBuiltinPrefix(name: string): string {
  return name.replace(/^ansible\.(builtin|legacy)\./, '');
}
