import { ModuleFailure, splitLines } from '@understudy/core';

/** A rule of a PAM service, as pam.conf(5) describes it. */
export interface Rule {
  readonly type: string;
  readonly control: string;
  readonly path: string;
  readonly args: readonly string[];
}

/** Comments, blank lines and `@include` stay text. */
export type Line = Rule | string;

const RULE = /(-?(?:auth|account|session|password))\s+(\[.*\]|\S*)\s+(\S*)\s*(.*)/;
const MARK = '# Updated by Ansible';
const KEYWORDS = ['required', 'requisite', 'sufficient', 'optional', 'include', 'substack', 'definitive'];
const ACTION = /^(?:ignore|bad|die|ok|done|reset|\+?\d+)$/;
const RETURN_CODES = `success open_err symbol_err service_err system_err buf_err perm_denied auth_err cred_insufficient
  authinfo_unavail user_unknown maxtries new_authtok_reqd acct_expired session_err cred_unavail cred_expired cred_err
  no_module_data conv_err authtok_err authtok_recover_err authtok_lock_busy authtok_disable_aging try_again ignore abort
  authtok_expired module_unknown bad_item conv_again incomplete default`.split(/\s+/);

export function parseService(text: string): Line[] {
  return splitLines(text).map((line) => {
    if (/^(?:#|@include|\s*$)/.test(line)) return line;
    const [, type, control = '', path = '', args = ''] = (/^\s*[#@]/.test(line) ? null : RULE.exec(line)) ?? [];
    if (type === undefined) throw new ModuleFailure(`Rule is not valid ${line}`);
    return { type, control: normalControl(control), path, args: splitArguments([args]) };
  });
}

export function normalControl(control: string): string {
  return control.startsWith('[') ? `[${control.replaceAll(' = ', '=').replace(/[[\]]/g, '')}]` : control;
}

/** An argument in brackets may hold spaces. */
export function splitArguments(texts: readonly string[]): string[] {
  return texts.flatMap((text) => text.match(/\[.*\]|\S+/g) ?? []);
}

function formatLine(line: Line): string {
  return typeof line === 'string' ? line : [line.type.padEnd(11) + line.control, line.path, ...line.args].join(' ');
}

/** Every rule is laid out anew, and the second line says when. */
export function formatService(lines: readonly Line[], time: string): string {
  const texts = lines.map(formatLine);
  const [first, ...rest] = texts.length > 1 ? texts : ['', ...texts];
  return `${[first, `${MARK} - ${time}`, ...rest.slice(rest[0]?.startsWith(MARK) ? 1 : 0)].join('\n')}\n`;
}

/** A control that PAM does not know could lock everyone out. */
export function refuseBadControls(lines: readonly Line[]): void {
  for (const line of lines) {
    const fault = typeof line === 'string' ? undefined : faultOf(line.control);
    if (fault) throw new ModuleFailure(`Rule ${fault}, is not valid in rule ${formatLine(line)}`);
  }
}

function faultOf(control: string): string | undefined {
  if (!control.startsWith('[')) return KEYWORDS.includes(control) ? undefined : `control, ${control}`;
  for (const pair of control.slice(1, -1).split(' ')) {
    const [code = '', ...action] = pair.split('=');
    if (!RETURN_CODES.includes(code)) return `control value, ${code}`;
    if (!ACTION.test(action.join('='))) return `control action, ${action.join('=')}`;
  }
  return undefined;
}
