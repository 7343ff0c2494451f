import { statSync } from 'node:fs';
import { createRequire, SourceMap, type SourceMapping } from 'node:module';
import { dirname, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { compileFunction } from 'node:vm';
import type { BuildFailure } from 'esbuild';
import { messageOf, UnderstudyError } from '../errors/error.ts';

/** A user's TypeScript or JavaScript, evaluated. */
export interface Script {
  readonly file: string;
  /** Its default export. */
  readonly exported: unknown;
  /** Rewrites an error's stack to the author's own files and lines, and gives the innermost of them. */
  locate(error: unknown): string | undefined;
}

/**
 * Compiles a file, or an npm package found from `folder`, with all that it imports, and evaluates it.
 * `library` is what it gets for `understudy`: the running instance, so that classes are the same on both sides.
 */
export async function loadScript(entry: string, folder: string, library: object | undefined): Promise<Script> {
  const file = entry.startsWith('/') ? entry : join(folder, 'node_modules', entry);
  const { code, map } = await compile(entry, file, folder);
  const filename = `${file}.compiled`;
  const locate = (error: unknown): string | undefined =>
    remapStack(error, filename, new SourceMap(JSON.parse(map)), folder);
  const native = createRequire(file);
  const require = (name: string): unknown => (name === 'understudy' && library ? library : native(name));
  const module: { exports: { default?: unknown } } = { exports: {} };
  try {
    const evaluate = compileFunction(code, ['module', 'exports', 'require', '__filename', '__dirname'], { filename });
    evaluate(module, module.exports, require, file, dirname(file));
  } catch (error) {
    throw new UnderstudyError(
      'bad-plugin',
      `${entry} threw while it loaded, at ${locate(error) ?? file}: ${messageOf(error)}`,
    );
  }
  return { file, exported: module.exports.default ?? module.exports, locate };
}

async function compile(entry: string, file: string, folder: string): Promise<{ code: string; map: string }> {
  // Node 20's require() does not follow links while the last thing that was stat'ed is a pipe, as after a local
  // command. esbuild would then not find its binary where pnpm puts it.
  statSync(folder);
  const { build } = await import('esbuild');
  try {
    const { outputFiles } = await build({
      absWorkingDir: folder,
      entryPoints: [entry],
      outfile: 'compiled.js',
      write: false,
      bundle: true,
      external: ['understudy', '*.node'],
      format: 'cjs',
      platform: 'node',
      target: 'node20',
      supported: { 'dynamic-import': false },
      define: { 'import.meta': JSON.stringify({ url: pathToFileURL(file), filename: file, dirname: dirname(file) }) },
      sourcemap: 'external',
      sourcesContent: false,
      logLevel: 'silent',
    });
    const textOf = (extension: string): string => outputFiles.find(({ path }) => path.endsWith(extension))?.text ?? '';
    return { code: textOf('.js'), map: textOf('.map') };
  } catch (error) {
    const [first] = (error as Partial<BuildFailure>).errors ?? [];
    const at = first?.location;
    throw new UnderstudyError('bad-plugin', `${entry} cannot be compiled: ${first?.text ?? messageOf(error)}`, {
      origin: at ? { file: resolve(folder, at.file), line: at.line, column: at.column + 1 } : undefined,
    });
  }
}

function remapStack(error: unknown, compiled: string, map: SourceMap, folder: string): string | undefined {
  if (!(error instanceof Error)) return undefined;
  const places = (error.stack ?? '').split('\n').flatMap((frame) => {
    const [, line, column] = (frame.includes(compiled) && /:(\d+):(\d+)\)?$/.exec(frame)) || [];
    const entry = line === undefined ? {} : map.findEntry(Number(line) - 1, Number(column) - 1);
    if (!('originalSource' in entry)) return [];
    const { originalSource, originalLine, originalColumn } = entry as SourceMapping;
    return [`${resolve(folder, originalSource)}:${originalLine + 1}:${originalColumn + 1}`];
  });
  if (places.length > 0) error.stack = [String(error), ...places].join('\n    at ');
  return places[0]?.replace(/:\d+$/, '');
}
