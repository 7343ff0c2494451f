import { once } from 'node:events';
import { createServer } from 'node:net';
import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { dial } from '../../src/connection/ssh/dial.ts';

test("one tick's pieces leave together", async () => {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const route = { host: '127.0.0.1', port: server.address().port, attempts: 1, keepalive: { tcp: false } };
  const [socket, [peer]] = await Promise.all([dial(route, new AbortController().signal), once(server, 'connection')]);
  for (const piece of ['length', 'payload', 'tag']) socket.write(piece);
  expect(socket.writableLength).toBe('lengthpayloadtag'.length);
  expect(socket.writableCorked).toBe(1);
  socket.end();
  expect(await text(peer)).toBe('lengthpayloadtag');
  server.close();
});
