import { expect, test } from 'vitest';
import { Vault } from '../../src/vault/vault.ts';

const secret = (id: string, password: string) => ({ id, password: Buffer.from(password) });
const plain = Buffer.from([0, 255, 10]);
const sealed = new Vault([secret('prod', 'right')]).encrypt(plain);

test('any secret that fits decrypts, whatever its id', () => {
  expect(sealed).toMatch(/^\$ANSIBLE_VAULT;1\.2;AES256;prod\n/);
  expect(
    new Vault([secret('prod', 'wrong'), secret('other', 'right')]).decrypt(sealed.replaceAll('\n', '\r\n')),
  ).toEqual(plain);
});

test.each([
  [new Vault([]), sealed, 'no vault secrets found'],
  [new Vault([secret('prod', 'wrong')]), sealed, 'Decryption failed'],
  [new Vault([secret('other', 'right')], { matchIds: true }), sealed, 'Decryption failed'],
  [new Vault([secret('prod', 'right')]), sealed.slice(0, 100), 'cut short'],
])('refusal %#', (vault, text, message) => {
  expect(() => vault.decrypt(text)).toThrow(message);
});
