import type { AskOptions } from '../task/inputs.ts';
import type { PlaybookOptions } from './options.ts';

/**
 * For going through playbooks more than once, as a resume or a plan does. The user answers each question only in the first
 * pass that asks it. Each call gives the options for one pass.
 */
export function askingOnce<Options extends PlaybookOptions>(options: Options): (mayAsk?: () => boolean) => Options {
  const { askSecret, terminal } = options;
  const secrets = new Map<string, Promise<string>>();
  const lines = new Map<string, Promise<string | undefined>>();
  return (mayAsk = () => true) => {
    const counts = new Map<string, number>();
    const once = <Answer>(answers: Map<string, Answer>, question: string, ask: () => Answer): Answer => {
      const count = (counts.get(question) ?? 0) + 1;
      counts.set(question, count);
      const answer = answers.get(`${count} ${question}`) ?? ask();
      answers.set(`${count} ${question}`, answer);
      return answer;
    };
    const ask = async (question: string, how: AskOptions): Promise<string | undefined> =>
      terminal && mayAsk() ? once(lines, question, () => terminal.ask(question, how)) : undefined;
    return {
      ...options,
      askSecret: askSecret && ((question: string) => once(secrets, question, () => askSecret(question))),
      terminal: terminal && { ask },
    };
  };
}
