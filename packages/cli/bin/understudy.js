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
const filename = join(folder, 'understudy.cjs');
const cacheFile = join(folder, 'understudy.cache');

function readCache() {
  try {
    return readFileSync(cacheFile);
  } catch {
    return undefined;
  }
}

/** At exit the cache also holds every function that has run. Where it cannot be written, starting is only slower. */
function writeCache(script) {
  try {
    writeFileSync(`${cacheFile}.${process.pid}`, script.createCachedData());
    renameSync(`${cacheFile}.${process.pid}`, cacheFile);
  } catch {}
}

// The build sees to it that the bundle is ASCII, which is read much faster in this way.
const source = `(function (module, require, __dirname) {${readFileSync(filename, 'latin1')}\n})`;
const script = new Script(source, { filename, cachedData: readCache() });
if (script.cachedDataRejected !== false || process.env.UNDERSTUDY_WARM_UP) process.on('exit', () => writeCache(script));

const bundle = {};
script.runInThisContext()(bundle, require, folder);
bundle.exports.main();
