import { expect, test } from 'vitest';
import { answerChallenge } from '../../src/http/authentication.ts';
import { proxyFor } from '../../src/http/proxy.ts';
import type { HttpRequest } from '../../src/http/request.ts';

test.each([
  ['http://a.example/', { http_proxy: 'proxy:3128' }, 'proxy:3128'],
  ['https://a.example/', { http_proxy: 'proxy:3128' }, undefined],
  ['https://a.example/', { HTTPS_PROXY: 'http://upper:1' }, 'upper:1'],
  ['http://a.example/', { http_proxy: '', HTTP_PROXY: 'upper:1' }, undefined],
  ['http://a.example/', { http_proxy: 'p:1', no_proxy: 'other, .example' }, undefined],
  ['http://a.example:81/', { http_proxy: 'p:1', NO_PROXY: 'a.example:81' }, undefined],
  ['http://notexample/', { http_proxy: 'p:1', no_proxy: 'example' }, 'p:1'],
  ['http://a.example/', { http_proxy: 'p:1', no_proxy: '*' }, undefined],
])('the proxy for %s under %j', (url, environment, proxy) => {
  expect(proxyFor(new URL(url), environment)?.host).toBe(proxy);
});

test('a digest challenge gets the answer that RFC 2069 works out, with its erratum', () => {
  const request = {
    login: { user: 'Mufasa', password: 'CircleOfLife' },
    method: 'GET',
    url: new URL('http://host/dir/index.html'),
  };
  const challenge = 'Digest realm="testrealm@host.com", nonce="dcd98b7102dd2f0e8b11d0f600bfb0c093"';
  expect(answerChallenge(challenge, request as HttpRequest)).toContain('response="1949323746fe6a43ef61f9606e7febea"');
});
