import { messageOf, UnderstudyError } from '../../errors/error.ts';
import type { Origin } from '../../errors/origin.ts';
import type { Binding } from '../../template/api.ts';
import { literalEval } from '../../values/literal.ts';
import { shlexSplit } from '../../values/shlex.ts';
import type { Group } from '../inventory.ts';
import type { Source } from './source.ts';

const SECTION = /^\[([^:\]\s]+)(?::(\w+))?\]\s*(?:#.*)?$/;
const GROUP_NAME = /^([^:\]\s]+)\s*(?:#.*)?$/;

/** Reads an INI inventory. */
export function readIni(text: string, file: string, source: Source): void {
  const reader = new IniReader(source);
  for (const [index, raw] of text.split(/\r\n|\r|\n/).entries()) {
    const origin = { file, line: index + 1 };
    try {
      reader.read(raw, origin);
    } catch (error) {
      if (!(error instanceof UnderstudyError)) throw new UnderstudyError('parse', messageOf(error), { origin });
      error.origin ??= origin;
      throw error;
    }
  }
  reader.finish();
}

class IniReader {
  private group: Group;
  private kind = 'hosts';
  /** Groups that were used before any section of their own, each with the fault that it is if none follows. */
  private readonly awaited = new Map<Group, UnderstudyError>();
  /** A child is linked once it is declared, which decides the order of its parent's hosts. */
  private readonly waitingParents = new Map<Group, Group[]>();

  constructor(private readonly source: Source) {
    this.group = source.inventory.ungrouped;
  }

  read(raw: string, origin: Origin): void {
    if (raw.startsWith('\ufeff'))
      throw fault('The file starts with a byte-order mark, which Ansible misreads. Save it without one');
    const line = raw.trim();
    if (line === '' || /^[#;]/.test(line)) return;
    const [, name, kind = 'hosts'] = SECTION.exec(line) ?? [];
    if (name !== undefined) this.openSection(name, kind, origin);
    else if (line.startsWith('[') && line.endsWith(']'))
      throw fault(`Invalid section entry: '${line}'. A section's name has no spaces`);
    else if (this.kind === 'hosts') this.readHost(line, origin);
    else if (this.kind === 'vars')
      this.source.inventory.define(this.group, [assignment(line, origin, 'Expected key=value')]);
    else this.readChild(line, origin);
  }

  finish(): void {
    for (const error of this.awaited.values()) throw error;
  }

  private openSection(name: string, kind: string, origin: Origin): void {
    if (!['hosts', 'children', 'vars'].includes(kind))
      throw fault(`Section [${name}:${kind}] has unknown type: ${kind}`);
    this.kind = kind;
    if (kind === 'vars') {
      this.group = this.use(name, fault(`Section [${name}:vars] not valid for undefined group: ${name}`, origin));
      return;
    }
    this.group = this.source.group(name);
    this.awaited.delete(this.group);
    for (const parent of this.waitingParents.get(this.group) ?? []) this.source.inventory.addChild(parent, this.group);
  }

  private use(name: string, ifNeverDeclared: UnderstudyError): Group {
    const count = this.source.inventory.groups.size;
    const group = this.source.group(name);
    if (this.source.inventory.groups.size > count) this.awaited.set(group, ifNeverDeclared);
    return group;
  }

  private readChild(line: string, origin: Origin): void {
    const name = GROUP_NAME.exec(line)?.[1];
    if (name === undefined) throw fault(`Expected group name, got: ${line}`);
    const child = this.use(
      name,
      fault(`Section [${this.group.name}:children] includes undefined group: ${name}`, origin),
    );
    if (this.awaited.has(child))
      this.waitingParents.set(child, [...(this.waitingParents.get(child) ?? []), this.group]);
    else this.source.inventory.addChild(this.group, child);
  }

  private readHost(line: string, origin: Origin): void {
    const [entry = '', ...words] = shlexSplit(line, { comments: true });
    if (entry === '---')
      throw fault("Invalid host pattern '---' supplied, '---' is normally a sign this is a YAML file.");
    if (entry === '' || (entry.endsWith(':') && !entry.endsWith('::'))) {
      throw fault(
        `Invalid host pattern '${entry}' supplied, ending in ':' is not allowed, this character is reserved to provide a port.`,
      );
    }
    const variables = words.map((word) => assignment(word, origin, 'Expected key=value host variable assignment'));
    for (const host of this.source.hosts(entry, this.group)) this.source.inventory.define(host, variables);
  }
}

/** A value that reads as a Python literal is one; any other is text. */
function assignment(text: string, origin: Origin, expectation: string): [string, Binding] {
  const equals = text.indexOf('=');
  if (equals < 0) throw fault(`${expectation}, got: ${text}`);
  const written = text.slice(equals + 1).trim();
  const literal = literalEval(written);
  return [text.slice(0, equals).trim(), { value: literal === undefined ? written : literal, trusted: true, origin }];
}

function fault(message: string, origin?: Origin): UnderstudyError {
  return new UnderstudyError('parse', message, { origin });
}
