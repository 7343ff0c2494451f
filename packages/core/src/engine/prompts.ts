import type { Play, Prompt } from '../playbook/model.ts';
import { PlayVariables } from '../playbook/play-variables.ts';
import type { Terminal } from '../task/inputs.ts';
import type { Binding } from '../template/api.ts';
import { type Bindings, bindingsOf } from '../template/bindings.ts';
import { parseBoolean } from '../values/convert.ts';
import { toDict } from '../values/data.ts';
import { toStr } from '../values/repr.ts';
import { type Dict, isDict, type Value } from '../values/value.ts';
import { Stack } from '../variables/layers.ts';
import type { Project } from './project.ts';

/** Asks a play's `vars_prompt` questions, but for those that extra variables answer. */
export async function askPrompts(project: Project, play: Play): Promise<Bindings> {
  const answers = new Map<string, Binding>();
  for (const prompt of play.prompts.filter(({ name }) => !project.extraVars.get(name))) {
    const scope = await new PlayVariables(project, play, play.vars, play).scope(undefined, play.inherited);
    const settings = (await project.templar.render(prompt.settings, scope, play.origin)).value;
    if (isDict(settings)) answers.set(prompt.name, await answer(project, { ...prompt, settings }, play));
  }
  return answers;
}

async function answer(project: Project, prompt: Prompt, { origin }: Play): Promise<Binding> {
  const { terminal } = project.options;
  const { settings } = prompt;
  if (!terminal) project.warn('Not prompting as we are not in interactive mode');
  const typed = terminal && (await askUntilConfirmed(project, terminal, prompt));
  const text = toStr(typed || (settings.get('default') ?? typed ?? null));
  const value = settings.get('encrypt') ? await hashed(project, text, settings) : text;
  return { value, trusted: !parseBoolean(settings.get('unsafe')), origin };
}

async function askUntilConfirmed(
  project: Project,
  terminal: Terminal,
  { name, settings }: Prompt,
): Promise<string | undefined> {
  const [text, fallback = null] = [settings.get('prompt') ?? name, settings.get('default')];
  const question = `${toStr(text)}${fallback === null ? '' : ` [${toStr(fallback)}]`}: `;
  const echo = parseBoolean(settings.get('private')) === false;
  for (;;) {
    const typed = await terminal.ask(question, { echo });
    if (!parseBoolean(settings.get('confirm')) || typed === (await terminal.ask(`confirm ${question}`, { echo })))
      return typed;
    project.say('***** VALUES ENTERED DO NOT MATCH ****');
  }
}

async function hashed({ templar }: Project, password: string, settings: Dict): Promise<Value> {
  const [scheme, salt = null, size = null] = ['encrypt', 'salt', 'salt_size'].map((key) => settings.get(key));
  const given = [...bindingsOf(toDict({ password, scheme, salt, size }))].map(
    ([name, { value }]) => [name, { value, trusted: false }] as const,
  );
  return (
    await templar.evaluate(
      'password | password_hash(scheme, salt=salt, salt_size=size)',
      new Stack([new Map(given)], 'replace'),
    )
  ).value;
}
