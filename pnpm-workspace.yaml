packages:
  - packages/*
  - fixtures

# So that `pnpm test` and `pnpm demo` work on a fresh clone, in one command.
verifyDepsBeforeRun: install

# ssh2's native parts are optional, and esbuild's binary comes as a package of its own.
ignoredBuiltDependencies:
  - cpu-features
  - esbuild
  - ssh2
