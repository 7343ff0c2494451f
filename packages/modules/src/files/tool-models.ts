import { decodeText, type ToolModel, type ToolModels, unlessRefused } from '@understudy/core';
import { readRequired } from '../shared/commands.ts';
import { fails, succeeds } from '../shared/tool-answers.ts';

/** Of a file that is only planned, such a tool can tell nothing, as where the host lacks the tool. */
const tellsNothing: ToolModel = async ({ args, isPlanned }) =>
  (await isPlanned(args.at(-1) ?? '')) ? fails(1) : undefined;

/** `head -c COUNT PATH` */
const head: ToolModel = async ({ args, host, isPlanned }) => {
  const path = args.at(-1) ?? '';
  if (args[0] !== '-c' || !(await isPlanned(path))) return undefined;
  const bytes = await unlessRefused(readRequired(host, path));
  return bytes ? succeeds(decodeText(bytes.subarray(0, Number(args[1])))) : fails(1);
};

/** It goes by the path alone, so the real one may be asked about a file that is not there yet. */
const matchpathcon: ToolModel = ({ args, ask }) => ask(['matchpathcon', ...args]);

/** The tools that the file modules ask about a file. */
export const FILE_TOOLS: ToolModels = {
  head,
  matchpathcon,
  file: tellsNothing,
  lsattr: tellsNothing,
  stat: tellsNothing,
};
