import type { CommandResult, Fields, ToolCall, ToolModel } from '@understudy/core';
import { commandLine, linesOf, wordsOf } from '../shared/commands.ts';
import { asLines, fails, succeeds } from '../shared/tool-answers.ts';

/** The field of a chain that counts the rules which the host has there now. A flush makes it 0. */
const OLD_RULES = 'old rules';

/** `iptables [-w SECONDS] -t TABLE OPERATION [CHAIN] ...`, as the iptables module calls it. */
export function modelOf(program: 'iptables' | 'ip6tables'): ToolModel {
  return async (call) => {
    const [flag, name = '', operation, chain, ...rest] = call.args.slice(call.args[0] === '-w' ? 2 : 0);
    if (flag !== '-t') return undefined;
    const table = new Table(call, program, name);
    // What cannot be listed, as for want of the right, is left to the real tool.
    if ((await table.ask('-S')).rc !== 0) return undefined;
    if (chain === undefined) return operation === '-F' ? table.flushAll() : undefined;
    return table.perform(operation, chain, operation === '-I' && /^\d+$/.test(rest[0] ?? '') ? rest.slice(1) : rest);
  };
}

/** Two rules are the same here if their words are. Only those that the host has already can be told by their meaning. */
class Table {
  constructor(
    private readonly call: ToolCall,
    private readonly program: string,
    private readonly name: string,
  ) {}

  ask(...args: string[]): Promise<CommandResult> {
    return this.call.ask([this.program, '-t', this.name, ...args]);
  }

  async perform(operation: string | undefined, chain: string, words: string[]): Promise<CommandResult | undefined> {
    const fields = await this.chain(chain);
    if (operation === '-N')
      return fields ? this.refusal('Chain already exists.') : this.setChain(chain, { [OLD_RULES]: '0' });
    if (!fields) return this.refusal('No chain/target/match by that name.');
    switch (operation) {
      case '-S':
        return succeeds(asLines([fields.policy ? `-P ${chain} ${fields.policy}` : `-N ${chain}`]));
      case '-P':
        return this.setChain(chain, { ...fields, policy: words[0] ?? '' });
      case '-F':
        return this.flush(chain);
      case '-X':
        return this.isEmpty(chain, fields) ? this.setChain(chain, undefined) : this.refusal('Directory not empty.');
      case '-C':
        return (await this.hasRule(chain, words)) ? succeeds() : this.refusal('Bad rule.');
      case '-A':
      case '-I':
      case '-D':
        return this.setRule(chain, words, operation !== '-D');
      default:
        return undefined;
    }
  }

  async flushAll(): Promise<CommandResult> {
    const own = linesOf((await this.ask('-S')).stdout).flatMap((line) => /^-[PN] (\S+)/.exec(line)?.[1] ?? []);
    const planned = this.call.declared.all(`${this.program} chain`).map(({ name }) => wordsOf(name));
    for (const chain of [...own, ...planned.flatMap(([table, each = '']) => (table === this.name ? each : []))])
      await this.flush(chain);
    return succeeds();
  }

  private async flush(chain: string): Promise<CommandResult> {
    for (const rule of this.plannedRules(chain)) this.call.declared.declare({ ...rule, after: undefined });
    const fields = await this.chain(chain);
    return fields ? this.setChain(chain, { ...fields, [OLD_RULES]: '0' }) : succeeds();
  }

  private isEmpty(chain: string, fields: Fields): boolean {
    const rules = this.plannedRules(chain);
    const removed = rules.filter(({ before, after }) => before && !after).length;
    return Number(fields[OLD_RULES]) <= removed && rules.every(({ after }) => !after);
  }

  private plannedRules(chain: string): ReturnType<ToolCall['declared']['all']> {
    return this.call.declared
      .all(`${this.program} rule`)
      .filter(({ name }) => name.startsWith(`${this.name} ${chain} `));
  }

  private async chain(chain: string): Promise<Fields | undefined> {
    const planned = this.call.declared.find(`${this.program} chain`, `${this.name} ${chain}`);
    return planned ? planned.after : this.realChain(chain);
  }

  private async realChain(chain: string): Promise<Fields | undefined> {
    const lines = linesOf((await this.ask('-S')).stdout)
      .map(wordsOf)
      .filter(([, name]) => name === chain);
    const [[flag, , policy = ''] = [], ...rules] = lines;
    return flag === undefined ? undefined : { ...(flag === '-P' && { policy }), [OLD_RULES]: String(rules.length) };
  }

  private async setChain(chain: string, after: Fields | undefined): Promise<CommandResult> {
    const [kind, name] = [`${this.program} chain`, `${this.name} ${chain}`];
    this.call.declared.declare({ kind, name, before: await this.realChain(chain), after });
    return succeeds();
  }

  private async hasRule(chain: string, words: readonly string[]): Promise<boolean> {
    const planned = this.call.declared.find(`${this.program} rule`, this.ruleName(chain, words));
    if (planned) return planned.after !== undefined;
    return (await this.chain(chain))?.[OLD_RULES] !== '0' && (await this.ask('-C', chain, ...words)).rc === 0;
  }

  private async setRule(chain: string, words: readonly string[], isWanted: boolean): Promise<CommandResult> {
    const before = (await this.hasRule(chain, words)) ? {} : undefined;
    const [kind, name] = [`${this.program} rule`, this.ruleName(chain, words)];
    this.call.declared.declare({ kind, name, before, after: isWanted ? {} : undefined });
    return succeeds();
  }

  private ruleName(chain: string, words: readonly string[]): string {
    return `${this.name} ${chain} ${commandLine(words)}`;
  }

  private refusal(complaint: string): CommandResult {
    return fails(1, `${this.program}: ${complaint}`);
  }
}
