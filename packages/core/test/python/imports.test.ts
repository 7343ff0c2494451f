import { expect, test } from 'vitest';
import { ansibleImports } from '../../src/python/imports.ts';

const PARENT = 'ansible_collections.a.b.plugins.modules';

test.for([
  ['import os, ansible.module_utils.x as y', [['ansible.module_utils.x']]],
  ['from ansible.module_utils import (a as b,  # c)\n  d)', [['ansible.module_utils', 'a', 'd']]],
  ['try: from ansible.module_utils.x import a, \\\n  b', [['ansible.module_utils.x', 'a', 'b']]],
  ['from ansible.module_utils.basic import *', [['ansible.module_utils.basic']]],
  ['from ..module_utils.x import a', [['ansible_collections.a.b.plugins.module_utils.x', 'a']]],
  ['from ansible.module_utils. \\\n  x import a', [['ansible.module_utils.x', 'a']]],
  [`a = '"""'\nimport ansible.x\nb = """\nimport ansible.y\n"""`, [['ansible.x']]],
  ['from . import a', [[PARENT, 'a']]],
  ['# import ansible.x\nimport ansiblelint', []],
] as const)('%j', ([source, expected]) => {
  expect(ansibleImports(source, PARENT).map(({ module, names }) => [module, ...names])).toEqual(expected);
});
