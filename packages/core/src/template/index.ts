export { deprecationOf } from './legacy.ts';
export { OMIT } from './omit.ts';
export { builtInNamed, builtInPlugin, hintForUnknown } from './registry.ts';
export { isTemplate } from './syntax/parse.ts';
export { createTemplar } from './templar.ts';
export { mayUseOthers, type PluginUse, pluginsUsed, type SourceForm } from './uses.ts';
