import type { ModuleCatalog } from '@understudy/core';

export const crypto: ModuleCatalog = {
  'community.crypto.openssh_keypair': () => import('./openssh-keypair.ts'),
  'community.crypto.openssl_csr': () => import('./openssl-csr.ts'),
  'community.crypto.openssl_privatekey': () => import('./openssl-privatekey.ts'),
  'community.crypto.x509_certificate': () => import('./x509-certificate.ts'),
};
