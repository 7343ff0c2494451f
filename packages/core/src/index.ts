export { within } from './concurrency/deadline.ts';
export { Collections, rootIn } from './config/collections.ts';
export { DataFiles } from './config/data-files.ts';
export { chooseEra } from './config/era.ts';
export { iniSection, parseIni } from './config/ini.ts';
export { expandPath, type Surroundings, statOf } from './config/paths.ts';
export { readPasswordFile, readVaultSecrets, type VaultSources } from './config/secrets.ts';
export { type SettingOverrides, Settings } from './config/settings.ts';
export { isSecret, SETTINGS, type SettingName } from './config/table.ts';
export type { ConnectionEnvironment, Connections, Lease, LeaseOptions } from './connection/api.ts';
export { createConnections } from './connection/connections.ts';
export type * from './connection/host.ts';
export { HostError, type HostErrorCode, unlessRefused } from './connection/host-error.ts';
export { createLocalHost } from './connection/local/host.ts';
export { modeAfterChown } from './connection/paths.ts';
export type { BecomeSettings, ConnectionSettings } from './connection/settings.ts';
export { passwordHelper, sshOptions } from './connection/ssh/command.ts';
export { type AdhocTask, runAdhoc } from './engine/adhoc.ts';
export { askingOnce } from './engine/asking-once.ts';
export type * from './engine/events.ts';
export { type GroupView, type InventoryView, readInventory } from './engine/inventory-view.ts';
export { listPlaybooks, type PlaybookListing, type PlayListing } from './engine/listing.ts';
export type { PlaybookOptions, ProjectOptions } from './engine/options.ts';
export { definePlugins, defineReporter, type Plugins } from './engine/plugins.ts';
export { type RunResult, runPlaybooks } from './engine/run-playbooks.ts';
export type { ErrorCode, ErrorSubcode } from './errors/codes.ts';
export { hasCode, messageOf, UnderstudyError } from './errors/error.ts';
export { formatOrigin, type Origin } from './errors/origin.ts';
export { suggest } from './errors/suggest.ts';
export type { Cause } from './errors/unknown.ts';
export { adaptModule } from './extensions/adapters.ts';
export { onBehalfOf } from './extensions/awaiting.ts';
export {
  defineFilters,
  defineLookup,
  defineTests,
  type Lookup,
  type LookupContext,
  type TemplateFunction,
} from './extensions/define.ts';
export { followHttp, isRedirect, sendHttp } from './http/client.ts';
export { controllerNetwork, type Network } from './http/network.ts';
export { proxyFor } from './http/proxy.ts';
export {
  basicAuthorization,
  cookieHeader,
  type Headers,
  type HttpAnswer,
  type HttpHead,
  type HttpRequest,
  type HttpResponse,
  type Login,
  loginIn,
  mergeHeaders,
  RequestFailure,
  targetOf,
} from './http/request.ts';
export { openRoute } from './http/route.ts';
export { type CheckResult, checkPlaybooks } from './inspect/check.ts';
export { describeModule, type ModuleDescription } from './inspect/describe.ts';
export { type Definition, explainVariable, type VariableExplanation } from './inspect/explain.ts';
export type { Finding, FindingKind } from './inspect/findings.ts';
export { splitPort } from './inventory/host-names.ts';
export { checkArguments } from './module/check.ts';
export { ANSIBLE_TYPE_NAMES } from './module/coerce.ts';
export type { Controller, ControllerBasics } from './module/controller.ts';
export {
  defineModule,
  type Module,
  type ModuleCatalog,
  type ModuleContext,
  type ModuleDefinition,
} from './module/define.ts';
export { JobFile } from './module/job-file.ts';
export { type Diff, ModuleFailure, type ModuleResult } from './module/result.ts';
export type { ParameterSchema, ParametersSchema, ParamsOf } from './module/schema.ts';
export type { Declaration, Declarations, Fields, ToolCall, ToolModel, ToolModels } from './module/tool-model.ts';
export { evenInCheckMode, watchChanges } from './module/watch-changes.ts';
export type { FileForecast, Forecast, MachineForecast, Note, NoteKind } from './plan/forecast.ts';
export type { Author, Inode } from './plan/overlay/overlay.ts';
export { type PlanOptions, planPlaybooks } from './plan/plan-playbooks.ts';
export type { PlannedStep } from './plan/planner.ts';
export { isVariableName } from './playbook/inherited.ts';
export type { ResumeOptions } from './resume/options.ts';
export { resume } from './resume/resume.ts';
export { runJournaled } from './resume/run-journaled.ts';
export type * from './task/events.ts';
export type { AskOptions, Terminal } from './task/inputs.ts';
export { parseNetwork } from './template/addresses/network.ts';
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
export { childrenOf, type Element, elementsIn } from './template/certificates/der.ts';
export { describeCertificate, describeRequest } from './template/certificates/describe.ts';
export {
  type Certificate,
  type CertificateRequest,
  type Claim,
  type Extension,
  type Extensions,
  readCertificate,
  readRequest,
} from './template/certificates/documents.ts';
export { EXTENSION_REQUEST, EXTENSIONS, identifierNamed, KEY_USAGES } from './template/certificates/identifiers.ts';
export { describeKey, partsOfKey } from './template/certificates/keys.ts';
export { distinguishedName } from './template/certificates/names.ts';
export { OMIT } from './template/omit.ts';
export { md5Crypt } from './template/passwords/crypt.ts';
export { hashPassword, randomSalt } from './template/passwords/hash.ts';
export { builtInPlugins } from './template/registry.ts';
export { isTemplate } from './template/syntax/parse.ts';
export { createTemplar } from './template/templar.ts';
export { groupedBy, inBatches } from './values/batches.ts';
export { withoutBuiltinPrefix } from './values/builtin-prefix.ts';
export { compare, equals } from './values/compare.ts';
export { parseBoolean, parseFloatText, parseInteger } from './values/convert.ts';
export { type Data, type DataObject, type PlainData, toDict, toPlain, toValue } from './values/data.ts';
export { fnmatch, hasWildcard, wildcardRegExp } from './values/fnmatch.ts';
export { fromJson, type JsonOptions, toJson } from './values/json.ts';
export { literalEval } from './values/literal.ts';
export { mergeDicts } from './values/merge.ts';
export { basename, dirname, joinPath } from './values/paths.ts';
export type { Match } from './values/regex/match.ts';
export { compilePattern, escapePattern, type InterruptiblePattern, type Pattern } from './values/regex/pattern.ts';
export { repr, toStr, typeName } from './values/repr.ts';
export { shellQuote, shlexSplit } from './values/shlex.ts';
export { parseSize } from './values/sizes.ts';
export { strftime } from './values/strftime.ts';
export { lstrip, partition, rstrip, split, splitLines, strip } from './values/strings.ts';
export { decodeText, encodeText } from './values/text.ts';
export { truthy } from './values/truth.ts';
export { type Dict, Float, isDict, Tuple, type Value } from './values/value.ts';
export { compareLoose, compareSemantic } from './values/version.ts';
export { isVaulted, Vault, type VaultSecret } from './vault/vault.ts';
export { type DumpOptions, dumpYaml } from './yaml/dump.ts';
export { loadAllYaml, loadYaml } from './yaml/load.ts';
