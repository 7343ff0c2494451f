#!/usr/bin/env node
// Starts the bundle through V8's code cache, which more than halves the time that loading it takes.
// Node 20 has no such cache of its own. This file is CommonJS because that, too, starts sooner.
const { readFileSync, renameSync, writeFileSync } = require('node:fs');
const { join } = require('node:path');
const { Script } = require('node:vm');

if (process.versions.node.startsWith('20.')) {
  const { setFlagsFromString } = require('node:v8');
  // Node's own modules come compiled, but V8 rejects that code once a flag has changed. Every run needs these.
  for (const name of ['cluster', 'crypto', 'fs/promises', 'os', 'timers/promises', 'tty']) require(`node:${name}`);
  // Node 20 starts optimising so early that a short run spends more on compiling than on its work.
  setFlagsFromString('--interrupt-budget=1000000');
  // Its space for new objects grows slowly, with a collection at each step. The limit stays the same.
  setFlagsFromString('--semi-space-growth-factor=16');
  // Where memory is plentiful, it lets the heap grow to four times what is in use before it collects again.
  setFlagsFromString('--heap-growing-percent=50');
}

const folder = join(__dirname, '..', 'dist');
const loaded = new Map();
/** What saves each cache that is missing or out of date. */
const unsaved = [];

function readCache(file) {
  try {
    return readFileSync(file);
  } catch {
    return undefined;
  }
}

/** At exit the cache also holds every function that has run. Where it cannot be written, starting is only slower. */
function writeCache(file, script) {
  try {
    writeFileSync(`${file}.${process.pid}`, script.createCachedData());
    renameSync(`${file}.${process.pid}`, file);
  } catch {}
}

/** The bundle's `require`. The files of the build, which it asks for as `./NAME.cjs`, each have a cache. */
function load(name) {
  if (!name.startsWith('./') || !name.endsWith('.cjs')) return require(name);
  if (!loaded.has(name)) loaded.set(name, run(join(folder, name)));
  return loaded.get(name);
}

function run(filename) {
  const cacheFile = filename.replace(/cjs$/, 'cache');
  // The build sees to it that its files are ASCII, which is read much faster in this way.
  const source = `(function (module, require, __dirname) {${readFileSync(filename, 'latin1')}\n})`;
  const script = new Script(source, { filename, cachedData: readCache(cacheFile) });
  if (script.cachedDataRejected !== false || process.env.UNDERSTUDY_WARM_UP)
    unsaved.push(() => writeCache(cacheFile, script));
  const bundle = { exports: {} };
  script.runInThisContext()(bundle, load, folder);
  return bundle.exports;
}

process.on('exit', () => {
  for (const save of unsaved) save();
});
load('./understudy.cjs').main();
