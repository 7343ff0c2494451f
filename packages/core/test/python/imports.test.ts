import { expect, test } from 'vitest';
import { ansibleImports, openingImports } from '../../src/python/imports.ts';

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

test.for([
  ['"""Text."""\nDOCUMENTATION = r"""\nf()\n"""\n__metaclass__ = type', true],
  ["METADATA = {\n    'status': ['preview'],\n}", true],
  ['import os\nfrom a import (\n    b,\n)', true],
  ['sys.path.insert(0, "/opt")', false],
  ['import sys; sys.path.append("/opt")', false],
  ['sys.path += ["/opt"]', false],
  ['os.environ["OPENSSL_CONF"] = ""', false],
  ['_ = site.addsitedir("/opt")', false],
  ['try:\n    import a\nexcept ImportError:\n    pass', false],
] as const)('an import after %j is an opening one: %s', ([before, isOpening]) => {
  const found = openingImports(`import ansible.a\n${before}\nimport ansible.b\n`, PARENT);
  expect(found.map(({ module }) => module)).toEqual(isOpening ? ['ansible.a', 'ansible.b'] : ['ansible.a']);
});
