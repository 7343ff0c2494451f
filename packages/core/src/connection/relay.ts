import type { Duplex } from 'node:stream';
import { deferred, ignore } from '../concurrency/promises.ts';
import { UnderstudyError } from '../errors/error.ts';
import { commandLine } from './become.ts';
import { fromComplaint } from './host-error.ts';
import { asDuplex, type HostProcess, type Transport } from './transport.ts';

const CONNECTED = 'understudy-connected';
const NO_TOOL = 97;

/**
 * Either copy ending ends the other: the reader's parent becomes the writer. BusyBox's `cat` would not do: it splices,
 * and so keeps sshd's pipe locked, and sshd stuck, for as long as the socket is silent.
 */
const WITH_BASH = `exec 3<>"/dev/tcp/$1/$2" || exit; echo ${CONNECTED}; exec 4<&0
{ dd bs=65536 <&4 >&3; kill $$; } >/dev/null 2>&1 & exec dd bs=65536 <&3 2>/dev/null`;

const WITH_PYTHON = `import os, select, socket, sys
peer = socket.create_connection((sys.argv[1], int(sys.argv[2])))
out = sys.stdout.buffer
out.write(b"${CONNECTED}\\n"); out.flush()
while True:
    ours = 0 in select.select([0, peer], [], [])[0]
    data = os.read(0, 65536) if ours else peer.recv(65536)
    if not data: break
    if ours: peer.sendall(data)
    else: out.write(data); out.flush()`;

const CHOOSE = `export LC_ALL=C
if command -v bash >/dev/null; then exec bash -c "$1" bash "$3" "$4"
elif command -v python3 >/dev/null; then exec python3 -c "$2" "$3" "$4"
else exit ${NO_TOOL}; fi`;

/** A TCP stream from a host that forwards none, through a program on it. */
export async function relay(transport: Transport, address: string, port: number): Promise<Duplex> {
  const argv = ['/bin/sh', '-c', CHOOSE, 'sh', WITH_BASH, WITH_PYTHON, address, String(port)];
  const process = await transport.start(`exec ${commandLine(argv)}`);
  process.stdin.on('error', ignore);
  await connected(process, `${address}:${port}`);
  return asDuplex(process);
}

function connected({ stdout, stderr, ended }: HostProcess, target: string): Promise<void> {
  const outcome = deferred();
  let heard = '';
  let complaint = '';
  const hear = (chunk: Buffer): void => {
    heard = heard.slice(-100) + chunk.toString('latin1');
    const at = heard.indexOf(`${CONNECTED}\n`);
    if (at < 0) return;
    stdout.pause().off('data', hear);
    stdout.unshift(Buffer.from(heard.slice(at + CONNECTED.length + 1), 'latin1'));
    outcome.resolve();
  };
  stdout.on('data', hear);
  stderr.on('data', (chunk) => {
    complaint = (complaint + chunk).slice(-2000);
  });
  void ended.then((rc) => outcome.reject(failure(rc, complaint, target)));
  return outcome.promise;
}

function failure(rc: number | undefined, complaint: string, target: string): Error {
  if (rc === undefined) return new UnderstudyError('unreachable', 'The connection to the host was lost');
  if (rc !== NO_TOOL) return fromComplaint(complaint, target);
  return new UnderstudyError(
    'unsupported',
    `Cannot connect to ${target} from the host: it forwards no TCP, and has neither bash nor python3`,
  );
}
