import { type ModuleContext, ModuleFailure, type RunOptions } from '@understudy/core';
import { PLAIN_LOCALE, READ_ONLY, runTool, when } from '../../shared/commands.ts';
import { selinuxIsOn } from '../../shared/files/selinux.ts';

export const SEMANAGE_PARAMETERS = {
  state: { type: 'string', enum: ['absent', 'present'], default: 'present', description: 'Whether the policy has it.' },
  reload: { type: 'boolean', default: true, description: 'Load the policy after a change.' },
  ignore_selinux_state: {
    type: 'boolean',
    default: false,
    description: 'Go on where SELinux seems to be off, as in a chroot.',
  },
} as const;

type Context = ModuleContext<{ readonly reload: boolean; readonly ignore_selinux_state: boolean }>;

/** One kind of record in the host's SELinux policy. */
export class Records {
  private constructor(
    private readonly context: Context,
    private readonly kind: string,
  ) {}

  static async of(context: Context, kind: 'port' | 'fcontext'): Promise<Records> {
    if (context.params.ignore_selinux_state || (await selinuxIsOn(context.host))) return new Records(context, kind);
    throw new ModuleFailure('SELinux is disabled on this host.');
  }

  list(...options: string[]): Promise<string> {
    return this.#semanage(['--list', ...options], READ_ONLY);
  }

  /** Does nothing in check mode. */
  async change(verb: 'add' | 'modify' | 'delete', options: readonly string[], subject: string): Promise<void> {
    const { checkMode, params } = this.context;
    const args = [`--${verb}`, ...when(!params.reload, '--noreload'), ...options, '--', subject];
    if (!checkMode) await this.#semanage(args, { environment: PLAIN_LOCALE });
  }

  async #semanage(args: readonly string[], options: RunOptions): Promise<string> {
    const { rc, stdout, stderr } = await runTool(this.context.host, ['semanage', this.kind, ...args], options);
    if (rc === 0) return stdout;
    // What the libraries print comes before the error itself.
    throw new ModuleFailure(/^\w+Error: .*/ms.exec(stderr)?.[0] ?? stderr);
  }
}
