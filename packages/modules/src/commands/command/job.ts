import {
  type Data,
  type Dict,
  HostError,
  JobFile,
  type ModuleContext,
  type ModuleResult,
  shellQuote,
  toDict,
  toJson,
  toValue,
} from '@understudy/core';
import { cannotStart } from '../../shared/commands.ts';
import { detach } from '../../shared/detach.ts';
import type { Command } from './execute.ts';
import type { CommandParams } from './parameters.ts';

/** Ansible polls a job this often, and only after a first pause. `async: 1` with a short sleep relies on that. */
const PATROL_SECONDS = 5;

export interface Job extends Command {
  readonly stdin: string | undefined;
  readonly seconds: number;
}

/** Starts a command that goes on without us, or records a result that is known already. */
export async function startJob(
  context: ModuleContext<CommandParams>,
  job: Job | { readonly result: ModuleResult },
): Promise<Dict> {
  const { host, params, controller } = context;
  const file = await JobFile.of(host, controller);
  if ('result' in job) await file.write(host, toDict(job.result));
  else {
    const script = `${file.path}.sh`;
    await Promise.all([file.write(host), host.writeFile(script, jobScript(job, params), { mode: 0o600 })]);
    await detach(host, ['/bin/sh', script]);
  }
  return file.started();
}

function json(data: Data): string {
  return toJson(toValue(data));
}

/** A sed program that turns lines into the inside of a JSON string. */
function jsonEscapes(): string {
  const controls = Array.from({ length: 31 }, (_, index) => index + 1).filter((code) => code !== 10);
  const escapes = controls.map((code) => `s/${String.fromCharCode(code)}/\\\\u${code.toString(16).padStart(4, '0')}/g`);
  return ['s/[\\\\"]/\\\\&/g', ...escapes, '$!s/$/\\\\n/'].join(';');
}

/** The job's own shell runs the command, then writes the result as Ansible's JSON. */
function jobScript({ argv, shown, stdin, seconds }: Job, { chdir, strip_empty_ends }: CommandParams): string {
  const program = argv[0] ?? '';
  const limit = PATROL_SECONDS * (1 + Math.ceil(seconds / PATROL_SECONDS));
  const lines = strip_empty_ends
    ? `printf '%s\\n' "$(tr -d '\\000' <"$1")" | sed '$s/\r*$//'`
    : `tr -d '\\000' <"$1"; echo`;
  return `_j=\${0%.sh}
case $_j in /*) ;; *) _j=$PWD/$_j ;; esac
rm -f "$0"
_publish() { (umask 077; cat >"$_j.tmp") && rm -f "$_j.out" "$_j.err" && mv -f "$_j.tmp" "$_j"; }
_string() (export LC_ALL=C; printf '"'; { ${lines}; } | sed ${shellQuote(jsonEscapes())} | tr -d '\\n'; printf '"')
_clock() { date '+%s %Y-%m-%d %H:%M:%S.000000'; }
${chdir ? `cd ${shellQuote(chdir.startsWith('/') ? chdir : `./${chdir}`)} || exit` : ''}
command -v -- ${shellQuote(program)} >/dev/null || {
  printf '%s\\n' ${shellQuote(json(cannotStart(argv, new HostError('ENOENT', program))))} | _publish
  exit
}
(umask 077; : >"$_j.out"; : >"$_j.err")
(
  trap 'kill $!; exit' TERM
  sleep ${limit} & wait
  echo '{"msg": "Timeout exceeded", "failed": true, "child_pid": '$$'}' | _publish
  kill -s KILL -- -$$
) &
_watchdog=$! _start=$(_clock)
printf %s ${shellQuote(stdin ?? '')} | (exec ${argv.map(shellQuote).join(' ')} >>"$_j.out" 2>>"$_j.err")
_rc=$? _end=$(_clock)
kill $_watchdog
_took=$((\${_end%% *} - \${_start%% *}))
{
  printf '{"changed": true, "stdout": '; _string "$_j.out"; printf ', "stderr": '; _string "$_j.err"
  printf ', "rc": %d, "cmd": %s, "start": "%s", "end": "%s"' $_rc ${shellQuote(json(shown))} "\${_start#* }" "\${_end#* }"
  printf ', "delta": "%d:%02d:%02d.000000"' $((_took / 3600)) $((_took / 60 % 60)) $((_took % 60))
  if [ $_rc = 0 ]; then echo ', "msg": ""}'; else echo ', "failed": true, "msg": "non-zero return code"}'; fi
} | _publish
`;
}
