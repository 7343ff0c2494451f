import { defineModule, type Host, ModuleFailure, toStr, type Value } from '@understudy/core';
import { READ_ONLY, runChecked } from '../shared/commands.ts';

export default defineModule({
  name: 'ansible.builtin.debconf',
  summary: "Answers a package's debconf question ahead of its installation, or lists the answers.",
  parameters: {
    properties: {
      name: { type: 'string', aliases: ['pkg'], description: 'The package.' },
      question: { type: 'string', aliases: ['selection', 'setting'], description: 'The question.' },
      vtype: {
        type: 'string',
        enum: ['boolean', 'error', 'multiselect', 'note', 'password', 'seen', 'select', 'string', 'text', 'title'],
        description: 'The type of the answer.',
      },
      value: { aliases: ['answer'], description: 'The answer; for `multiselect`, it may be a list.' },
      unseen: { type: 'boolean', default: false, description: 'Leave the question to be asked all the same.' },
    },
    required: ['name'],
    requiredTogether: [['question', 'vtype', 'value']],
  },
  returns: { current: 'The new answer; or, if nothing changed, all the answers.', previous: 'The old answer.' },
  supportsCheckMode: true,

  async run({ params, host, checkMode, diffMode }) {
    const { name, question, vtype, value } = params;
    const { stdout } = await runChecked(host, ['debconf-show', name], READ_ONLY);
    const answers = new Map(
      [...stdout.matchAll(/^[* ]*([^:\n]+):[ \t]*(.*)$/gm)].map(([, key = '', text = '']) => [key, text.trimEnd()]),
    );
    if (question === undefined) return { changed: false, msg: '', current: answers };
    if (vtype === undefined || value === undefined) {
      throw new ModuleFailure('when supplying a question you must supply a valid vtype and value');
    }
    const wanted = answerText(value, vtype);
    const old =
      vtype === 'password' && answers.has(question) ? await storedPassword(host, question) : answers.get(question);
    const stored = Array.isArray(value) ? old?.split(',').map((choice) => choice.trim()) : old;
    if (stored !== undefined && answerText(stored, vtype) === wanted)
      return { changed: false, msg: '', current: answers };
    const argv = ['debconf-set-selections', ...(params.unseen ? ['-u'] : [])];
    if (!checkMode) await runChecked(host, argv, { stdin: `${name} ${question} ${vtype} ${wanted}\n` });
    // As in Ansible, the other answers are shown only beside a question that is new.
    const previous = new Map(answers.has(question) ? [] : answers).set(question, answers.get(question) ?? '');
    // And a list is shown as text only once it has been stored.
    const isShownAsText = vtype === 'boolean' || (Array.isArray(value) && !checkMode);
    const current = new Map([[question, isShownAsText ? wanted : value]]);
    const diff = diffMode ? { before: previous, after: new Map<string, Value>([...previous, ...current]) } : {};
    return { changed: true, msg: '', current, previous, diff };
  },
});

/** As in Ansible, the choices of a list are sorted, while text keeps its order. */
function answerText(value: Value, vtype: string): string {
  if (vtype === 'boolean') return toStr(value).toLowerCase();
  return vtype === 'multiselect' && Array.isArray(value) ? value.map(toStr).sort().join(', ') : toStr(value);
}

/** debconf-show hides passwords. */
async function storedPassword(host: Host, question: string): Promise<string | undefined> {
  const { stdout } = await host.run(['debconf-communicate'], { ...READ_ONLY, stdin: `GET ${question}\n` });
  return /^0 ?(.*)/.exec(stdout)?.[1];
}
