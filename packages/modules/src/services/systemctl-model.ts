import type { CommandResult, Fields, ToolCall, ToolModel } from '@understudy/core';
import { linesOf, readText, wordsOf } from '../shared/commands.ts';
import { escapeGlob } from '../shared/paths.ts';
import { asLines, fails, succeeds } from '../shared/tool-answers.ts';
import { parseStatus, type UnitStatus } from './systemctl.ts';

const KIND = 'service';
/** Where systemd looks for the system's units, in this order. */
const FOLDERS = ['/etc', '/run', '/usr/local/lib', '/usr/lib', '/lib'].map((root) => `${root}/systemd/system`);
const HAS_TYPE = /\.(service|socket|device|mount|automount|swap|target|path|timer|slice|scope)$/;

/** `systemctl`, for the system's manager. A unit is taken to start and stop as it is told. */
export const systemctl: ToolModel = async (call) => {
  if (call.args.includes('--user') || call.args.includes('--global')) return undefined;
  const [verb = '', name] = call.args.filter((word) => !word.startsWith('-'));
  if (verb === 'daemon-reload' || verb === 'daemon-reexec') return succeeds();
  if (verb === 'list-units' || verb === 'list-unit-files')
    return call.args.includes('--all') ? listing(call, verb) : undefined;
  const unit = name !== undefined && verb !== 'is-active' ? await PlannedUnit.find(call, name) : undefined;
  return unit?.perform(verb);
};

/** For service_facts: the real listing, with a row of its own for each service that the plan has changed. */
async function listing({ args, ask, declared }: ToolCall, verb: string): Promise<CommandResult> {
  const planned = declared.all(KIND).filter(({ name }) => name.endsWith('.service'));
  const real = await ask(['systemctl', ...args]);
  const kept = linesOf(real.stdout).filter((line) => !planned.some(({ name }) => name === wordsOf(line)[0]));
  const rows = planned.map(({ name, after = {} }) =>
    verb === 'list-unit-files' ? `${name} ${fileStateOf(after)}` : `${name} loaded ${activityOf(after).join(' ')}`,
  );
  return { ...real, stdout: asLines([...kept, ...rows]) };
}

function fileStateOf({ masked, boot = '' }: Fields): string {
  return masked === 'yes' ? 'masked' : boot;
}

function activityOf({ state }: Fields): [active: string, sub: string] {
  return state === 'running' ? ['active', 'running'] : ['inactive', 'dead'];
}

/** A unit with the fields `state`, `boot` and `masked`. */
class PlannedUnit {
  private constructor(
    private readonly call: ToolCall,
    private readonly name: string,
    private readonly status: UnitStatus,
    /** The text of its file if the plan has written that; null if the plan has removed it. */
    private readonly file: string | null | undefined,
  ) {}

  /** Undefined where no manager answers, as in a chroot. */
  static async find(call: ToolCall, given: string): Promise<PlannedUnit | undefined> {
    const status = parseStatus((await call.ask(['systemctl', 'show', given])).stdout);
    if (status.ActiveState === undefined) return undefined;
    const name = status.Id ?? (HAS_TYPE.test(given) ? given : `${given}.service`);
    return new PlannedUnit(call, name, status, await plannedFile(call, name));
  }

  async perform(verb: string): Promise<CommandResult | undefined> {
    const isPlanned = this.call.declared.find(KIND, this.name) !== undefined || this.file !== undefined;
    if (verb === 'show' || verb === 'is-enabled') return isPlanned ? this.describe(verb) : undefined;
    const now = await this.fields();
    if (now.masked === 'yes' && ['start', 'restart', 'reload', 'enable'].includes(verb))
      return fails(1, `Failed to ${verb} ${this.name}: Unit ${this.name} is masked.`);
    switch (verb) {
      case 'enable':
      case 'disable':
        return this.set(now.boot === 'static' || now.masked === 'yes' ? {} : { boot: `${verb}d` });
      case 'mask':
      case 'unmask':
        return this.setMasked(verb === 'mask');
      case 'start':
      case 'stop':
      case 'restart':
      case 'reload':
        return this.setRunning(verb);
      default:
        return undefined;
    }
  }

  private async describe(verb: 'show' | 'is-enabled'): Promise<CommandResult> {
    const now = await this.fields();
    const word = fileStateOf(now);
    const isGone = now.state !== 'running' && word !== 'masked' && !(await this.hasFile());
    if (verb === 'is-enabled')
      return isGone ? fails(1) : { ...succeeds(`${word}\n`), rc: word === 'disabled' || word === 'masked' ? 1 : 0 };
    const [ActiveState, SubState] = activityOf(now);
    const LoadState = isGone ? 'not-found' : word === 'masked' ? word : 'loaded';
    const { LoadError: _, ...rest } = this.status;
    const status = { ...rest, LoadState, ActiveState, SubState, UnitFileState: word };
    return succeeds(asLines(Object.entries(status).map(([key, value]) => `${key}=${value}`)));
  }

  /** A unit can be masked whether or not it has a file. */
  private async hasFile(): Promise<boolean> {
    if (this.file !== undefined) return this.file !== null;
    const { LoadState } = this.status;
    return LoadState === 'masked' ? (await readUnit(this.call, this.name)) !== null : LoadState !== 'not-found';
  }

  private async setMasked(isWanted: boolean): Promise<CommandResult> {
    const own = await this.call.host.stat(`${FOLDERS[0]}/${this.name}`);
    if (isWanted && own?.type === 'file') return fails(1, `Failed to mask unit: File ${own.path} already exists.`);
    return this.set({ masked: isWanted ? 'yes' : 'no' });
  }

  /** A one-shot service has ended by the time that `start` returns, so its start is told as a restart is. */
  private async setRunning(verb: 'start' | 'stop' | 'restart' | 'reload'): Promise<CommandResult> {
    const setting = (name: string): string | undefined =>
      this.file ? new RegExp(`^\\s*${name}\\s*=\\s*(\\S+)`, 'm').exec(this.file)?.[1] : this.status[name];
    const endsAtOnce = setting('Type') === 'oneshot' && !/^(yes|true|on|1)$/.test(setting('RemainAfterExit') ?? '');
    this.call.startsPrograms();
    if (verb === 'restart' || verb === 'reload') this.call.restarts(this.name, verb);
    else if (verb === 'start' && endsAtOnce) this.call.restarts(this.name, 'restart');
    return this.set({ state: verb === 'stop' || endsAtOnce ? 'stopped' : 'running' });
  }

  private async set(changes: Fields): Promise<CommandResult> {
    const before = await this.fields();
    const differs = Object.entries(changes).some(([field, value]) => before[field] !== value);
    if (differs) this.call.declared.declare({ kind: KIND, name: this.name, before, after: { ...before, ...changes } });
    return succeeds();
  }

  private async fields(): Promise<Fields> {
    const planned = this.call.declared.find(KIND, this.name)?.after;
    if (planned) return planned;
    const { ActiveState = '', LoadState } = this.status;
    const state = ['active', 'activating'].includes(ActiveState) ? 'running' : 'stopped';
    return { state, boot: await this.boot(), masked: LoadState === 'masked' ? 'yes' : 'no' };
  }

  /** Of a masked or a planned unit, only the links that `enable` leaves can tell. */
  private async boot(): Promise<string> {
    const { UnitFileState: word, LoadState } = this.status;
    if (this.file === undefined && LoadState !== 'masked' && word) return word;
    if (this.file && !/^\s*(WantedBy|RequiredBy|UpheldBy|Alias|Also)\s*=/m.test(this.file)) return 'static';
    const links = await this.call.host.glob(`${FOLDERS[0]}/*.wants/${escapeGlob(this.name)}`);
    return links.length > 0 ? 'enabled' : 'disabled';
  }
}

async function plannedFile(call: ToolCall, name: string): Promise<string | null | undefined> {
  const isPlanned = (await Promise.all(pathsOf(name).map(call.isPlanned))).includes(true);
  return isPlanned ? readUnit(call, name) : undefined;
}

async function readUnit({ host }: ToolCall, name: string): Promise<string | null> {
  return (await Promise.all(pathsOf(name).map((path) => readText(host, path)))).find(Boolean) ?? null;
}

/** An instance's file may be its template's. */
function pathsOf(name: string): string[] {
  const names = [...new Set([name, name.replace(/@.*\./, '@.')])];
  return names.flatMap((each) => FOLDERS.map((folder) => `${folder}/${each}`));
}
