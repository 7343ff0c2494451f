// Bundles the packages into one file, packages/cli/dist/understudy.cjs. What is behind a dynamic import is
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

const outdir = `${BUNDLING.absWorkingDir}packages/cli/dist`;
const outfile = `${outdir}/understudy.cjs`;

// With the old bundle goes its code cache, which V8 could take for the new one's.
rmSync(outdir, { recursive: true, force: true });
const { metafile } = await build({
  ...BUNDLING,
  metafile: true,
  entryPoints: ['packages/cli/src/bundle.ts'],
  outfile,
  plugins: [onlySshClient],
  minifyWhitespace: true,
  lineLimit: 200,
});
// esbuild escapes other characters, except in regular expressions and String.raw.
const [foreign] = /[^\0-\x7f].*/.exec(readFileSync(outfile, 'utf8')) ?? [];
if (foreign) throw new Error(`The command reads its bundle as ASCII. Write this with \\u escapes: ${foreign}`);
writeFileSync(`${outdir}/NOTICES.txt`, noticesFor(BUNDLING.absWorkingDir, Object.keys(metafile.inputs)));

// The package's entry points share that one bundle, so a class is the same whichever it came through.
const bundle = createRequire(import.meta.url)(outfile);
for (const entry of ['library', 'testing']) {
  const names = Object.keys(bundle[entry]()).join(', ');
  const lines = [
    "import { createRequire } from 'node:module';",
    `export const { ${names} } = createRequire(import.meta.url)('./understudy.cjs').${entry}();`,
  ];
  writeFileSync(`${outdir}/${entry}.js`, `${lines.join('\n')}\n`);
}
