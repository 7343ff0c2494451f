import { compilePattern, ModuleFailure } from '@understudy/core';
import { codecFor } from '../../shared/files/encoding.ts';
import { linesWithEnds } from '../../shared/files/text-file.ts';

export interface ContentCriteria {
  readonly contains: string;
  readonly read_whole_file: boolean;
  readonly encoding?: string | undefined;
}

/** Python decodes this many bytes at a time, so a line may match before a later byte is found to be wrong. */
const BLOCK = 8192;

/** Whether a file has the wanted text. It throws if the file is not in the encoding. */
export async function contains(
  path: string,
  bytes: Buffer | undefined,
  criteria: ContentCriteria,
  signal: AbortSignal,
): Promise<boolean> {
  const { encoding, read_whole_file: whole } = criteria;
  const codec = await codecFor(encoding ?? 'utf-8');
  if (bytes === undefined) return false;
  const pattern = compilePattern(criteria.contains).interruptible(signal);
  const decoded = codec.decode(bytes);
  const wrongAt = codec.firstInvalid(decoded);
  const soundLength = wrongAt < 0 ? undefined : whole ? 0 : wrongAt - (wrongAt % BLOCK);
  const text = decoded.slice(0, soundLength).replace(/\r\n?/g, '\n');
  if (whole && wrongAt < 0) return (await pattern.search(text)) !== undefined;
  for (const line of linesWithEnds(text)) if (await pattern.match(line)) return true;
  if (wrongAt < 0) return false;
  const name = encoding ?? 'None (default determined by the Python built-in function "open")';
  throw new ModuleFailure(`Failed to read the file ${path} due to an encoding error. current encoding: ${name}`);
}
