// Bundles the packages into packages/cli/dist/understudy.cjs. What is behind a dynamic import is
// only set up when it is first used, so a run pays only for the modules and libraries that it needs.
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { build } from 'esbuild';
import { BUNDLING } from './bundling.js';
import { noticesFor } from './notices.js';

/** ssh2 sets up its server and its HTTP agents, and with them node:http and node:tls, though only its client is used. */
const onlySshClient = {
  name: 'only-ssh-client',
  setup(bundler) {
    bundler.onLoad({ filter: /ssh2[\\/]lib[\\/](http-agents|server|keygen)\.js$/ }, () => ({
      contents: 'module.exports = {};',
    }));
  },
};

/** Large libraries that many runs do without. Each gets a file of its own, so that the command need not read it to start. */
const APART = /^(ajv|asn1js|entities\/decode|iconv-lite|jmespath|ssh2|tar|ws|yaml)$/;
const libraries = new Map();

/** The others are behind dynamic imports. YAML is read without waiting, so its library is loaded when a name of it is first used. */
function yamlOnFirstUse(resolveDir) {
  const names = Object.keys(createRequire(`${resolveDir}/`)('yaml'));
  const getters = names.map((name) => `get ${name}() { return (library ??= require('./yaml.cjs')).${name}; }`);
  return `let library; module.exports = { ${getters.join(', ')} };`;
}

const librariesApart = {
  name: 'libraries-apart',
  setup(bundler) {
    bundler.onResolve({ filter: APART }, ({ path, resolveDir }) => {
      const file = `${path.replace(/\/.*/, '')}.cjs`;
      libraries.set(file, { contents: `module.exports = require('${path}');`, resolveDir });
      return path === 'yaml'
        ? { path, namespace: 'lazy', pluginData: resolveDir }
        : { path: `./${file}`, external: true };
    });
    bundler.onResolve({ filter: /./, namespace: 'lazy' }, ({ path }) => ({ path, external: true }));
    bundler.onLoad({ filter: /./, namespace: 'lazy' }, ({ pluginData }) => ({ contents: yamlOnFirstUse(pluginData) }));
  },
};

const outdir = `${BUNDLING.absWorkingDir}packages/cli/dist`;

/** Gives the files that went into it. */
async function bundleAs(file, options) {
  const outfile = `${outdir}/${file}`;
  const style = { minifyWhitespace: true, lineLimit: 200 };
  const { metafile } = await build({ ...BUNDLING, ...style, ...options, outfile, metafile: true });
  // esbuild escapes other characters, except in regular expressions and String.raw.
  const [foreign] = /[^\0-\x7f].*/.exec(readFileSync(outfile, 'utf8')) ?? [];
  if (foreign) throw new Error(`The command reads ${file} as ASCII. Write this with \\u escapes: ${foreign}`);
  return Object.keys(metafile.inputs);
}

// With the old bundle goes its code cache, which V8 could take for the new one's.
rmSync(outdir, { recursive: true, force: true });
const inputs = await bundleAs('understudy.cjs', {
  entryPoints: ['packages/cli/src/bundle.ts'],
  plugins: [librariesApart],
});
for (const [file, stdin] of libraries) inputs.push(...(await bundleAs(file, { stdin, plugins: [onlySshClient] })));
writeFileSync(`${outdir}/NOTICES.txt`, noticesFor(BUNDLING.absWorkingDir, inputs));

// The package's entry points share that one bundle, so a class is the same whichever it came through.
const bundle = createRequire(import.meta.url)(`${outdir}/understudy.cjs`);
for (const entry of ['library', 'testing']) {
  const names = Object.keys(bundle[entry]()).join(', ');
  const lines = [
    "import { createRequire } from 'node:module';",
    `export const { ${names} } = createRequire(import.meta.url)('./understudy.cjs').${entry}();`,
  ];
  writeFileSync(`${outdir}/${entry}.js`, `${lines.join('\n')}\n`);
}
