import text from './runtime/ansible/module_utils/_text.py';
import arguments_ from './runtime/ansible/module_utils/_understudy/arguments.py';
import commands from './runtime/ansible/module_utils/_understudy/commands.py';
import files from './runtime/ansible/module_utils/_understudy/files.py';
import basic from './runtime/ansible/module_utils/basic.py';
import collectionsCompat from './runtime/ansible/module_utils/common/_collections_compat.py';
import collections from './runtime/ansible/module_utils/common/collections.py';
import process from './runtime/ansible/module_utils/common/process.py';
import converters from './runtime/ansible/module_utils/common/text/converters.py';
import validation from './runtime/ansible/module_utils/common/validation.py';
import convertBool from './runtime/ansible/module_utils/parsing/convert_bool.py';
import six from './runtime/ansible/module_utils/six.py';
import urls from './runtime/ansible/module_utils/urls.py';

/** Understudy's own module_utils, by the names that modules import them under. */
export const OWN_MODULE_UTILS: ReadonlyMap<string, string> = new Map([
  ['ansible.module_utils._text', text],
  ['ansible.module_utils._understudy.arguments', arguments_],
  ['ansible.module_utils._understudy.commands', commands],
  ['ansible.module_utils._understudy.files', files],
  ['ansible.module_utils.basic', basic],
  ['ansible.module_utils.common._collections_compat', collectionsCompat],
  ['ansible.module_utils.common.collections', collections],
  ['ansible.module_utils.common.process', process],
  ['ansible.module_utils.common.text.converters', converters],
  ['ansible.module_utils.common.validation', validation],
  ['ansible.module_utils.parsing.convert_bool', convertBool],
  ['ansible.module_utils.six', six],
  ['ansible.module_utils.urls', urls],
]);
