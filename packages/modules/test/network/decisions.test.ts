import { describe, expect, test } from 'vitest';
import { findDigest } from '../../src/network/http/checksum.ts';
import { suggestedName } from '../../src/network/http/download.ts';
import { readHead } from '../../src/network/http/printed.ts';
import { countConnections } from '../../src/network/wait-for/sockets.ts';
import { findNetrcLogin } from '../../src/shared/http/request.ts';

test.each([
  ['abc\n', 'abc'],
  ['1 other\n2  k3s\n', '2'],
  ['1 *./k3s\n', '1'],
  ['SHA256 (k3s) = 3\n', '3'],
  ['1  k3s-arm64\n', undefined],
])('the digest of k3s in %j', (list, digest) => {
  expect(findDigest(list, 'k3s')).toBe(digest);
});

test("a netrc file gives a machine's login, or the default", () => {
  const text = '# machine a\nmachine a login ann password "pw"\ndefault\n login guest\n password none';
  expect([findNetrcLogin(text, 'a'), findNetrcLogin(text, 'b'), findNetrcLogin('', 'a')]).toEqual([
    { user: 'ann', password: 'pw' },
    { user: 'guest', password: 'none' },
    undefined,
  ]);
});

test("the last of curl's answers counts, and a server cannot choose the folder", () => {
  const head = readHead(
    ['HTTP/1.1 302 Found', 'Location: /b', '', 'HTTP/2 304 ', 'Content-Disposition: attachment; filename=../..'],
    'https://a/b',
  );
  expect(head).toMatchObject({ status: 304, reason: 'Not Modified', url: 'https://a/b' });
  expect([head.headers.location, suggestedName(head), suggestedName({ ...head, headers: {} })]).toEqual([
    undefined,
    'index.html',
    'b',
  ]);
});

describe('counting connections', () => {
  const table = `  sl  local_address rem_address   st
   0: 00000000:0050 00000000:0000 0A
   1: 0100007F:0050 0200000A:D431 01
   2: 0100007F:0051 0200000A:D432 01
   0: 0000000000000000FFFF00000100007F:0050 0000000000000000FFFF00000300000A:D433 06
   1: 00000000000000000000000001000000:0050 00000000000000000000000001000000:D434 01`;
  const filter = { addresses: ['127.0.0.1'], port: 80, states: ['ESTABLISHED', 'TIME_WAIT'], excludedPeers: [] };
  test.each([
    [{}, 2],
    [{ addresses: ['0.0.0.0'] }, 3],
    [{ addresses: ['0:0::1'] }, 1],
    [{ states: ['ESTABLISHED'] }, 1],
    [{ excludedPeers: ['10.0.0.2', '10.0.0.3'] }, 0],
  ])('%j', (change, count) => {
    expect(countConnections(table, { ...filter, ...change })).toBe(count);
  });
});
