import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { UnderstudyError } from '@understudy/core';

/**
 * A git revision's files, in a temporary folder. What git does not keep is borrowed from the working tree, by links:
 * ignored files, such as installed roles and credentials, and the content of submodules. The repository is only read.
 */
export class Checkout {
  /** The working tree. */
  readonly original: string;
  readonly root: string;
  private readonly temporary: string;

  constructor(
    folder: string,
    readonly revision: string,
  ) {
    this.original = git(folder, ['rev-parse', '--show-toplevel'], `${folder} is in no git repository`).trimEnd();
    const verify = ['rev-parse', '--verify', '--quiet', '--end-of-options', `${revision}^{tree}`];
    const tree = git(folder, verify, `git knows no revision '${revision}'`).trim();
    this.temporary = realpathSync(mkdtempSync(join(tmpdir(), 'understudy-against-')));
    this.root = join(this.temporary, 'tree');
    try {
      this.fill(tree);
    } catch (error) {
      this.remove();
      throw error;
    }
  }

  /** Where a file of the working tree is in the revision. One that is not there, as an untracked inventory, stays as it is. */
  counterpartOf(path: string): string {
    const inside = relative(this.original, join(realpathSync(dirname(path)), basename(path)));
    const counterpart = resolve(this.root, inside);
    return counterpart.startsWith(this.root) && existsSync(counterpart) ? counterpart : path;
  }

  remove(): void {
    rmSync(this.temporary, { recursive: true, force: true });
  }

  private fill(tree: string): void {
    const run = (args: string[], index?: string): string => git(this.original, args, `git ${args[0]} failed`, index);
    const index = join(this.temporary, 'index');
    mkdirSync(this.root);
    run(['read-tree', tree], index);
    run(['checkout-index', '--all', `--prefix=${this.root}/`], index);
    const submodules = run(['ls-files', '-z', '--stage'], index)
      .split('\0')
      .flatMap((line) => /^160000 .*?\t(.*)/s.exec(line)?.[1] ?? []);
    for (const path of submodules) rmSync(join(this.root, path), { recursive: true, force: true });
    const ignored = run(['ls-files', '-z', '--others', '--ignored', '--exclude-standard', '--directory']).split('\0');
    for (const path of [...submodules, ...ignored].map((each) => each.replace(/\/$/, ''))) this.borrow(path);
  }

  private borrow(path: string): void {
    const link = join(this.root, path);
    if (existsSync(link)) return;
    mkdirSync(dirname(link), { recursive: true });
    symlinkSync(join(this.original, path), link);
  }
}

function git(cwd: string, args: readonly string[], complaint: string, index?: string): string {
  const env = index === undefined ? process.env : { ...process.env, GIT_INDEX_FILE: index };
  try {
    return execFileSync('git', args, {
      cwd,
      env,
      encoding: 'utf8',
      stdio: 'pipe',
      maxBuffer: Number.POSITIVE_INFINITY,
    });
  } catch (error) {
    const { code, stderr = '' } = error as { code?: string; stderr?: string };
    throw new UnderstudyError('usage', code === 'ENOENT' ? '--against needs git' : `--against: ${complaint}`, {
      hint: stderr.trim() || undefined,
    });
  }
}
