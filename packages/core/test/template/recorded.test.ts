import { describe, expect, test } from 'vitest';
import {
  conditionOf,
  DIFFERS,
  definitionOf,
  FOLDER,
  printerOf,
  readTable,
  tableNames,
} from '../../../../fixtures/recorded/table.js';
import { UnderstudyError } from '../../src/errors/error.ts';
import type { Scope, Templar } from '../../src/template/api.ts';
import { CLASSIC, CLASSIC_NATIVE, NATIVE } from '../../src/values/dialect.ts';
import { repr, toStr } from '../../src/values/repr.ts';
import { bindingsOf, scopeOf, templarWith } from './helpers.ts';

process.env.TZ = 'UTC';

const DIALECTS = { classic: CLASSIC, classic_native: CLASSIC_NATIVE, native: NATIVE };

async function resultOf(source: string, templar: Templar, scope: Scope): Promise<string> {
  const condition = conditionOf(source);
  try {
    if (condition !== undefined) return repr(await templar.condition(condition, scope));
    return toStr((await templar.render(printerOf(source, 'case'), scope)).value).slice(1, -1);
  } catch (error) {
    if (error instanceof UnderstudyError) return 'error';
    throw error;
  }
}

for (const name of tableNames()) {
  const { variables, cases } = readTable(name);
  describe.each(Object.entries(DIALECTS).filter(([label]) => label in cases[0].results))(
    `${name}, as recorded from Ansible: %s`,
    (label, dialect) => {
      // One templar and one set of bindings serve a whole table, so a case that spoils them fails those after it.
      const templar = templarWith({ dialect, cwd: `${FOLDER}playbook` });
      const bindings = bindingsOf(variables);
      for (const { source, results } of cases) {
        if (!(label in results) || results[label] === DIFFERS) continue;
        test(source, async () => {
          const scope = scopeOf(new Map([['case', { value: definitionOf(source), trusted: true }]]), bindings);
          expect(await resultOf(source, templar, scope)).toBe(results[label]);
        });
      }
    },
  );
}
