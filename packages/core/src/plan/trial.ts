import type { Host } from '../connection/host.ts';
import { remembered } from '../connection/remembered.ts';
import { type Cause, Unknown } from '../errors/unknown.ts';
import { checkArguments } from '../module/check.ts';
import type { Controller } from '../module/controller.ts';
import type { Module } from '../module/define.ts';
import { type Invoked, invokeModule } from '../module/invoke.ts';
import { isSet } from '../task/results.ts';
import { toDict } from '../values/data.ts';
import { toStr } from '../values/repr.ts';
import type { Dict, Value } from '../values/value.ts';
import { CONTROLLER, type Machine, machineKey } from './machine.ts';
import type { Author } from './overlay/overlay.ts';
import type { OverlayHost } from './overlay/overlay-host.ts';
import { trialController } from './trial-controller.ts';
import { createTrialHost, Deeds } from './trial-host.ts';
import type { World } from './world.ts';

type Context = Parameters<typeof invokeModule>[2];

/** What a module says in check mode when it cannot tell. */
const CANNOT_TELL = /check[ _]mode/i;

/** One call of a task's module in a plan, with the modules that it calls in turn. */
export class Trial {
  readonly deeds = new Deeds();
  /** A module that could not be asked, or that only said in check mode that it would change something. */
  opaque: { readonly kind: 'would run' | 'would change'; readonly text: string; readonly result: Dict } | undefined;
  /** What it acts on in the place of each machine. */
  private readonly forks = new Map<Machine, Machine>();

  constructor(
    private readonly world: World,
    private readonly author: Author,
    /** The task may not run at all, so it is tried on copies of the machines. */
    private readonly isHypothetical: boolean,
  ) {}

  /** Takes the place of `invokeModule`. */
  readonly invoke = async (module: Module, calledAs: string, context: Context): Promise<Invoked> => {
    for (const secret of checkArguments(module.parameters, context.args, calledAs).secrets)
      this.world.noteSecret(secret);
    const controller = this.controllerFor(module, context.controller);
    const machine = module.kind === 'controller' ? undefined : await this.machineFor(controller);
    if (module.plan === 'never' || (module.plan === undefined && !module.supportsCheckMode))
      return this.holdBack(calledAs, context);
    if (!machine) return invokeModule(module, calledAs, { ...context, controller, checkMode: true });
    return this.invokeOn(machine, module, calledAs, { ...context, controller });
  };

  /** Makes unknown whatever it has changed, and names that. */
  blur(cause: Cause): string[] {
    return [...this.forks].flatMap(([machine, fork]) => machine.blurBy(fork, this.author, cause));
  }

  /** For a hypothetical trial: what it wrote, so that another content makes another plan. */
  digest(): string {
    const written = [...this.forks.values()].flatMap(({ overlay }) =>
      [...overlay.paths.values()]
        .filter(({ author }) => author.id === this.author.id)
        .map((each) => overlay.inodeOf(each)),
    );
    return written.map((inode) => inode?.content?.digests.sha1).join();
  }

  private async invokeOn(machine: Machine, module: Module, calledAs: string, context: Context): Promise<Invoked> {
    const isAsked = module.plan === undefined || module.plan === 'dry run';
    const host = this.hostOn(machine, context.host, module.plan);
    // For a diff, a dry run may do more: git would fetch.
    const modes = { checkMode: isAsked || context.checkMode, diffMode: module.plan === undefined };
    const invoked = await invokeModule(module, calledAs, { ...context, ...modes, host })
      // It needs what it would have done itself, as where tar is to read an archive that it has sent.
      .catch((error) => (this.isOwn(error) ? this.holdBack(calledAs, context) : Promise.reject(error)))
      .finally(async () => this.deeds.inputs.push(...(await host.tidy())));
    if (isAsked && !context.checkMode && module.kind === undefined) this.noteDryRun(calledAs, context, invoked.result);
    return invoked;
  }

  private async machineFor(controller: Controller): Promise<Machine> {
    const [{ hostName, delegate }, settings] = [controller, await controller.connection()];
    const machine = this.world.machine(machineKey(settings));
    machine.answerTo(delegate ?? hostName, delegate !== undefined);
    for (const secret of [settings.password, settings.become?.password]) if (secret) this.world.noteSecret(secret);
    // Nobody can log in as, or become, an account that is only planned.
    const creator = machine.creatorOf(settings.become?.user) ?? machine.creatorOf(settings.user);
    if (creator) throw new Unknown(creator);
    return machine;
  }

  private hostOn(given: Machine, real: Host, treatment: Module['plan'], author = this.author): OverlayHost {
    const machine = remembered(this.forks, given, () => (this.isHypothetical ? given.fork() : given));
    return createTrialHost({ real, machine, world: this.world, author, deeds: this.deeds, treatment });
  }

  private isOwn(error: unknown): boolean {
    return error instanceof Unknown && 'id' in error.cause && error.cause.id === this.author.id;
  }

  private holdBack(calledAs: string, { args, checkMode }: Context): Invoked {
    const result = toDict(checkMode ? { changed: false, skipped: true } : { changed: false });
    if (!checkMode) this.opaque = { kind: 'would run', text: describeCall(calledAs, args), result };
    return { result };
  }

  private noteDryRun(calledAs: string, { args }: Context, result: Dict): void {
    const text = describeCall(calledAs, args);
    if (isSet(result, 'skipped') && CANNOT_TELL.test(toStr(result.get('msg') ?? 'check mode')))
      this.opaque = { kind: 'would run', text, result };
    else if (isSet(result, 'changed') && !isSet(result, 'failed')) this.opaque = { kind: 'would change', text, result };
  }

  private controllerFor({ plan }: Module, real: Controller): Controller {
    const own = this.world.machine(CONTROLLER);
    // What a module brings to the controller is a host's file.
    const author = { ...this.author, isDiscreet: true };
    return trialController(real, own.overlay, this.deeds, () =>
      this.hostOn(own, real.local, plan === 'dry run' ? undefined : plan, author),
    );
  }
}

/** Arguments that say what a module acts on. The others are often long, and may be secret. */
const TELLING = ['name', 'url', 'method', 'repo', 'src', 'dest', 'path', 'kind', 'state', '_raw_params'];

function describeCall(calledAs: string, args: Dict): string {
  const isShort = (value: Value | undefined): boolean => value !== undefined && !/\n/.test(toStr(value));
  const words = TELLING.filter((name) => isShort(args.get(name))).map(
    (name) => `${name}=${toStr(args.get(name) ?? '')}`,
  );
  return [calledAs, ...words].join(' ');
}
