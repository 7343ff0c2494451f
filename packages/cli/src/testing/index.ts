// `understudy/testing`: runs a module against a scripted host or a real one.
export { type ModuleRun, type ModuleTest, runModule, type TestOptions, testModule } from './run-module.ts';
export {
  type HostScript,
  type ScriptedAnswer,
  type ScriptedCommand,
  ScriptedHost,
  type ScriptedModule,
  type ScriptedServer,
} from './scripted-host.ts';
