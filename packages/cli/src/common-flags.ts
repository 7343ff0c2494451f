// biome-ignore-all format: one flag a line

export const BASE_FLAGS = {
  help: { names: '-h --help', help: 'show this help' },
  version: { names: '--version', help: 'show the version, and the Ansible that it stands in for' },
  verbose: { names: '-v --verbose', help: 'say more; up to -vvvv' },
  ansibleVersion: { names: '--ansible-version', value: 'X.Y[.Z]', help: 'the ansible-core to stand in for, from 2.9 on' },
};

export const VAULT_FLAGS = {
  vaultId: { names: '--vault-id', value: '[LABEL@]SOURCE', help: 'a vault password: a file, a script or "prompt"' },
  vaultPasswordFile: { names: '--vault-password-file --vault-pass-file', value: 'FILE', help: 'a file or script with a vault password' },
  askVaultPassword: { names: '-J --ask-vault-password --ask-vault-pass', help: 'ask for the vault password' },
};

export const PROJECT_FLAGS = {
  ...BASE_FLAGS,
  ...VAULT_FLAGS,
  inventory: { names: '-i --inventory --inventory-file', value: 'SOURCE', help: 'an inventory, or host names with commas; repeatable' },
  limit: { names: '-l --limit', value: 'PATTERN', help: 'only these of the hosts' },
  extraVars: { names: '-e --extra-vars', value: 'VARS', help: 'name=value, YAML, JSON or @FILE; repeatable' },
  flushCache: { names: '--flush-cache', help: 'forget the cached facts of every host' },
};

export const PLAYBOOK_DIR_FLAG = {
  playbookDir: { names: '--playbook-dir', value: 'FOLDER', help: 'where roles, group_vars and the like are looked for' },
};

export const RUN_FLAGS = {
  ...PROJECT_FLAGS,
  check: { names: '-C --check', help: 'change nothing, and predict what would change' },
  diff: { names: '-D --diff', help: 'show how files change' },
  forks: { names: '-f --forks', value: 'N', help: 'how many hosts may change at once (5)' },
  listHosts: { names: '--list-hosts', help: 'list the hosts, and run nothing' },
  modulePath: { names: '-M --module-path', value: 'FOLDERS', help: 'more folders with modules' },
  user: { names: '-u --user', value: 'USER', help: 'log in as this user' },
  connection: { names: '-c --connection', value: 'TYPE', help: 'ssh, local, docker or podman' },
  timeout: { names: '-T --timeout', value: 'SECONDS', help: 'how long connecting may take' },
  privateKey: { names: '--private-key --key-file', value: 'FILE', help: 'log in with this key' },
  askPass: { names: '-k --ask-pass', help: 'ask for the login password' },
  connectionPasswordFile: { names: '--connection-password-file --conn-pass-file', value: 'FILE', help: 'a file with the login password' },
  sshCommonArgs: { names: '--ssh-common-args', value: 'ARGS', help: 'options as for ssh, such as a ProxyCommand' },
  sshExtraArgs: { names: '--ssh-extra-args', value: 'ARGS', help: 'more of those' },
  scpExtraArgs: { names: '--scp-extra-args', value: 'ARGS', help: 'has no effect: scp is never used' },
  sftpExtraArgs: { names: '--sftp-extra-args', value: 'ARGS', help: 'has no effect: sftp is never used' },
  become: { names: '-b --become', help: 'run tasks as another user' },
  becomeMethod: { names: '--become-method', value: 'METHOD', help: 'sudo or su' },
  becomeUser: { names: '--become-user', value: 'USER', help: 'which user (root)' },
  askBecomePass: { names: '-K --ask-become-pass', help: 'ask for the password of sudo or su' },
  becomePasswordFile: { names: '--become-password-file --become-pass-file', value: 'FILE', help: 'a file with that password' },
};

/** Those that decide what a playbook does, and so what its plan is. */
export const PLAYBOOK_FLAGS = {
  ...RUN_FLAGS,
  tags: { names: '-t --tags', value: 'TAGS', help: 'run only the tasks with these tags' },
  skipTags: { names: '--skip-tags', value: 'TAGS', help: 'leave out the tasks with these tags' },
  forceHandlers: { names: '--force-handlers', help: 'run handlers on a host even after it failed' },
  startAtTask: { names: '--start-at-task', value: 'NAME', help: 'skip the tasks before this one' },
  slice: { names: '--slice', value: 'K/N', help: 'run on the Kth of N equal shares of the hosts' },
};
