import { connect } from 'node:net';
import { keyType } from './known-hosts.ts';

const REQUEST_IDENTITIES = Buffer.of(0, 0, 0, 1, 11);
const IDENTITIES_ANSWER = 12;
const PATIENCE_MS = 5000;

/** The types of all the keys in an agent. ssh2's own listing leaves out those that it cannot use, without a word. */
export function agentKeyTypes(socketPath: string): Promise<string[]> {
  return new Promise((resolve) => {
    let answer = Buffer.alloc(0);
    const socket = connect(socketPath).setTimeout(PATIENCE_MS, () => socket.destroy());
    socket.write(REQUEST_IDENTITIES);
    socket.on('data', (chunk) => {
      answer = Buffer.concat([answer, chunk]);
      if (answer.length >= 4 && answer.length >= 4 + answer.readUInt32BE(0)) socket.destroy();
    });
    socket.on('error', () => resolve([])).on('close', () => resolve(typesIn(answer)));
  });
}

/** After its length, type and count, the answer holds a key and a comment for each identity. */
function typesIn(answer: Buffer): string[] {
  const fields: Buffer[] = [];
  for (let at = 9; answer[4] === IDENTITIES_ANSWER && at + 4 <= answer.length; ) {
    const end = at + 4 + answer.readUInt32BE(at);
    fields.push(answer.subarray(at + 4, end));
    at = end;
  }
  return fields.filter((_, index) => index % 2 === 0).map(keyType);
}
