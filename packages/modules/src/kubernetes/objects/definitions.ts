import {
  type Dict,
  decodeText,
  isDict,
  loadAllYaml,
  type ModuleContext,
  ModuleFailure,
  type ParamsOf,
  parseBoolean,
  toDict,
  toStr,
  truthy,
  type Value,
} from '@understudy/core';
import { readRequired } from '../../shared/commands.ts';
import { downloadToScratch } from '../../shared/download.ts';
import { OBJECT_PARAMETERS } from '../api/parameters.ts';
import { dictAt, dictsAt, dig, textAt } from '../fields.ts';

export const DEFINITION_PARAMETERS = {
  ...OBJECT_PARAMETERS,
  resource_definition: { aliases: ['definition', 'inline'], description: 'Objects: a dict, a list, or YAML text.' },
  src: { type: 'string', format: 'path', description: 'A file of objects on the host, or its HTTP address.' },
} as const;

type Params = ParamsOf<{ properties: typeof DEFINITION_PARAMETERS }> & {
  readonly template?: Value;
  readonly generate_name?: string;
};

const TEMPLATE_OPTIONS = `path newline_sequence trim_blocks lstrip_blocks variable_start_string variable_end_string
  block_start_string block_end_string`.split(/\s+/);

/** The objects that a task describes. What one leaves out of its kind, name and namespace comes from the parameters. */
export async function readDefinitions(context: ModuleContext<Params>): Promise<Dict[]> {
  const documents = (await documentsOf(context)).filter((document) => document !== null);
  return documents.flatMap(membersOf).map((object) => withDefaults(object, context.params));
}

async function documentsOf(context: ModuleContext<Params>): Promise<Value[]> {
  const { resource_definition: given, src, template } = context.params;
  const parse = (value: Value, file = 'definition'): Value[] =>
    typeof value === 'string' ? loadAllYaml(value, { file, plain: true }) : [value];
  if (src !== undefined) return parse(await readSource(context, src), src);
  if (template === undefined)
    return [given !== undefined && truthy(given) ? given : new Map()].flat().flatMap((each) => parse(each));
  const texts = await Promise.all([template].flat().map((each) => render(context, each)));
  return texts.flatMap((each) => parse(each, 'template'));
}

/** On the controller itself, a file is looked for in `files/`, and may be in a vault. */
async function readSource(context: ModuleContext, src: string): Promise<string> {
  const { host, controller } = context;
  if (/^(https?|ftp):\/\//.test(src))
    return decodeText(await readRequired(host, await downloadToScratch(context, src, 'definitions')));
  if ((await controller.connection()).type !== 'local') return decodeText(await readRequired(host, src));
  const path = controller.findFile('files', src);
  return decodeText(controller.decryptFile(path) ?? (await readRequired(host, path)));
}

function render({ controller }: ModuleContext, template: Value): Promise<string> {
  const options = isDict(template) ? template : toDict({ path: template });
  const unknown = [...options.keys()].map(toStr).find((key) => !TEMPLATE_OPTIONS.includes(key));
  const name = textAt(options, 'path');
  if (unknown) throw new ModuleFailure(`Understudy does not support '${unknown}' in a template's options`);
  if (!name) throw new ModuleFailure('Please specify path for template.');
  return controller.renderFile(controller.findFile('templates', name), {
    name,
    newline: textAt(options, 'newline_sequence')?.replace('\\r', '\r').replace('\\n', '\n'),
    trimBlocks: parseBoolean(dig(options, 'trim_blocks')) ?? true,
    lstripBlocks: parseBoolean(dig(options, 'lstrip_blocks')) ?? false,
    variableStart: textAt(options, 'variable_start_string'),
    variableEnd: textAt(options, 'variable_end_string'),
    blockStart: textAt(options, 'block_start_string'),
    blockEnd: textAt(options, 'block_end_string'),
  });
}

function membersOf(document: Value): Dict[] {
  if (!isDict(document)) throw new ModuleFailure(`A resource definition must be a dict, not: ${toStr(document)}`);
  return textAt(document, 'kind')?.endsWith('List') && document.has('items') ? dictsAt(document, 'items') : [document];
}

function withDefaults(object: Dict, { api_version, kind, name, namespace, generate_name }: Params): Dict {
  const defaults = toDict({ name, namespace, generateName: generate_name });
  const metadata = new Map([...defaults, ...dictAt(object, 'metadata')]);
  return new Map([...toDict({ apiVersion: api_version, kind }), ...object, ['metadata', metadata]]);
}

/** An object's `apiVersion` and `kind`. */
export function typeOf(object: Dict): [apiVersion: string, kind: string] {
  const kind = textAt(object, 'kind');
  if (!kind) throw new ModuleFailure('kind is required, as a parameter or in the definition');
  return [textAt(object, 'apiVersion') ?? 'v1', kind];
}
