export type { ConnectionEnvironment, Connections, Lease, LeaseOptions } from './connection/api.ts';
export { createConnections } from './connection/connections.ts';
export type * from './connection/host.ts';
export { HostError, type HostErrorCode } from './connection/host-error.ts';
export { createLocalHost } from './connection/local/host.ts';
export type { BecomeSettings, ConnectionSettings } from './connection/settings.ts';
export { passwordHelper, sshOptions } from './connection/ssh/command.ts';
export { type ErrorCode, hasCode, messageOf, UnderstudyError } from './errors/error.ts';
export { formatOrigin, type Origin } from './errors/origin.ts';
export type { Controller } from './module/controller.ts';
export { defineModule, type Module, type ModuleCatalog, type ModuleContext } from './module/define.ts';
export { type Diff, ModuleFailure, type ModuleResult } from './module/result.ts';
export type { ParameterSchema, ParametersSchema, ParamsOf } from './module/schema.ts';
export type {
  Binding,
  PluginKind,
  PluginSource,
  Rendered,
  Scope,
  Templar,
  TemplateEnvironment,
  UserPlugin,
} from './template/api.ts';
export { OMIT } from './template/omit.ts';
export { isTemplate } from './template/syntax/parse.ts';
export { createTemplar } from './template/templar.ts';
export { compare, equals } from './values/compare.ts';
export { parseBoolean, parseFloatText, parseInteger } from './values/convert.ts';
export { type Data, type DataObject, toDict, toValue } from './values/data.ts';
export { fnmatch } from './values/fnmatch.ts';
export { fromJson, type JsonOptions, toJson } from './values/json.ts';
export { literalEval } from './values/literal.ts';
export { mergeDicts } from './values/merge.ts';
export type { Match } from './values/regex/match.ts';
export { compilePattern, escapePattern, type Pattern } from './values/regex/pattern.ts';
export { repr, toStr, typeName } from './values/repr.ts';
export { shellQuote, shlexSplit } from './values/shlex.ts';
export { lstrip, partition, rstrip, split, splitLines, strip } from './values/strings.ts';
export { decodeText, encodeText } from './values/text.ts';
export { truthy } from './values/truth.ts';
export { type Dict, Float, isDict, Tuple, type Value } from './values/value.ts';
export { compareLoose } from './values/version.ts';
export { isVaulted, Vault, type VaultSecret } from './vault/vault.ts';
export { type DumpOptions, dumpYaml } from './yaml/dump.ts';
export { loadAllYaml, loadYaml } from './yaml/load.ts';
