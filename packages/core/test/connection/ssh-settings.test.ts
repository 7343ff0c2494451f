import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { sshOptions } from '../../src/connection/ssh/command.ts';
import { NeedsOpenSsh } from '../../src/connection/ssh/config.ts';
import { addKnownKey, knownKeys } from '../../src/connection/ssh/known-hosts.ts';
import { type Route, resolveRoute } from '../../src/connection/ssh/route.ts';
import { SETTINGS } from './support.ts';

const home = mkdtempSync(join(tmpdir(), 'understudy-test-'));
mkdirSync(join(home, '.ssh/conf.d'), { recursive: true });
afterAll(() => rmSync(home, { recursive: true }));

function route(config: string, destination = 'web', options: string[] = []): Route {
  const file = join(home, 'config');
  writeFileSync(file, config);
  const environment = { SSH_AUTH_SOCK: '/run/agent', LANG: 'C', LC_TIME: 'de_DE', SECRET: 'x' };
  return resolveRoute(destination, [...options, '-F', file], { user: { name: 'me', uid: 1000, home }, environment });
}

describe('reading ssh settings', () => {
  test.each([
    ['', 'web', { host: 'web', port: 22, user: 'me', agent: '/run/agent', hostKey: { name: 'web', policy: 'ask' } }],
    [
      'Host web\n Port 1\nHost *\n Port=2\n User = "a b" # who',
      'web',
      { port: 1, user: 'a b', hostKey: { name: '[web]:1' } },
    ],
    ['Host w?b !web\n Port 1', 'web', { port: 22 }],
    ['Host *.lan\n HostName %h.example', 'a.lan', { host: 'a.lan.example' }],
    [
      'Host web\n HostName real\nMatch host real !user other\n Port 7\nMatch originalhost real\n User no',
      'web',
      { port: 7, user: 'me' },
    ],
    ['User fromfile', 'ops@web', { host: 'web', user: 'ops' }],
    ['IdentityFile ~/a\nIdentityFile "%d/%r at %h"', 'web', { identityFiles: [`${home}/a`, `${home}/me at web`] }],
    ['ProxyCommand ssh -W %h:%p "gate way"\nProxyJump other', 'web', { via: { command: 'ssh -W web:22 "gate way"' } }],
    [
      'Host web\n ProxyJump a,ops@[::1]:2200\nHost a\n Port 9',
      'web',
      { via: { jump: { host: '::1', port: 2200, user: 'ops', via: { jump: { host: 'a', port: 9 } } } } },
    ],
    ['SendEnv LANG LC_*\nSetEnv A=b=c', 'web', { environment: { LANG: 'C', LC_TIME: 'de_DE', A: 'b=c' } }],
    ['HostKeyAlias Pool\nPort 2\nIdentityAgent none', 'web', { hostKey: { name: 'pool' }, agent: undefined }],
    [
      'Ciphers aes256-ctr,aes128-*\nKexAlgorithms -*-sha256*',
      'web',
      { algorithms: { ciphers: ['aes256-ctr', 'aes128-gcm@openssh.com', 'aes128-ctr'] } },
    ],
    ['Host other\n PKCS11Provider /lib/x.so\nHost *\n ControlMaster auto\n ForwardX11 no', 'web', { host: 'web' }],
  ])('%j', (config, destination, expected) => {
    expect(route(config, destination)).toMatchObject(expected);
  });

  test('an included file applies where it is included', () => {
    writeFileSync(join(home, '.ssh/conf.d/a.conf'), 'Port 5\nHost other\n User no');
    expect(route('Host web\n Include conf.d/*.conf\n User yes')).toMatchObject({ port: 5, user: 'yes' });
    expect(route('Host other\n Include conf.d/*.conf')).toMatchObject({ port: 22 });
  });

  test("the inventory's settings come first, then the arguments, then the file", () => {
    const sshArguments = ['-Cp3', '-oUser=argument', '-o', 'ServerAliveInterval 5'];
    const options = sshOptions({
      ...SETTINGS,
      user: 'ops',
      hostKeyChecking: false,
      privateKeyFile: '/a "b"',
      sshArguments,
    });
    expect(route('Port 4\nUser file\nStrictHostKeyChecking yes', 'web', options)).toMatchObject({
      user: 'ops',
      port: 3,
      hostKey: { policy: 'no' },
      identityFiles: ['/a "b"'],
      keepalive: { seconds: 5, count: 3 },
      methods: ['publickey'],
      timeoutSeconds: 10,
    });
  });

  test('the options are in the order of the command line that Ansible 2.17 gave its ssh', () => {
    const leading = '-o User=first -o StrictHostKeyChecking=yes -i /first';
    const trailing = '-o ConnectTimeout=99 -p 3 -o PreferredAuthentications=password';
    const options = sshOptions({
      ...SETTINGS,
      ...{ user: 'ops', port: 2, hostKeyChecking: false, privateKeyFile: '/key' },
      sshArguments: `${leading} ${trailing}`.split(' '),
      leadingSshArguments: 6,
    });
    expect(options.join(' ')).toBe(
      `${leading} -o StrictHostKeyChecking=no -o Port=2 -o IdentityFile="/key" -o KbdInteractiveAuthentication=no ` +
        '-o PreferredAuthentications=gssapi-with-mic,gssapi-keyex,hostbased,publickey -o PasswordAuthentication=no ' +
        `-o User="ops" -o ConnectTimeout=10 ${trailing}`,
    );
    // As `ssh -G` reads that line.
    expect(route('', 'web', options)).toMatchObject({
      user: 'first',
      port: 2,
      hostKey: { policy: 'yes' },
      identityFiles: ['/first', '/key'],
      methods: ['publickey'],
      timeoutSeconds: 10,
    });
  });

  test.each([
    'CertificateFile ~/cert',
    'NoSuchOption yes',
    'Match exec "true"\n Port 1',
    'KexAlgorithms sntrup761x25519-sha512@openssh.com',
    'HostKeyAlgorithms +ssh-rsa',
    'IdentityFile ~/%C',
    'CanonicalizeHostname yes',
    'LocalForward 1 a:2',
    'ProxyJump web',
    'Port x',
  ])('%j takes the system ssh', (config) => {
    expect(() => route(config)).toThrow(NeedsOpenSsh);
  });
});

test('known_hosts is searched by name, pattern and hash', () => {
  const file = join(home, 'known_hosts');
  writeFileSync(
    file,
    '# web t comment\nweb,10.0.0.1 t plain c\n*.lan,!bad.lan t wild\n[web]:2 t port\n@revoked * t gone',
  );
  addKnownKey(file, 'hidden', Buffer.from('\0\0\0\x01t'), true);
  const keys = (name: string): string[] =>
    knownKeys(name, [file, '/no/such/file']).map(({ marker, key }) => `${marker ?? ''}${key}`);
  expect(['web', 'a.lan', 'bad.lan', '[web]:2', 'hidden'].map(keys)).toEqual([
    ['plain', '@revokedgone'],
    ['wild', '@revokedgone'],
    ['@revokedgone'],
    ['port', '@revokedgone'],
    ['@revokedgone', 'AAAAAXQ='],
  ]);
});
