import { Readable } from 'node:stream';
import { type Host, HostError, type HttpResponse, RequestFailure, sendHttp } from '@understudy/core';
import { hostNetwork } from './host-network.ts';
import type { UrlRequest } from './request.ts';

/** Speaks HTTP from the controller, over streams that start on the host. */
export function sendRequest(host: Host, request: UrlRequest): Promise<HttpResponse> {
  const { url, params } = request;
  if (url.protocol === 'file:') return readLocalFile(host, url);
  return sendHttp(hostNetwork(host, params), request, {
    timeoutSeconds: params.timeout,
    decompress: params.decompress,
    unredirectedHeaders: params.unredirected_headers,
  });
}

async function readLocalFile(host: Host, url: URL): Promise<HttpResponse> {
  const path = decodeURIComponent(url.pathname);
  const info = await host.stat(path, { follow: true });
  if (info?.type !== 'file') throw RequestFailure.of(new HostError(info ? 'EISDIR' : 'ENOENT', path).message);
  const headers = { 'content-length': String(info.size), 'last-modified': new Date(info.mtime * 1000).toUTCString() };
  const body = Readable.from([(await host.readFile(path)) ?? Buffer.alloc(0)]);
  return { status: null, reason: '', headers, url: url.href, body, cookies: new Map() };
}
