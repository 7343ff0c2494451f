import { STATUS_CODES } from 'node:http';
import type { Host, HttpAnswer } from '@understudy/core';

/** The last of the heads that curl or wget printed. A proxy's may come before it. */
export function readHead(lines: readonly string[], url: string): HttpAnswer {
  const start = lines.findLastIndex((line) => line.startsWith('HTTP/'));
  const [, status, reason] = /^HTTP\/\S+ (\d+) ?(.*)/.exec(lines[start] ?? '') ?? [];
  const fields = lines.slice(start + 1).flatMap((line) => {
    const [, name, value = ''] = /^([\w-]+):\s*(.*)/.exec(line) ?? [];
    return name ? [[name.toLowerCase(), value] as const] : [];
  });
  // HTTP/2 has no words for a status.
  const words = reason || (STATUS_CODES[status ?? ''] ?? '');
  const setCookies = fields.filter(([name]) => name === 'set-cookie').map(([, value]) => value);
  return {
    setCookies,
    status: status ? Number(status) : null,
    reason: words,
    headers: Object.fromEntries(fields),
    url,
  };
}

/** Python reads these in capitals too. wget does not, and curl only some. */
export async function proxyVariables(host: Host): Promise<Record<string, string>> {
  const { environment } = await host.identity();
  const names = ['http_proxy', 'https_proxy', 'ftp_proxy', 'no_proxy'];
  return Object.fromEntries(names.map((name) => [name, environment[name] ?? environment[name.toUpperCase()] ?? '']));
}
